//! Running the approved edits on a database file.

use std::path::Path;
use std::time::Duration;

use alpha_replica::Cancel;
use rusqlite::{Connection, ErrorCode, OpenFlags};
use serde::Serialize;

use super::{Publishing, Sending};
use crate::script::Script;
use crate::{EditId, Person, Result, ReviewError, RowKey};

const BUSY_WAIT: Duration = Duration::from_secs(30);

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Applied {
    /// Edits that the file now holds, including any that it held already.
    pub applied: u32,
    pub skipped: Vec<Skipped>,
    pub warnings: Vec<String>,
}

/// An edit that was left out because its row or cell is not as the reviewer saw it.
#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
pub struct Skipped {
    pub edit: EditId,
    pub table: String,
    pub key: RowKey,
    pub column: String,
}

impl Publishing<'_> {
    /// Writes all approved edits whose guards hold, or none. They count as sent from before the
    /// first write, and the next sync judges them.
    pub fn apply(&self, by: &Person, to: &Path) -> Result<Applied> {
        self.review.script_file().refuse_if_foreign()?;
        self.refuse_own_file(to)?;
        let _no_sync =
            self.review.replica.syncer(self.review.settings.sync.timeout, &Cancel::default())?;
        let warnings = self.review.team().clear_to_leave(&Cancel::default())?;
        let Sending { edits, outcome } = self.send(by, None, |script| run_on_file(to, script))?;
        Ok(Applied::of(edits.len(), outcome?, warnings))
    }
}

impl Applied {
    pub(super) fn of(edits: usize, skipped: Vec<Skipped>, warnings: Vec<String>) -> Self {
        Self { applied: (edits - skipped.len()) as u32, skipped, warnings }
    }
}

/// Closing the connection rolls back whatever was not committed.
pub(super) fn run_on_file(path: &Path, script: &Script) -> Result<Vec<Skipped>> {
    if !path.is_file() {
        return Err(ReviewError::NoTarget(path.into()));
    }
    let place = || path.display().to_string();
    let failed = |cause: rusqlite::Error| ReviewError::ApplyFailed {
        place: place(),
        cause: cause.to_string(),
    };
    let target = open(path, script).map_err(failed)?;
    for step in &script.steps {
        target.execute_batch(&step.statements().concat()).map_err(|cause| {
            match cause.sqlite_error_code() {
                Some(ErrorCode::ConstraintViolation) => {
                    ReviewError::EditRefused { edit: step.describe(), cause: cause.to_string() }
                }
                _ => failed(cause),
            }
        })?;
    }
    let skipped = script.skipped(&skipped_ids(&target).map_err(failed)?);
    target.execute_batch("COMMIT").map_err(|cause| match cause.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy) => failed(cause),
        _ => ReviewError::OutcomeUnknown { place: place(), cause: cause.to_string() },
    })?;
    Ok(skipped)
}

fn open(path: &Path, script: &Script) -> rusqlite::Result<Connection> {
    let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    db.busy_timeout(BUSY_WAIT)?;
    // As in the `sqlite3` shell, so that the script has one effect however it is run.
    db.pragma_update(None, "foreign_keys", false)?;
    db.execute_batch(&script.opening().concat())?;
    Ok(db)
}

fn skipped_ids(target: &Connection) -> rusqlite::Result<Vec<EditId>> {
    target.prepare(&Script::list_skipped_ids())?.query_map([], |row| row.get(0))?.collect()
}
