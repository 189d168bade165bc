//! Servers that a test starts, and ends by their IDs.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::{Output, wait};

/// The IDs of the running processes whose command line mentions `path`.
pub fn processes_naming(path: &Path) -> Vec<u32> {
    let naming = |process: fs::DirEntry| {
        let line = fs::read_to_string(process.path().join("cmdline")).ok()?;
        process
            .file_name()
            .to_str()?
            .parse()
            .ok()
            .filter(|_| line.contains(&*path.to_string_lossy()))
    };
    fs::read_dir("/proc").expect("the list of processes").flatten().filter_map(naming).collect()
}

/// A process in a group of its own, which ends, with all that it started, on drop.
pub(crate) struct Process(pub Child);

impl Process {
    pub(crate) fn spawn(command: &mut Command) -> Self {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let child = command.spawn();
        Self(child.unwrap_or_else(|error| panic!("{command:?}: {error}")))
    }

    /// Starts a server, and returns the address that it prints once it is listening.
    pub(crate) fn announcing(command: &mut Command) -> (Self, String) {
        let mut server = Self::spawn(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut address = String::new();
        let stdout = server.0.stdout.as_mut().expect("piped");
        BufReader::new(stdout).read_line(&mut address).expect("read the address");
        assert!(!address.is_empty(), "{command:?} ended without listening");
        (server, address.trim().into())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let group = self.0.id().to_string();
        Output::of(Command::new("sh").args(["-c", &format!("kill -TERM -{group}")]));
        // An app that outlived its driver would turn the next launch away, as a second instance.
        // Threads count: Mesa's low-priority one ends last, and keeps the app's bus name taken.
        let living = ["--lightweight", "--pgroup", &group, "--runstates", "R,S,D"];
        wait::until("all of the group to end", || {
            Output::of(Command::new("pgrep").args(living)).stdout.is_empty().then_some(())
        });
        self.0.wait().expect("wait for the process");
    }
}
