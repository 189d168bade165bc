//! Running a command on another computer through the system's OpenSSH, and naming its failures.
//!
//! Nothing here knows what the command does.

mod config;
mod error;
mod keys;
mod login;
mod shell;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use alpha_base::settings::SyncSettings;

pub use self::config::ssh_aliases;
pub use self::error::SshError;
pub use self::keys::{make_key, ssh_version};
pub use self::login::{Answers, Login};
pub(crate) use self::shell::Shell;
use alpha_base::cancel::Limits;
use alpha_base::process::{Exit, Process, printable, system_variable};

/// The status of ssh's own failures. Any other comes from the remote command.
const SSH_FAILED: i32 = 255;

const OPTIONS: [&str; 6] = [
    "ConnectTimeout=10",
    "ServerAliveInterval=15",
    "ServerAliveCountMax=3",
    // What a person set up for their own logins must not come along.
    "ClearAllForwardings=yes",
    "RemoteCommand=none",
    "ControlMaster=no",
];

/// An account on another computer, and the means to log in to it.
#[derive(Clone)]
pub(crate) struct Ssh<'a> {
    /// `[user@]host`
    pub login: String,
    pub port: Option<u16>,
    settings: &'a SyncSettings,
    /// A passphrase was needed, and the keychain would not give it.
    keychain_closed: Arc<AtomicBool>,
}

impl<'a> Ssh<'a> {
    pub(crate) fn new(login: String, port: Option<u16>, settings: &'a SyncSettings) -> Self {
        Self { login, port, settings, keychain_closed: Arc::default() }
    }

    pub(crate) fn host(&self) -> &str {
        self.login.rsplit_once('@').map_or(&self.login, |(_, host)| host)
    }

    /// Starts a command line that [`Shell::join`] has quoted.
    pub(crate) fn start(&self, line: &str, limits: &Limits) -> Result<Process, SshError> {
        let started = match &self.settings.passphrases {
            // Nobody may be there to answer a prompt.
            None => Process::spawn(&mut self.command(&["BatchMode=yes"], line), limits),
            Some(kept) => {
                let mut command = self.prompting("StrictHostKeyChecking=yes", line);
                let unlock = login::unlock_from(kept.clone(), Arc::clone(&self.keychain_closed));
                Process::spawn_answering(&mut command, limits, unlock)
            }
        };
        started.map_err(|source| self.missing(source))
    }

    fn prompting(&self, host_keys: &str, line: &str) -> Command {
        let mut options = vec![
            "BatchMode=no",
            "PasswordAuthentication=no",
            "KbdInteractiveAuthentication=no",
            host_keys,
        ];
        // macOS gives a passphrase only to the program that stored it, so the sidecar needs the agent.
        if cfg!(target_os = "macos") && self.settings.passphrases.is_some() {
            options.push("AddKeysToAgent=yes");
        }
        self.command(&options, line)
    }

    fn command(&self, options: &[&str], line: &str) -> Command {
        let mut ssh = Command::new(program(self.settings));
        ssh.args(["-T", "-e", "none"])
            .args(options.iter().chain(&OPTIONS).flat_map(|option| ["-o", option]));
        if let Some(port) = self.port {
            ssh.args(["-p", &port.to_string()]);
        }
        if let Some(key) = &self.settings.ssh_key {
            ssh.arg("-i").arg(key).args(["-o", "IdentitiesOnly=yes"]);
        }
        ssh.args(["--", &self.login, line]);
        ssh
    }

    fn missing(&self, source: std::io::Error) -> SshError {
        SshError::Missing { program: program(self.settings), source }
    }

    /// Why ssh could not log in, or `None` if it was the remote command that ended.
    pub(crate) fn failure(&self, exit: &Exit) -> Option<SshError> {
        (exit.code == Some(SSH_FAILED)).then(|| {
            self.recognise(&exit.stderr).unwrap_or_else(|| SshError::Other {
                host: self.host().to_owned(),
                detail: exit.summary(),
                login: self.by_hand(),
            })
        })
    }

    /// For a command that had begun to answer and then stopped.
    pub(crate) fn connection_lost(&self, exit: &Exit) -> SshError {
        SshError::ConnectionLost { host: self.host().to_owned(), detail: exit.summary() }
    }

    /// Finds a known failure in what ssh printed.
    pub(crate) fn recognise(&self, stderr: &str) -> Option<SshError> {
        let line_with = |phrases: &[&str]| {
            let matches = |line: &&str| phrases.iter().any(|phrase| line.contains(phrase));
            stderr.lines().find(matches).map(printable)
        };
        let (host, login) = (self.host().to_owned(), self.by_hand());

        if stderr.contains("Host key verification failed") {
            return Some(match line_with(&["IDENTIFICATION HAS CHANGED", "REVOKED HOST KEY"]) {
                Some(_) => SshError::HostKeyChanged { host, login },
                None => SshError::HostKeyUnknown { host, login },
            });
        }
        if line_with(&["Permission denied (", "Too many authentication failures"]).is_some() {
            // ssh also complains of the keys in the person's config, which say nothing of a chosen one.
            let chosen = self.settings.ssh_key.as_deref().and_then(Path::file_name);
            let is_fault = |line: &&str| {
                ["Load key ", "Identity file ", "no such identity"]
                    .iter()
                    .any(|fault| line.contains(fault))
                    && chosen.is_none_or(|name| line.contains(&*name.to_string_lossy()))
            };
            return Some(match stderr.lines().find(is_fault).map(printable) {
                _ if self.keychain_closed.load(Ordering::Relaxed) => SshError::KeychainClosed,
                Some(detail) => SshError::KeyUnusable { detail },
                None => SshError::KeyRefused { host },
            });
        }
        let line = line_with(&[
            "Could not resolve hostname",
            "connect to host",
            "during banner exchange",
            "kex_exchange_identification",
        ])?;
        let detail = line.rsplit_once(": ").map_or(&*line, |(_, cause)| cause).to_owned();
        Some(SshError::Unreachable { host, detail })
    }

    /// What a person would type to log in.
    fn by_hand(&self) -> String {
        let port = self.port.map(|port| format!("-p {port} ")).unwrap_or_default();
        format!("ssh {port}{}", self.login)
    }
}

/// Whether the remote shell, of either kind, could not find or run the command.
pub(crate) fn command_missing(exit: &Exit) -> bool {
    const FROM_WINDOWS: [&str; 2] = ["is not recognized as", "cannot find the path specified"];
    matches!(exit.code, Some(126 | 127 | 9009))
        || FROM_WINDOWS.iter().any(|phrase| exit.stderr.contains(phrase))
}

fn program(settings: &SyncSettings) -> PathBuf {
    settings.ssh.clone().unwrap_or_else(|| of_the_system("ssh"))
}

/// On Windows, the system's own comes before any on `PATH`: only it uses the system's key agent.
fn of_the_system(name: &str) -> PathBuf {
    let root = cfg!(windows).then(|| system_variable("SystemRoot")).flatten();
    let built_in = root.map(|root| Path::new(&root).join(format!(r"System32\OpenSSH\{name}.exe")));
    built_in.filter(|program| program.exists()).unwrap_or_else(|| name.into())
}

#[cfg(test)]
mod tests {
    use alpha_base::Problem;

    use super::*;

    /// The failures that a server on loopback can show are tested against one, in `tests/`.
    #[test]
    fn names_failures_of_the_network() {
        let settings = SyncSettings::default();
        let ssh = Ssh::new("analyst@db".into(), None, &settings);
        for (stderr, cause) in [
            (
                "ssh: Could not resolve hostname db: Name or service not known",
                "Name or service not known",
            ),
            ("ssh: connect to host db port 22: Connection timed out\r\n", "Connection timed out"),
            ("ssh: connect to host db port 22: Permission denied", "Permission denied"),
        ] {
            let exit = Exit { code: Some(SSH_FAILED), stderr: stderr.into() };
            let problem = Problem::from(ssh.failure(&exit).unwrap());
            assert_eq!(problem.code, "host_unreachable");
            assert_eq!(problem.message, format!("Could not reach db: {cause}"));
        }
    }

    #[test]
    fn a_missing_key_of_the_config_is_no_fault_of_the_chosen_one() {
        let code = |key: Option<&str>| {
            let settings = SyncSettings { ssh_key: key.map(Into::into), ..SyncSettings::default() };
            let said =
                "no such identity: /keys/gone: No such file\ndb: Permission denied (publickey).";
            Problem::from(Ssh::new("db".into(), None, &settings).recognise(said).unwrap()).code
        };
        assert_eq!(code(Some("/keys/alpha-desk")), "key_refused");
        assert_eq!([code(Some("/keys/gone")), code(None)], ["key_unusable"; 2]);
    }

    #[test]
    fn knows_how_windows_reports_a_missing_program() {
        let exit = |stderr: &str| Exit { code: Some(1), stderr: stderr.into() };
        assert!(command_missing(&exit(
            "'x' is not recognized as an internal or external command,"
        )));
        assert!(!command_missing(&exit("Unknown argument: x")));
    }
}
