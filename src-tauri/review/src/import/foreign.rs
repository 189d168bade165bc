//! Taking over the edits that another tool has left in the script's place.
//!
//! It wrote them into the replica too, so that says which row each meant but not what the origin
//! holds. A full sync comes before anything is stored, and a failed one changes nothing.

use std::collections::HashMap;
use std::path::PathBuf;

use alpha_replica::read::{Snapshot, Value};
use alpha_replica::{Cancel, Progress, SyncOptions};
use indexmap::IndexMap;
use sha2::{Digest, Sha256};

use super::Imported;
use crate::edit::{Draft, Occasion, Provenance, notes};
use crate::ledger::{Action, ActionName, Change};
use crate::observer::Observer;
use crate::profile::Rule;
use crate::table::{Editable, Record};
use crate::{Kind, Person, Result, Review, ReviewError, RowKey};

#[derive(Clone, Copy)]
pub struct ForeignScript<'a> {
    pub(crate) review: &'a Review,
}

/// One value that the other tool wrote, in a table of the built-in profile.
#[derive(Debug, Clone, PartialEq)]
pub struct ForeignChange {
    pub table: String,
    pub key: RowKey,
    pub column: String,
    /// If the tool kept a note of it.
    pub before: Option<Value>,
    pub after: Value,
    pub sources: Vec<String>,
}

/// One row's changes, and that row as the other tool saw it.
struct OldRow {
    record: Option<Record>,
    /// Never empty.
    changes: Vec<ForeignChange>,
}

impl ForeignScript<'_> {
    pub fn exists(self) -> bool {
        matches!(self.review.script_file().refuse_if_foreign(), Err(ReviewError::ForeignScript(_)))
    }

    /// Keeps the file under another name, and returns that.
    pub fn discard(self, by: &Person) -> Result<Option<PathBuf>> {
        let keep = |_: &mut Change| self.review.script_file().keep_foreign_as("discarded");
        self.review.with_ledger(|ledger| ledger.write(Action::by(by, ActionName::Discard), keep))
    }

    /// Each content is taken in once, and the file itself is kept under another name. `client`
    /// names the tool, and `parse` reads its script.
    pub fn import(
        self,
        by: &Person,
        client: &str,
        parse: impl FnOnce(&str) -> Result<Vec<ForeignChange>, String>,
        progress: &dyn Fn(Progress),
        cancel: &Cancel,
    ) -> Result<Imported> {
        let (review, file) = (self.review, self.review.script_file());
        let syncer = review.syncing().wait_for_turn(progress, cancel)?;
        if !self.exists() {
            return Err(ReviewError::NothingToImport);
        }
        let text = super::read(file.path())?;
        let changes = parse(&text)
            .map_err(|fault| ReviewError::BadImport { file: file.path().into(), fault })?;
        let rows = self.by_row(changes);
        review.syncing().fetch(
            &syncer,
            SyncOptions { full: true, new_origin: false },
            progress,
            cancel,
        )?;

        review.with_ledger(|ledger| {
            let mut report = ledger.write(Action::by(by, ActionName::Import), |change| {
                let mut report = Imported::default();
                let is_new = change.note_import(&hex::encode(Sha256::digest(&text)))?;
                let snapshot = review.replica.read()?;
                for row in &rows {
                    let imported =
                        if is_new { self.import_row(change, &snapshot, row, client)? } else { 0 };
                    report.imported += imported as u32;
                    report.unchanged += (row.changes.len() - imported) as u32;
                }
                Ok(report)
            })?;
            report.original = file.keep_foreign_as("imported")?;
            ledger.refresh_files();
            Ok(report)
        })
    }

    /// Proposes on top of the values that the tool says were there, and then lets the origin's
    /// present values land those edits or put them in conflict.
    fn import_row(
        self,
        change: &mut Change,
        snapshot: &Snapshot,
        old: &OldRow,
        client: &str,
    ) -> Result<usize> {
        let editable = self.editable(snapshot, &old.changes[0].table)?;
        let observer = Observer::new(self.review, snapshot, editable.name(), Occasion::Sync)?;
        let key = editable.parse_key(&old.changes[0].key)?;
        let now = editable.fetch(snapshot, &key)?;
        let only_key = || {
            Record::with_cells(
                &editable.table,
                key.cells().map(|(name, value)| (name, value.clone())),
            )
        };
        let meant = old.record.clone().or_else(|| now.clone()).unwrap_or_else(only_key);
        let known = change.row_of(editable.name(), &meant)?;
        let mut row = known.unwrap_or_else(|| observer.unedited(&editable, &meant));
        let (known, mut next_id, at) = (row.edits.len(), change.next_id()?, change.action.at);
        let mut first_values = HashMap::new();
        change.update(&mut row, |row| {
            for ForeignChange { column, before, after, sources, .. } in &old.changes {
                let at_origin =
                    || now.as_ref().map(|now| now.get(column).clone()).unwrap_or_default();
                let stored: &Value = first_values
                    .entry(column)
                    .or_insert_with(|| before.clone().unwrap_or_else(at_origin));
                let is_notes = editable
                    .profile
                    .column(column)
                    .is_some_and(|column| matches!(column.rule, Rule::Notes));
                // It wrote a cell's whole notes, even to add a line.
                let draft = match notes::added(&row.overlaid(column, stored), after) {
                    _ if !is_notes => Draft::new(column, Kind::Set, after.clone()),
                    Some(lines) => Draft::new(column, Kind::Append, lines),
                    None => Draft::new(column, Kind::ReplaceNotes, after.clone()),
                };
                let provenance = Provenance {
                    client: client.into(),
                    by_person: false,
                    proposer: None,
                    at,
                    sources: sources.clone(),
                };
                row.propose(&mut next_id, draft, stored, &provenance);
            }
            row.pair_stamps();
            observer.observe(row, now.as_ref());
        })?;
        Ok(row.edits.len() - known)
    }

    fn by_row(self, changes: Vec<ForeignChange>) -> Vec<OldRow> {
        let snapshot = self.review.replica.read().ok();
        let record = |change: &ForeignChange| {
            let editable = self.editable(snapshot.as_ref()?, &change.table).ok()?;
            editable.fetch(snapshot.as_ref()?, &editable.parse_key(&change.key).ok()?).ok()?
        };
        let mut rows = IndexMap::new();
        for change in changes {
            let row = rows.entry((change.table.clone(), change.key.to_string()));
            row.or_insert_with(|| OldRow { record: record(&change), changes: Vec::new() })
                .changes
                .push(change);
        }
        rows.into_values().collect()
    }

    /// The other tool knew no profile but the built-in one.
    fn editable(self, snapshot: &Snapshot, table: &str) -> Result<Editable> {
        Editable::of(self.review.profile.built_in(), &self.review.settings.profile, snapshot, table)
    }
}
