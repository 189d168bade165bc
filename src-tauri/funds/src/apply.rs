//! Running the approved edits on a database file.

use std::path::Path;
use std::time::Duration;

use alpha_replica::Cancel;
use rusqlite::{Connection, ErrorCode, OpenFlags};
use serde::Serialize;

use crate::edit::Row;
use crate::ledger::{Action, Scope};
use crate::script::Script;
use crate::{EditId, Funds, FundsError, Person, Result, State};

const BUSY_WAIT: Duration = Duration::from_secs(30);

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Applied {
    /// Edits that the file now holds, including any that it held already.
    pub applied: u32,
    pub skipped: Vec<Skipped>,
}

/// An edit that was left out because its row or cell is not as the reviewer saw it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, specta::Type)]
pub struct Skipped {
    pub edit: EditId,
    pub table: String,
    pub key: i64,
    pub column: String,
}

impl Funds {
    /// Writes all approved edits whose guards hold, or none. They count as sent from before the
    /// first write, and the next sync judges them.
    pub fn apply(&self, by: &Person, to: &Path) -> Result<Applied> {
        self.script_file().refuse_if_foreign()?;
        self.refuse_own_file(to)?;
        let target = open_target(to)?;
        // A sync that ran between the mark and the commit would find the edits missing.
        let _no_sync = self.replica.syncer(self.settings.sync.timeout, &Cancel::default())?;
        let (rows, marked) = self.mark_sent(by)?;
        let script = Script::of(&rows);
        let outcome = run(target, to, &script);
        if let Err(FundsError::ApplyFailed { .. } | FundsError::EditRefused { .. }) = outcome {
            self.unmark_sent(by, &marked)?;
        }
        let skipped = outcome?;
        Ok(Applied { applied: script.edit_count() - skipped.len() as u32, skipped })
    }

    /// Returns the rows with approved edits, and the edits that had not been sent before.
    fn mark_sent(&self, by: &Person) -> Result<(Vec<Row>, Vec<EditId>)> {
        self.with_ledger(|ledger| {
            ledger.write(Action::by(by, "send"), |change| {
                let mut rows = change.rows(Scope::InState(State::Approved))?;
                let mut marked = Vec::new();
                for row in &mut rows {
                    marked.extend(change.update(row, Row::mark_sent)?);
                }
                Ok((rows, marked))
            })
        })
    }

    /// For a sending that is known to have been rolled back.
    fn unmark_sent(&self, by: &Person, ids: &[EditId]) -> Result<()> {
        self.with_ledger(|ledger| {
            ledger.write(Action::by(by, "send_failed"), |change| {
                for mut row in change.rows(Scope::WithEdits(ids))? {
                    change.update(&mut row, |row| row.unmark_sent(ids))?;
                }
                Ok(())
            })
        })
    }
}

fn open_target(path: &Path) -> Result<Connection> {
    if !path.is_file() {
        return Err(FundsError::NoTarget(path.into()));
    }
    let open = || {
        let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        db.busy_timeout(BUSY_WAIT)?;
        // As in the `sqlite3` shell, so that the script has one effect however it is run.
        db.pragma_update(None, "foreign_keys", false)?;
        Ok(db)
    };
    open().map_err(|cause| FundsError::ApplyFailed { path: path.into(), cause })
}

/// Closing the connection rolls back whatever was not committed.
fn run(target: Connection, path: &Path, script: &Script) -> Result<Vec<Skipped>> {
    let failed = |cause| FundsError::ApplyFailed { path: path.into(), cause };
    target.execute_batch(&Script::opening().concat()).map_err(failed)?;
    for step in &script.steps {
        target.execute_batch(&step.statements().concat()).map_err(|cause| {
            match cause.sqlite_error_code() {
                Some(ErrorCode::ConstraintViolation) => {
                    FundsError::EditRefused { edit: step.describe(), cause }
                }
                _ => failed(cause),
            }
        })?;
    }
    let skipped = list_skipped(&target).map_err(failed)?;
    target.execute_batch("COMMIT").map_err(|cause| match cause.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy) => failed(cause),
        _ => FundsError::OutcomeUnknown { path: path.into(), cause },
    })?;
    Ok(skipped)
}

fn list_skipped(target: &Connection) -> rusqlite::Result<Vec<Skipped>> {
    let skipped = |(edit, table, key, column)| Skipped { edit, table, key, column };
    target
        .prepare(&Script::list_skipped())?
        .query_map([], |row| row.try_into().map(skipped))?
        .collect()
}
