//! How to reach the origin.

use std::path::PathBuf;
use std::time::Duration;

/// The settings that a sync reads. `.env.example` describes each key.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SyncSettings {
    /// `DB_ORIGIN`, as written, with a leading `~` expanded.
    pub origin: Option<String>,
    /// `REMOTE_EXE`
    pub remote_exe: Option<String>,
    /// `SYNC_TIMEOUT`
    pub timeout: Duration,
    /// `SSH`
    pub ssh: Option<PathBuf>,
    /// `SSH_KEY`
    pub ssh_key: Option<PathBuf>,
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
            timeout: Duration::from_secs(600),
            ssh: None,
            ssh_key: None,
            args: Vec::new(),
            outside_program: None,
            verbosity: "-vvv".into(),
        }
    }
}
