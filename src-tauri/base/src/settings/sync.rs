//! How to reach the origin.

use std::path::PathBuf;
use std::time::Duration;

use super::sources::{Sources, switch, timeout};
use super::{Environment, Folders, Key, SettingsError};
use crate::keychain::Slot;

/// The settings that a sync reads. `.env.example` describes each key.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SyncSettings {
    /// `DB_ORIGIN`, as written, with a leading `~` expanded.
    pub origin: Option<String>,
    /// `REMOTE_EXE`
    pub remote_exe: Option<String>,
    /// `REMOTE_SQLITE3`
    pub remote_sqlite3: Option<String>,
    /// `SYNC_TIMEOUT`
    pub timeout: Duration,
    /// `SSH`
    pub ssh: Option<PathBuf>,
    /// `SSH_KEY`
    pub ssh_key: Option<PathBuf>,
    /// Where the keys' passphrases are, if `SSH_KEYCHAIN` is on.
    pub passphrases: Option<Slot>,
    /// `SYNC_ARGS`, split into words.
    pub args: Vec<String>,
    /// `SQLITE3_RSYNC`: a program that syncs in place of the built-in code.
    pub outside_program: Option<PathBuf>,
    /// `SYNC_VERBOSITY`, for that program.
    pub verbosity: String,
}

impl Default for SyncSettings {
    fn default() -> Self {
        Self {
            origin: None,
            remote_exe: None,
            remote_sqlite3: None,
            timeout: Duration::from_secs(600),
            ssh: None,
            ssh_key: None,
            passphrases: None,
            args: Vec::new(),
            outside_program: None,
            verbosity: "-vvv".into(),
        }
    }
}

impl SyncSettings {
    pub(super) fn read(
        sources: &Sources,
        folders: &Folders,
        environment: &Environment,
    ) -> Result<Self, SettingsError> {
        let defaults = Self::default();
        let expanded = |key| sources.text(key).map(|text| environment.expand_tilde(text));
        let timeout = sources.parsed(Key::SyncTimeout, "a number of seconds above 0", timeout)?;
        let args = sources.parsed(Key::SyncArgs, "words whose quotes are closed", words)?;
        Ok(Self {
            origin: expanded(Key::DbOrigin).map(|origin| origin.to_string_lossy().into_owned()),
            remote_exe: sources.text(Key::RemoteExe).map(Into::into),
            remote_sqlite3: sources.text(Key::RemoteSqlite3).map(Into::into),
            timeout: timeout.unwrap_or(defaults.timeout),
            ssh: expanded(Key::Ssh),
            ssh_key: sources.path(Key::SshKey),
            passphrases: sources
                .parsed(Key::SshKeychain, "on or off", switch)?
                .unwrap_or_default()
                .then(|| folders.passphrases()),
            args: args.unwrap_or_default(),
            outside_program: expanded(Key::Sqlite3Rsync),
            verbosity: sources.text(Key::SyncVerbosity).map_or(defaults.verbosity, Into::into),
        })
    }
}

/// Splits as a shell would, except that on Windows a backslash belongs to a path.
fn words(text: &str) -> Option<Vec<String>> {
    if cfg!(windows) { shlex::split(&text.replace('\\', r"\\")) } else { shlex::split(text) }
}
