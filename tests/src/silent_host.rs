//! An origin host on loopback that accepts a connection and then says nothing.

use std::io;
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::PermissionsExt;

use crate::{Home, wait};

pub struct SilentHost(TcpListener);

/// The host's end of one `ssh` connection.
pub struct Caller(TcpStream);

impl SilentHost {
    /// Makes it the home's origin.
    pub fn serve(home: &Home) -> Self {
        Self::take_over(home.set("DB_ORIGIN", "127.0.0.1:/data/Global.db"))
    }

    /// Stands in for the home's present SSH origin. The real `ssh` is run, with none of this
    /// machine's settings.
    pub fn take_over(home: &Home) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a loopback port");
        listener.set_nonblocking(true).expect("a listener that can be polled");
        let port = listener.local_addr().expect("its address").port();
        let ssh = home.user_folder().join("silent-ssh");
        let script = format!(
            "#!/bin/sh\nexec ssh -F none -p {port} -o HostName=127.0.0.1 -o ConnectTimeout=600 \
             -o IdentityFile=none -o UserKnownHostsFile=/dev/null \
             -o GlobalKnownHostsFile=/dev/null \"$@\"\n"
        );
        std::fs::write(&ssh, script).expect("write the ssh wrapper");
        std::fs::set_permissions(&ssh, PermissionsExt::from_mode(0o755)).expect("make it run");
        home.set("SSH", ssh);
        Self(listener)
    }

    /// Waits for the next connection.
    #[track_caller]
    pub fn caller(&self) -> Caller {
        Caller(wait::until("ssh to connect", || self.0.accept().ok()).0)
    }

    /// How many connections have been made since the last look.
    pub fn new_callers(&self) -> usize {
        std::iter::from_fn(|| self.0.accept().ok()).count()
    }
}

impl Caller {
    /// Returns once that `ssh` has gone.
    #[track_caller]
    pub fn hangs_up(mut self) {
        self.0.set_nonblocking(false).expect("a blocking stream");
        self.0.set_read_timeout(Some(wait::PATIENCE)).expect("a timeout");
        if let Err(error) = io::copy(&mut self.0, &mut io::sink()) {
            assert_eq!(error.kind(), io::ErrorKind::ConnectionReset, "ssh is still connected");
        }
    }
}
