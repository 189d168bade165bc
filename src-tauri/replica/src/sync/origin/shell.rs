//! The `sqlite3` shell on the origin's host, for a caller that has SQL to run there.

use std::fmt;
use std::path::PathBuf;

use alpha_base::Problem;
use alpha_base::cancel::{Cancel, Limits};
use alpha_base::keychain::Slot;
use alpha_base::settings::SyncSettings;

use super::{Address, Remote};
use crate::ssh::{self, Answers, Login, Shell, Ssh, SshError};
use crate::sync::SyncError;
use crate::sync::args::Args;

const PROGRAM: &str = "sqlite3";
const BUSY_WAIT_MS: u32 = 30_000;

pub enum OriginPlace<'a> {
    File(PathBuf),
    Host(RemoteDatabase<'a>),
}

pub struct RemoteDatabase<'a> {
    origin: Remote,
    ssh: Ssh<'a>,
    settings: &'a SyncSettings,
    /// How the file is opened, as the query of its URI.
    query: String,
}

/// A shell that was started. Only what it printed tells how far it got.
pub struct ShellRun {
    pub stdout: String,
    /// The error that the shell stopped at, if it ended by itself because of one.
    pub refusal: Option<String>,
    /// How it ended, in any case.
    pub ending: String,
}

impl<'a> OriginPlace<'a> {
    pub fn of(settings: &'a SyncSettings) -> Result<Self, SyncError> {
        Ok(match Address::parse(settings.origin.as_deref().ok_or(SyncError::NoOrigin)?)? {
            Address::Local(path) => Self::File(path),
            Address::Remote(origin) => {
                let ssh = Ssh::new(origin.login(), Args::parse(&settings.args)?.port, settings);
                Self::Host(RemoteDatabase { origin, ssh, settings, query: "mode=rw".into() })
            }
        })
    }
}

impl RemoteDatabase<'_> {
    /// `[user@]host`, the port if the settings give one, and the file's path there.
    pub fn address(&self) -> (&str, Option<u16>, &str) {
        (&self.ssh.login, self.ssh.port, &self.origin.path)
    }

    pub fn is_on_windows(&self) -> bool {
        Shell::guess(self.settings.remote_exe.as_deref().unwrap_or_default(), &self.origin.path)
            == Shell::Cmd
    }

    /// A passphrase that proves right is put in `kept`.
    pub fn log_in(&self, answers: Answers, kept: &Slot, cancel: &Cancel) -> Result<Login, Problem> {
        self.ssh.log_in(answers, kept, &Limits::new(cancel, self.settings.timeout))
    }

    /// Runs `sql` up to its first error, waiting if the database is busy. It never creates the file.
    ///
    /// An error here means that none of the SQL was run.
    pub fn run(&self, sql: &str, cancel: &Cancel) -> Result<ShellRun, SyncError> {
        let limits = Limits::new(cancel, self.settings.timeout);
        let programs = self.programs();
        for program in &programs {
            let mut shell = self.ssh.start(&self.command(program)?, &limits)?;
            // The SQL follows only once the shell has answered, so a failed login has sent none.
            shell.send(format!(".timeout {BUSY_WAIT_MS}\n.print ready\n").into());
            if shell.peek(1)?.is_empty() {
                let exit = shell.exit()?;
                match self.ssh.failure(&exit) {
                    Some(failure) => return Err(failure.into()),
                    None if ssh::command_missing(&exit) => continue,
                    None => return Err(SyncError::at_origin(&self.origin, &exit.summary())),
                }
            }
            shell.send(sql.into());
            shell.end_input();
            let mut stdout = Vec::new();
            let mut converse = || {
                while let arrived @ 1.. = shell.peek(1)?.len() {
                    stdout.extend_from_slice(shell.take(arrived)?);
                }
                shell.exit()
            };
            let (refusal, ending) = match converse() {
                Ok(exit) => ((exit.code == Some(1)).then(|| first_error(&exit)), exit.summary()),
                Err(stopped) => (None, SyncError::from(stopped).to_string()),
            };
            return Ok(ShellRun {
                stdout: String::from_utf8_lossy(&stdout).into(),
                refusal,
                ending,
            });
        }
        Err(SyncError::RemoteShellMissing {
            host: self.ssh.host().into(),
            program: programs.join(" or "),
        })
    }

    /// Otherwise a file that is missing is an error. A new one gets the permissions of `like`,
    /// which must exist, if that is on the same host.
    #[must_use]
    pub fn creating_it(self, like: Option<&RemoteDatabase>) -> Self {
        let like = like.filter(|like| like.ssh.host() == self.ssh.host() && !self.is_on_windows());
        let query = like.map_or("mode=rwc".into(), |like| {
            format!("mode=rwc&modeof={}", escaped(&like.origin.path).replace('&', "%26"))
        });
        Self { query, ..self }
    }

    /// Those to try, in order.
    fn programs(&self) -> Vec<String> {
        if let Some(named) = &self.settings.remote_sqlite3 {
            return vec![named.clone()];
        }
        let beside = self.settings.remote_exe.as_deref().and_then(|rsync| {
            let extension = if rsync.to_ascii_lowercase().ends_with(".exe") { ".exe" } else { "" };
            Some(format!("{}{PROGRAM}{extension}", &rsync[..=rsync.rfind(['/', '\\'])?]))
        });
        beside.into_iter().chain([PROGRAM.into()]).collect()
    }

    fn command(&self, program: &str) -> Result<String, SshError> {
        let shell =
            Shell::guess(self.settings.remote_exe.as_deref().unwrap_or(program), &self.origin.path);
        let shell = if shell == Shell::Cmd { shell } else { Shell::guess(program, "") };
        let nothing = if shell == Shell::Cmd { "NUL" } else { "/dev/null" };
        // The account's own `.sqliterc` could change how the answers look.
        shell.join(&[
            program,
            "-bail",
            "-batch",
            "-init",
            nothing,
            &file_uri(&self.origin.path, &self.query, shell),
        ])
    }
}

/// A URI is the one way, in every release of the shell, to open a file without creating it.
fn file_uri(path: &str, query: &str, shell: Shell) -> String {
    let path = escaped(path);
    let path = if shell == Shell::Cmd { path.replace('\\', "/") } else { path };
    let start = match path.as_bytes() {
        [b'/', ..] => "//",
        [_, b':', b'/', ..] if shell == Shell::Cmd => "///",
        _ => "",
    };
    format!("file:{start}{path}?{query}")
}

fn escaped(path: &str) -> String {
    // A command that comes through SSH starts in the home folder.
    let path = path.strip_prefix("~/").unwrap_or(path);
    path.replace('%', "%25").replace('?', "%3F").replace('#', "%23")
}

/// Newer shells follow an error with lines that quote the SQL.
fn first_error(exit: &alpha_base::process::Exit) -> String {
    let error = exit.stderr.lines().find(|line| line.to_ascii_lowercase().contains("error"));
    let cause = error.map(|line| line.split_once(": ").map_or(line, |(_, cause)| cause));
    cause.map_or_else(|| exit.summary(), alpha_base::process::printable)
}

impl fmt::Display for RemoteDatabase<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.origin.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_opens_only_an_existing_file_in_either_shell() {
        for (origin, rsync, expected) in [
            (
                "db:/srv/it's 100%?.db",
                "/opt/sqlite3_rsync",
                r"/opt/sqlite3 -bail -batch -init /dev/null 'file:///srv/it'\''s 100%25%3F.db?mode=rw'",
            ),
            (
                "db:~/Global.db",
                "sqlite3_rsync",
                "sqlite3 -bail -batch -init /dev/null 'file:Global.db?mode=rw'",
            ),
            (
                r"db:Z:\R&D\Global.db",
                r"C:\My tools\sqlite3_rsync.exe",
                r#""C:\My tools\sqlite3.exe" -bail -batch -init NUL "file:///Z:/R&D/Global.db?mode=rw""#,
            ),
            (
                r"db:\\nas\share\Global.db",
                "sqlite3_rsync",
                r#"sqlite3 -bail -batch -init NUL "file:////nas/share/Global.db?mode=rw""#,
            ),
        ] {
            let settings = SyncSettings {
                origin: Some(origin.into()),
                remote_exe: Some(rsync.into()),
                ..SyncSettings::default()
            };
            let Ok(OriginPlace::Host(database)) = OriginPlace::of(&settings) else {
                panic!("{origin}")
            };
            assert_eq!(database.command(&database.programs()[0]).unwrap(), expected);
        }
    }
}
