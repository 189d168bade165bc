//! Running a command under another program, which watches it, kills it or gives it another clock.

use std::fs;
use std::process::Command;

use crate::{Home, Output};

/// Helpers such as `ssh` are let go of, so that it is always the program itself that is watched.
pub const STRACE: [&str; 6] = [
    "strace",
    "--follow-forks",
    "--detach-on=execve",
    "--decode-fds=path",
    "--string-limit=0",
    "--output=trace",
];

impl Home {
    /// One of this home's commands, run by another program.
    pub fn wrapped(&self, wrapper: &[&str], command: &Command) -> Command {
        let mut wrapped = self.isolated(wrapper[0]);
        wrapped.args(&wrapper[1..]).arg(command.get_program()).args(command.get_args());
        wrapped.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
        wrapped
    }

    /// The command, whose time of day is `time` in `faketime`'s notation, such as `+400d`.
    pub fn with_clock(&self, time: &str, command: &Command) -> Command {
        let faketime = ["faketime", "--exclude-monotonic", "-m", "-f", time];
        let mut command = self.wrapped(&faketime, command);
        command.env("TZ", "UTC");
        command
    }

    /// The command, with these system calls noted for [`Self::trace`].
    pub fn tracing(&self, calls: &str, command: &Command) -> Command {
        self.wrapped(&[&STRACE[..], &[&format!("--trace={calls}")]].concat(), command)
    }

    /// The command, to be killed just before one of its threads makes this call for the `nth` time.
    pub fn killing(&self, call: &str, nth: usize, command: &Command) -> Command {
        let (trace, kill) =
            (format!("--trace={call}"), format!("--inject={call}:signal=KILL:when={nth}"));
        self.wrapped(&[&STRACE[..], &[&trace, &kill]].concat(), command)
    }

    /// Runs the command, and kills it just before it first makes this system call.
    #[track_caller]
    pub fn kill_at(&self, call: &str, command: &Command) {
        let output = Output::of(&mut self.killing(call, 1, command));
        assert_eq!(output.code, -1, "{output:?}");
    }

    /// A line for each system call that the last traced command has made so far.
    pub fn trace(&self) -> String {
        fs::read_to_string(self.working_folder().join("trace")).unwrap_or_default()
    }
}
