//! Ties a child and its descendants to this process, even if this process is killed outright.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

/// Waits for its input to close, as it does when we let go or die, then kills its process group.
const WATCHER: &str = "trap '' HUP INT TERM TTIN TTOU; read -r _; kill -s KILL 0";

pub(super) struct Tether(Child);

impl Tether {
    /// Arranges for `command` to start in the watcher's process group.
    pub(super) fn attach(command: &mut Command) -> io::Result<Self> {
        let watcher = Command::new("/bin/sh")
            .args(["-c", WATCHER])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        command.process_group(watcher.id().cast_signed());
        // That group cannot use the terminal, so a prompt would hang. `BatchMode` does not reach
        // the ssh of a jump host or of an outside program; this makes their prompts fail at once.
        if !command.get_envs().any(|(name, _)| name == "SSH_ASKPASS") {
            command.env("SSH_ASKPASS", "false").env("SSH_ASKPASS_REQUIRE", "force");
        }
        Ok(Self(watcher))
    }
}

impl Drop for Tether {
    fn drop(&mut self) {
        // Waiting closes the watcher's input first.
        let _ = self.0.wait();
    }
}
