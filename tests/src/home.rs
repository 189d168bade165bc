//! A scratch home, and the real `alpha-mcp` run in it with a cleared environment.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;

use serde_json::Value;
use tempfile::TempDir;

use crate::bus::Bus;
use crate::{Sidecar, programs};

/// Three folders, removed on drop: the one for `--home`, the user's `HOME` and a working folder.
pub struct Home {
    pub(crate) bus: OnceLock<Bus>,
    root: TempDir,
    path: PathBuf,
}

/// What a finished command left behind.
#[derive(Debug)]
pub struct Output {
    /// -1 if a signal ended it.
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Home {
    /// A home with no settings and no data.
    #[expect(clippy::new_without_default, reason = "it creates folders")]
    pub fn new() -> Self {
        let root = tempfile::Builder::new().prefix("alpha-").tempdir().expect("a temporary folder");
        let home = Self { path: root.path().join("home"), root, bus: OnceLock::new() };
        for folder in [home.path.clone(), home.user_folder(), home.working_folder()] {
            fs::create_dir(folder).expect("a scratch folder");
        }
        home
    }

    /// The sample home, synced, with the sample proposals waiting.
    pub fn demo() -> Self {
        Self::sample(&[])
    }

    /// The sample home, synced, with an empty ledger.
    pub fn demo_without_proposals() -> Self {
        Self::sample(&["--no-proposals"])
    }

    fn sample(flags: &[&str]) -> Self {
        let home = Self::new();
        Output::of(home.command(["demo"]).arg(home.path()).args(flags)).ok();
        home
    }

    /// The folder given as `--home`.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What `HOME` is set to.
    pub fn user_folder(&self) -> PathBuf {
        self.root.path().join("user")
    }

    pub fn working_folder(&self) -> PathBuf {
        self.root.path().join("work")
    }

    pub(crate) fn scratch(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    /// Puts a shell script first on the `PATH` of this home's programs.
    pub fn stand_in(&self, name: &str, body: &str) -> &Self {
        // A file that this process wrote could be "busy" to run, if another test forked meanwhile.
        fs::create_dir_all(self.scratch("bin")).expect("a folder for programs");
        fs::write(self.scratch("script"), format!("#!/bin/sh\n{body}\n"))
            .expect("write the script");
        Output::of(
            Command::new("install").args([self.scratch("script"), self.scratch("bin").join(name)]),
        )
        .ok();
        self
    }

    /// Writes a file in the user's folder.
    pub fn write_own(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        self.write(&format!("../user/{name}"), content);
        self.user_folder().join(name)
    }

    /// The files, in any of its folders, that hold this text.
    pub fn files_with(&self, text: &str) -> Vec<String> {
        let found =
            Output::of(self.isolated("grep").args(["-rlaF", "-e", text]).arg(self.root.path()));
        found.stdout.lines().map(Into::into).collect()
    }

    /// The temporary files in its folders. The cache of texts is left out: a background thread
    /// writes it, which any program's end may cut short.
    pub fn drafts(&self) -> Vec<String> {
        let mut find = self.isolated("find");
        find.arg(self.root.path())
            .args(["-ignore_readdir_race", "-not", "-path", "*/document-texts/*"])
            .args(["-regex", r".*/[^/]*\.\(tmp[^/]*\|part\|copying\)"]);
        Output::of(&mut find).ok().stdout.lines().map(Into::into).collect()
    }

    /// Where the sample home has its origin.
    pub fn origin(&self) -> PathBuf {
        self.path.join("origin").join("Global.db")
    }

    pub fn replica(&self) -> PathBuf {
        self.path.join("Global.db")
    }

    /// Sets `ALPHA_MCP_<key>` in the home's `.env`, where the last line for a key wins.
    pub fn set(&self, key: &str, value: impl AsRef<OsStr>) -> &Self {
        self.set_line(&format!("MCP_{key}"), value)
    }

    /// The same for `ALPHA_LAB_<key>`.
    pub fn set_lab(&self, key: &str, value: impl AsRef<OsStr>) -> &Self {
        self.set_line(&format!("LAB_{key}"), value)
    }

    fn set_line(&self, key: &str, value: impl AsRef<OsStr>) -> &Self {
        let value = value.as_ref().to_string_lossy().replace('\\', r"\\").replace('"', "\\\"");
        let file = File::options().append(true).create(true).open(self.path.join(".env"));
        writeln!(file.expect("open .env"), "\nALPHA_{key}=\"{value}\"").expect("write .env");
        self
    }

    /// Any program, cut off from this machine's settings: it gets `HOME`, a plain `PATH` and this home's bus.
    pub fn isolated(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            .env("HOME", self.user_folder())
            // Left unset, this machine's agent would be looked for.
            .env("SSH_AUTH_SOCK", "")
            .env("PATH", format!("{}:/usr/bin:/bin", self.scratch("bin").display()));
        command.envs(
            ["DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"]
                .map(|name| (name, self.bus_address())),
        );
        // Without this, Windows gives a program no sockets.
        command.envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
        if cfg!(windows) {
            command.env("USERPROFILE", self.user_folder()).env("TMP", self.root.path());
        }
        command.current_dir(self.working_folder()).stdin(Stdio::null());
        command
    }

    /// `alpha-mcp --home <this> <args>`, isolated.
    pub fn command(&self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
        let mut command = self.isolated(programs::binary("alpha-mcp"));
        command.arg("--home").arg(&self.path).args(args);
        command
    }

    pub fn run(&self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Output {
        Output::of(&mut self.command(args))
    }

    /// A running sidecar, past the handshake.
    pub fn sidecar(&self) -> Sidecar {
        let mut sidecar = Sidecar::spawn(self.command([""; 0]));
        sidecar.handshake("2025-11-25");
        sidecar
    }
}

impl Output {
    /// Runs a command to its end.
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap_or_else(|error| panic!("{command:?}: {error}")).into()
    }

    /// Fails the test unless the command succeeded.
    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.code, 0, "stdout: {}\nstderr: {}", self.stdout, self.stderr);
        self
    }

    /// Fails the test unless the command was refused, naming this cause.
    #[track_caller]
    pub fn refused(self, cause: &str) {
        assert_eq!(self.code, 1, "{self:#?}");
        crate::assert_has(&self.stderr, cause);
    }

    /// Stdout, which must be exactly one JSON value.
    #[track_caller]
    pub fn json(&self) -> Value {
        match serde_json::from_str(&self.stdout) {
            Ok(value) => value,
            Err(error) => panic!("stdout is not one JSON value ({error}): {self:#?}"),
        }
    }
}

impl From<std::process::Output> for Output {
    fn from(output: std::process::Output) -> Self {
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }
}

/// Sends a signal, such as `INT`, to a process that the test started.
pub fn signal(child: &Child, name: &str) {
    let script = format!("kill -{name} {}", child.id());
    Output::of(Command::new("sh").args(["-c", &script])).ok();
}
