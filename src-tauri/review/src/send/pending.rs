//! Showing, exporting and setting aside the script of approved edits.

use std::path::{Path, PathBuf};

use alpha_base::files;
use alpha_record::Record;
use serde::Serialize;

use super::Publishing;
use crate::edit::Row;
use crate::ledger::{Action, ActionName, Scope};
use crate::script::Script;
use crate::{Person, Result, ReviewError, State};

#[derive(Debug, Clone, Serialize)]
pub struct Pending {
    /// Empty when no edit is approved.
    pub sql: String,
    pub approved: u32,
    /// How many edits are not in the script because they await approval.
    pub proposed: u32,
    pub warnings: Vec<String>,
}

impl Publishing<'_> {
    pub fn pending(&self) -> Result<Pending> {
        self.review.script_file().refuse_if_foreign()?;
        let warnings = self.review.team().clear_to_leave(&alpha_replica::Cancel::default())?;
        self.review.read_ledger(|ledger| {
            let rows = ledger.rows(Scope::InState(State::Approved))?;
            let (script, proposed) = (Script::of(&rows), ledger.counts()?.proposed);
            let approved = script.edits().count() as u32;
            Ok(Pending { sql: script.text(), approved, proposed, warnings })
        })
    }

    /// Saves the script as a file.
    pub fn export_script(&self, to: &Path) -> Result<Pending> {
        self.refuse_to_overwrite(to)?;
        let pending = self.pending()?;
        if pending.approved == 0 {
            return Err(ReviewError::NothingApproved);
        }
        files::write_atomically(to, &pending.sql)?;
        Ok(pending)
    }

    /// Discards the approved edits, and returns the file that keeps their SQL.
    pub fn clear_pending(&self, by: &Person) -> Result<Option<PathBuf>> {
        let file = self.review.script_file();
        self.review.with_ledger(|ledger| {
            ledger.write(Action::by(by, ActionName::Discard), |change| {
                let foreign = file.keep_foreign_as("discarded")?;
                let mut rows = change.rows(Scope::InState(State::Approved))?;
                if rows.is_empty() {
                    return Ok(foreign);
                }
                let kept = file.keep_discarded(&Script::of(&rows))?;
                for row in &mut rows {
                    change.update(row, Row::discard_approved)?;
                }
                Ok(Some(kept))
            })
        })
    }

    /// A file that is saved must not take the place of one of ours, the origin or the team record.
    pub(crate) fn refuse_to_overwrite(&self, path: &Path) -> Result<()> {
        let (origin, record) =
            (&self.review.settings.sync.origin, &self.review.settings.team_record);
        let documents = record.as_deref().map(Record::address_of_documents);
        let mut shared = [origin, record, &documents].into_iter().flatten();
        if shared.any(|address| files::is_same(address.as_ref(), path)) {
            return Err(ReviewError::OwnFile(path.into()));
        }
        self.refuse_own_file(path)
    }

    /// Only a sync writes the replica, and only the ledger writes itself and its logs.
    pub(crate) fn refuse_own_file(&self, path: &Path) -> Result<()> {
        let is_same = |suffix| files::is_same(path, &self.review.replica.beside(suffix));
        let own = ["", ".review.db", ".audit.jsonl"];
        if own.into_iter().any(is_same) { Err(ReviewError::OwnFile(path.into())) } else { Ok(()) }
    }
}
