//! A real OpenSSH server on loopback, with its own keys, settings and home folder.
//!
//! The test owns the listening socket and starts `sshd -i` for each connection, so no port is
//! raced for and no daemon is left behind. It logs in the account that runs the test.

use std::fs::{self, File};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use tempfile::TempDir;

use crate::{Home, Output, programs};

const SSHD: &str = "/usr/sbin/sshd";

pub struct Sshd {
    folder: TempDir,
    port: u16,
    shared: Arc<Shared>,
    acceptor: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct Shared {
    connections: AtomicUsize,
    stopping: AtomicBool,
    sockets: Mutex<Vec<TcpStream>>,
}

impl Sshd {
    /// How an origin names this server.
    pub const HOST: &str = "127.0.0.1";

    pub fn start() -> Self {
        assert!(Path::new(SSHD).exists(), "{SSHD} is missing: run `cargo xtask install`");
        // As root, sshd insists on this folder, which its service would create. As anyone else it
        // cannot be created and is not needed.
        let _ = fs::create_dir_all("/run/sshd");

        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).expect("a loopback port");
        let mut sshd = Self {
            folder: tempfile::Builder::new().prefix("sshd-").tempdir().expect("a temporary folder"),
            port: listener.local_addr().expect("the port").port(),
            shared: Arc::default(),
            acceptor: None,
        };
        sshd.configure_server();
        sshd.configure_client();
        let (folder, shared) = (sshd.folder.path().to_owned(), Arc::clone(&sshd.shared));
        sshd.acceptor = Some(thread::spawn(move || accept(&listener, &folder, &shared)));
        sshd
    }

    /// Makes `home` sync from the file `origin` through this server and the stock program.
    ///
    /// A replica that was synced from elsewhere then needs one `sync --new-origin`.
    pub fn serve(&self, home: &Home, origin: impl AsRef<Path>) {
        home.set("DB_ORIGIN", format!("{}:{}", Self::HOST, origin.as_ref().display()))
            .set("SSH", self.file("ssh"))
            .set("REMOTE_EXE", programs::stock_rsync());
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// How many clients have connected so far.
    pub fn connections(&self) -> usize {
        self.shared.connections.load(Ordering::SeqCst)
    }

    /// Drops every connection, as a network that fails would.
    pub fn cut_connections(&self) {
        for socket in self.shared.sockets.lock().expect("the sockets").drain(..) {
            let _ = socket.shutdown(Shutdown::Both);
        }
    }

    /// A file of the set-up, which counts from the next connection on. The server's are
    /// `host_key`, `authorized_keys`, `home` and `home/login`, which is run before each command.
    /// The client's are `ssh`, `ssh_config`, `user_key` and `known_hosts`.
    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Creates the key pair `name`, or replaces it, and gives its public half.
    pub fn new_key(&self, name: &str) -> String {
        let _ = fs::remove_file(self.file(name));
        let mut keygen = Command::new("ssh-keygen");
        keygen.args(["-q", "-t", "ed25519", "-N", "", "-C", "test", "-f"]).arg(self.file(name));
        Output::of(keygen.env_clear()).ok();
        fs::read_to_string(self.file(&format!("{name}.pub"))).expect("the public key")
    }

    /// Creates a shell script among the set-up's files.
    pub fn script(&self, name: &str, body: &str) -> PathBuf {
        // A file that this process wrote could be "busy" to run, if another test forked meanwhile.
        self.write("script", &format!("#!/bin/sh\n{body}\n"));
        Output::of(Command::new("install").args([self.file("script"), self.file(name)])).ok();
        self.file(name)
    }

    fn configure_server(&self) {
        let folder = self.folder.path().display();
        self.new_key("host_key");
        self.write("authorized_keys", &self.new_key("user_key"));
        fs::create_dir_all(self.file("home/bin")).expect("the server's home");
        self.write("home/login", "");
        self.script(
            "session",
            r#"cd && PATH=/usr/bin:/bin && . ./login; exec sh -c "$SSH_ORIGINAL_COMMAND""#,
        );
        let config = format!(
            "HostKey {folder}/host_key
             AuthorizedKeysFile {folder}/authorized_keys
             AuthenticationMethods publickey
             StrictModes no
             UsePAM no
             PermitUserRC no
             DisableForwarding yes
             SetEnv HOME={folder}/home
             ForceCommand {folder}/session\n"
        );
        self.write("sshd_config", &config);
    }

    /// ssh finds the user's settings without `$HOME`, so only `-F` keeps it away from them.
    fn configure_client(&self) {
        let (folder, port) = (self.folder.path().display(), self.port);
        let host_key = fs::read_to_string(self.file("host_key.pub")).expect("the host's key");
        self.write("known_hosts", &format!("[{}]:{port} {host_key}", Self::HOST));
        let config = format!(
            "Port {port}
             IdentityFile {folder}/user_key
             IdentitiesOnly yes
             IdentityAgent none
             UserKnownHostsFile {folder}/known_hosts
             GlobalKnownHostsFile /dev/null
             KexAlgorithms curve25519-sha256\n"
        );
        self.write("ssh_config", &config);
        self.script("ssh", &format!(r#"exec ssh -F {folder}/ssh_config "$@""#));
    }

    fn write(&self, name: &str, content: &str) {
        fs::write(self.file(name), content).expect("a file of the SSH set-up");
    }
}

impl Drop for Sshd {
    fn drop(&mut self) {
        self.shared.stopping.store(true, Ordering::SeqCst);
        // A connection wakes the thread that waits for one.
        if let (Some(acceptor), Ok(_)) =
            (self.acceptor.take(), TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)))
        {
            let _ = acceptor.join();
        }
    }
}

fn accept(listener: &TcpListener, folder: &Path, shared: &Shared) {
    let mut servers: Vec<Child> = Vec::new();
    for socket in listener.incoming().flatten() {
        if shared.stopping.load(Ordering::SeqCst) {
            break;
        }
        shared.connections.fetch_add(1, Ordering::SeqCst);
        shared.sockets.lock().expect("the sockets").push(socket.try_clone().expect("the socket"));
        let log = File::options().append(true).create(true).open(folder.join("sshd.log"));
        let server = Command::new(SSHD)
            .args(["-i", "-e", "-f"])
            .arg(folder.join("sshd_config"))
            .env_clear()
            .stdin(OwnedFd::from(socket.try_clone().expect("the socket")))
            .stdout(OwnedFd::from(socket))
            .stderr(log.expect("the server's log"))
            .spawn();
        servers.push(server.expect("start sshd"));
    }
    for mut server in servers {
        let _ = server.kill();
        let _ = server.wait();
    }
}
