//! A person says that a row whose ticker has changed is still the same fund.

use alpha_replica::read::Snapshot;

use crate::edit::Row;
use crate::ledger::{Action, Scope};
use crate::schema::Record;
use crate::{EditView, Funds, FundsError, Person, Result, Seen};

impl Funds {
    /// `shown` is the edit's `row_now` as the person saw it. Returns the row's open edits, which
    /// still await a decision.
    pub fn confirm_same_row(&self, by: &Person, seen: Seen, shown: &str) -> Result<Vec<EditView>> {
        self.with_ledger(|ledger| {
            ledger.write(Action::by(by, "same_row"), |change| {
                let row = change.rows(Scope::WithEdits(&[seen.id]))?.pop();
                let mut row = row.ok_or(FundsError::UnknownEdit(seen.id))?;
                seen.require_current(&row[seen.id])?;
                let record = successor(&self.replica.read()?, &row)
                    .filter(|record| record.description(row.subject) == shown);
                let record = record.ok_or(FundsError::NotThatRow(seen.id))?;
                let newer = Some(change.row_for(row.subject, row.key, &record)?)
                    .filter(|newer| newer.id.is_some() && newer.id != row.id);
                let origin = self.origin();
                change.absorb(&mut row, newer, |row, newer| {
                    row.recognise(&record, newer, origin.as_deref())
                })
            })
        })?;
        self.views(Scope::WithEdits(&[seen.id]), |edit| edit.state.is_open())
    }
}

/// What the origin has under the key of a row that is gone.
pub(crate) fn successor(snapshot: &Snapshot, row: &Row) -> Option<Record> {
    let table = row.subject.table(snapshot).ok().filter(|_| !row.present)?;
    Record::fetch(snapshot, &table, row.key).ok()?
}
