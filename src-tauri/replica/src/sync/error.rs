//! Every way a sync fails, with its cause and the next step. `docs/reference/sync.md` lists the codes.

use std::path::PathBuf;

use alpha_base::files::FileError;
use alpha_base::sqlite::SqliteError;
use miette::Diagnostic;
use rusqlite::ErrorCode;

use crate::ssh::SshError;
use alpha_base::cancel::Stopped;
use alpha_base::process::printable;

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum SyncError {
    #[error("No database is chosen, so there is nothing to sync from")]
    #[diagnostic(
        code(no_origin),
        help("Choose the team's database in Alpha Desk's setup, or set ALPHA_MCP_DB_ORIGIN")
    )]
    NoOrigin,

    #[error("The address {origin:?} cannot be used: {reason}")]
    #[diagnostic(
        code(bad_origin),
        help("Write ALPHA_MCP_DB_ORIGIN as user@host:path, or as the path of a file")
    )]
    BadOrigin { origin: String, reason: &'static str },

    #[error("{option} in ALPHA_MCP_SYNC_ARGS needs {expected}")]
    #[diagnostic(code(bad_sync_args), help("Correct that setting or remove it, then sync again"))]
    BadArgs { option: &'static str, expected: &'static str },

    #[error("Your copy was synced from {remembered}, but the settings now name {configured}")]
    #[diagnostic(
        code(origin_changed),
        severity(Warning),
        help(
            "If you meant to change it, confirm it in the app or run `alpha-mcp sync --new-origin`; \
             if not, set ALPHA_MCP_DB_ORIGIN back"
        )
    )]
    OriginChanged { remembered: String, configured: String },

    #[error("The team's database and your copy are the same file, {}", .0.display())]
    #[diagnostic(
        code(origin_is_replica),
        severity(Warning),
        help(
            "Set ALPHA_MCP_DB_ORIGIN to the team's database, and ALPHA_MCP_DB_LOCAL to another \
             file for your copy of it"
        )
    )]
    OriginIsReplica(PathBuf),

    #[error("The database {0} holds no tables, so nothing was copied")]
    #[diagnostic(
        code(origin_empty),
        severity(Warning),
        help(
            "Check that this is the right file; if it is being restored, sync again when that \
             has finished"
        )
    )]
    OriginEmpty(String),

    #[error("The database {origin} could not be opened: {detail}")]
    #[diagnostic(
        code(origin_missing),
        help(
            "Check the path in ALPHA_MCP_DB_ORIGIN, that its disk is connected, and that your \
             account may use the file and its folder"
        )
    )]
    OriginMissing { origin: String, detail: String },

    #[error("The file {0} is not a database")]
    #[diagnostic(
        code(not_a_database),
        help("Check that ALPHA_MCP_DB_ORIGIN names the SQLite file itself, such as Global.db")
    )]
    NotADatabase(String),

    #[error("The database {origin} is damaged: {detail}")]
    #[diagnostic(
        code(origin_damaged),
        help("Ask whoever looks after that database to check it or restore it from a backup")
    )]
    OriginDamaged { origin: String, detail: String },

    #[error("The database {0} is locked by a program that is writing to it")]
    #[diagnostic(
        code(origin_locked),
        help(
            "Sync again in a minute; if it stays locked, ask whoever is editing it to save or \
             close their work"
        )
    )]
    OriginLocked(String),

    #[error("The database {origin} could not be read: {detail}")]
    #[diagnostic(
        code(origin_failed),
        help("Sync again; if this comes back, show it to whoever looks after that database")
    )]
    OriginFailed { origin: String, detail: String },

    #[error("The program {program} is missing on {host}, or may not be run there")]
    #[diagnostic(
        code(remote_program_missing),
        help(
            "Ask whoever looks after that computer to install sqlite3_rsync, or set \
             ALPHA_MCP_REMOTE_EXE to where it is"
        )
    )]
    RemoteProgramMissing { host: String, program: String },

    #[error("The program {program} is missing on {host}, and publishing needs it")]
    #[diagnostic(
        code(remote_shell_missing),
        help(
            "Ask whoever looks after that computer to install SQLite's shell, or set \
             ALPHA_MCP_REMOTE_SQLITE3 to where it is"
        )
    )]
    RemoteShellMissing { host: String, program: String },

    #[error("{host} answered with text in place of the database: {text:?}")]
    #[diagnostic(
        code(login_script_output),
        help(
            "A login script there, such as .bashrc, probably prints this. Ask whoever looks \
             after that computer to make it print only in a terminal"
        )
    )]
    LoginScriptOutput { host: String, text: String },

    #[error("The other computer sent something unexpected: {0}")]
    #[diagnostic(
        code(protocol_error),
        help(
            "Sync again; if this comes back, ask whoever looks after that computer to update its \
             sqlite3_rsync to 3.50.1 or later"
        )
    )]
    Protocol(String),

    #[error("The sync timed out after {0} s")]
    #[diagnostic(
        code(timed_out),
        help(
            "Check your network connection and sync again; on a slow one, raise \
             ALPHA_MCP_SYNC_TIMEOUT"
        )
    )]
    TimedOut(f64),

    #[error("The sync was cancelled")]
    #[diagnostic(code(cancelled), severity(Warning), help("Sync again when you are ready"))]
    Cancelled,

    #[error("Another sync is running")]
    #[diagnostic(code(sync_running), severity(Warning), help("Wait for it to finish"))]
    SyncRunning,

    #[error("Another program is using your copy of the database")]
    #[diagnostic(
        code(replica_busy),
        help("Close any database browser that has it open, then sync again")
    )]
    ReplicaBusy,

    #[error("The disk that holds your copy of the database is full")]
    #[diagnostic(code(disk_full), help("Free some space on that disk, then sync again"))]
    DiskFull,

    #[error("The sync program {} failed: {detail}", program.display())]
    #[diagnostic(
        code(outside_program_failed),
        help("Correct ALPHA_MCP_SQLITE3_RSYNC, or remove it to use the built-in sync")
    )]
    OutsideProgram { program: PathBuf, detail: String },

    #[error(transparent)]
    #[diagnostic(transparent)]
    Ssh(#[from] SshError),

    #[error(transparent)]
    #[diagnostic(transparent)]
    File(#[from] FileError),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Sqlite(SqliteError),
}

impl SyncError {
    /// Names a failure that SQLite met at the origin. From another computer only its text arrives.
    pub(super) fn at_origin(origin: &impl ToString, detail: &str) -> Self {
        Self::known_at_origin(origin, detail).unwrap_or_else(|| Self::OriginFailed {
            origin: origin.to_string(),
            detail: printable(detail),
        })
    }

    pub(super) fn known_at_origin(origin: &impl ToString, text: &str) -> Option<Self> {
        let origin = origin.to_string();
        let phrase = |phrases: &[&str]| {
            phrases.iter().find(|&phrase| text.contains(phrase)).map(ToString::to_string)
        };
        if text.contains("database is locked") {
            Some(Self::OriginLocked(origin))
        } else if text.contains("file is not a database") {
            Some(Self::NotADatabase(origin))
        } else if let Some(detail) =
            phrase(&["disk image is malformed", "malformed database schema"])
        {
            Some(Self::OriginDamaged { origin, detail })
        } else {
            phrase(&["unable to open database file", "attempt to write a readonly database"])
                .map(|detail| Self::OriginMissing { origin, detail })
        }
    }
}

impl From<Stopped> for SyncError {
    fn from(reason: Stopped) -> Self {
        match reason {
            Stopped::Cancelled => Self::Cancelled,
            Stopped::TimedOut(after) => Self::TimedOut(after.as_secs_f64()),
        }
    }
}

/// For the replica's own connections. The origin's errors go through [`SyncError::at_origin`].
impl From<rusqlite::Error> for SyncError {
    fn from(error: rusqlite::Error) -> Self {
        match SqliteError(error) {
            error if error.is_full_disk() => Self::DiskFull,
            error if error.0.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
                Self::ReplicaBusy
            }
            error => Self::Sqlite(error),
        }
    }
}
