//! Running SQL on a file, here or through the shell on its host.

use std::fmt::Display;
use std::fs;
use std::path::Path;
use std::time::Duration;

use alpha_base::ProblemCode;
use alpha_base::settings::SyncSettings;
use alpha_replica::{Cancel, OriginPlace, RemoteDatabase, SyncError};
use rusqlite::fallible_iterator::FallibleIterator;
use rusqlite::{Batch, Connection, ErrorCode, OpenFlags};

use crate::{RecordError, Result};

const BUSY_WAIT: Duration = Duration::from_secs(30);
const DONE: &str = "alpha-desk done";

pub(crate) struct Database {
    pub address: String,
    /// Those of the origin, with this file in its place.
    pub settings: SyncSettings,
    /// They name the file whose permissions this one is created with. SQLite's own would let no
    /// colleague's account write it.
    like: SyncSettings,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum IfMissing {
    Fail,
    Create,
}

impl Database {
    /// `settings` are those of the file that it goes with.
    pub(crate) fn new(address: String, settings: &SyncSettings) -> Self {
        Self {
            settings: SyncSettings { origin: Some(address.clone()), ..settings.clone() },
            like: settings.clone(),
            address,
        }
    }

    pub(crate) fn place(&self) -> Result<OriginPlace<'_>> {
        OriginPlace::of(&self.settings).map_err(|error| self.out_of_reach(error))
    }

    /// Each row that `sql` gives must be one line of text. After an error, it may or may not have
    /// been committed.
    pub(crate) fn run(
        &self,
        sql: &str,
        missing: IfMissing,
        cancel: &Cancel,
    ) -> Result<Vec<String>> {
        let host = match self.place()? {
            OriginPlace::File(path) => {
                return lines(&self.open(&path, missing)?, sql).map_err(|error| self.failed(error));
            }
            OriginPlace::Host(host) => host,
        };
        if missing == IfMissing::Fail {
            return self.run_on(&host, sql, cancel);
        }
        let like = match OriginPlace::of(&self.like) {
            Ok(OriginPlace::Host(like)) => Some(like),
            _ => None,
        };
        let host = host.creating_it(like.as_ref());
        let outcome = match self.run_on(&host, sql, cancel) {
            // That is how the shell fails to start if the other file is missing.
            Err(RecordError::Unreachable(_, cause)) if cause.code == ProblemCode::OriginFailed => {
                self.run_on(&host.creating_it(None), sql, cancel)
            }
            outcome => outcome,
        };
        outcome.map_err(|error| match error {
            RecordError::Missing(_) => self.failed("its folder cannot be found or written"),
            error => error,
        })
    }

    fn run_on(&self, host: &RemoteDatabase, sql: &str, cancel: &Cancel) -> Result<Vec<String>> {
        let run = host.run(&format!("{sql}\nSELECT '{DONE}';\n"), cancel);
        let run = run.map_err(|error| self.out_of_reach(error))?;
        // The first line is the shell's greeting.
        let mut lines = Vec::from_iter(run.stdout.lines().skip(1).map(String::from));
        match lines.pop_if(|last| last == DONE) {
            Some(_) => Ok(lines),
            None => Err(self.failed(run.refusal.unwrap_or(run.ending))),
        }
    }

    pub(crate) fn open(&self, path: &Path, missing: IfMissing) -> Result<Connection> {
        let flags = match missing {
            _ if !path.parent().is_some_and(Path::is_dir) => {
                return Err(self.failed("its folder cannot be found"));
            }
            IfMissing::Fail if !path.exists() => {
                return Err(RecordError::Missing(self.address.clone()));
            }
            IfMissing::Fail => OpenFlags::SQLITE_OPEN_READ_WRITE,
            IfMissing::Create => OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE,
        };
        let (is_new, db) = (!path.exists(), Connection::open_with_flags(path, flags));
        if is_new
            && let Ok(OriginPlace::File(like)) = OriginPlace::of(&self.like)
            && let Some(like) = like.metadata().ok().filter(|like| !like.permissions().readonly())
        {
            // Some network shares have no permissions to set.
            let _ = fs::set_permissions(path, like.permissions());
        }
        db.and_then(|db| db.busy_timeout(BUSY_WAIT).map(|()| db))
            .map_err(|error| self.failed(error))
    }

    pub(crate) fn out_of_reach(&self, error: SyncError) -> RecordError {
        let address = self.address.clone();
        match error {
            SyncError::OriginMissing { .. } | SyncError::OriginEmpty(_) => {
                RecordError::Missing(address)
            }
            SyncError::NotADatabase(_) => RecordError::Foreign(address),
            error => RecordError::Unreachable(address, Box::new(error.into())),
        }
    }

    pub(crate) fn unreadable(&self, error: rusqlite::Error) -> RecordError {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => RecordError::Foreign(self.address.clone()),
            _ => self.failed(error),
        }
    }

    pub(crate) fn failed(&self, cause: impl Display) -> RecordError {
        RecordError::Failed(self.address.clone(), cause.to_string())
    }
}

/// In hexadecimal, nothing in it can end the string or pass for one of the shell's commands.
pub(crate) fn literal(text: &impl ToString) -> String {
    format!("CAST(x'{}' AS TEXT)", hex::encode(text.to_string()))
}

fn lines(db: &Connection, sql: &str) -> rusqlite::Result<Vec<String>> {
    let (mut statements, mut lines) = (Batch::new(db, sql), Vec::new());
    while let Some(mut statement) = statements.next()? {
        lines.extend(statement.raw_query().map(|row| row.get(0)).collect::<Vec<String>>()?);
    }
    Ok(lines)
}
