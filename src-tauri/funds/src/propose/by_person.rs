//! A person's own values, which go through the same rules and the same review.

use serde::Deserialize;
use serde_json::Map;

use super::{Proposal, Proposed};
use crate::edit::Edit;
use crate::ledger::{Action, Scope};
use crate::schema::Subject;
use crate::{EditId, EditView, Funds, FundsError, Person, Result, Seen, State};

#[derive(Debug, Clone, Deserialize, specta::Type)]
pub struct CellChange {
    pub table: String,
    pub key: i64,
    pub column: String,
    /// Null clears the cell. Notes are added to.
    pub value: Option<String>,
    pub source: Option<String>,
}

impl Funds {
    /// Returns the edits that it made, withdrew or gave a source: none if nothing has changed.
    pub fn propose_value(&self, by: &Person, cell: CellChange) -> Result<Vec<EditView>> {
        let CellChange { table, key, column, value, source } = cell;
        let subject: Subject = table
            .parse()
            .map_err(|_| FundsError::BadArgument(format!("{table} cannot be edited")))?;
        let fields = &Map::from_iter([(column, value.into())]);
        let proposal =
            Proposal { subject, key, fields, sources: source.as_slice(), append_notes: true };
        let action = Action::by(by, "propose");
        let Proposed { touched, .. } =
            self.write_proposal(action, |change| self.propose(change, &proposal))?;
        self.views(Scope::WithEdits(&touched), |edit| touched.contains(&edit.id))
    }

    /// Replaces an undecided edit by one with another value and the same sources.
    pub fn correct(&self, by: &Person, seen: Seen, value: Option<String>) -> Result<Vec<EditView>> {
        let proposed = self.write_proposal(Action::by(by, "correct"), |change| {
            let row = change.rows(Scope::WithEdits(&[seen.id]))?.pop();
            let mut row = row.ok_or(FundsError::UnknownEdit(seen.id))?;
            let edit = row[seen.id].clone();
            seen.require_current(&edit)?;
            if !row.can(&edit).correct {
                let advice = "Propose a new value on the fund's page";
                return Err(FundsError::NotOpen {
                    id: edit.id,
                    state: edit.state,
                    done: "corrected",
                    advice,
                });
            }
            change.update(&mut row, |row| row.withdraw(edit.id))?;
            let proposal = Proposal {
                subject: row.subject,
                key: row.key,
                fields: &Map::from_iter([(edit.column.clone(), value.into())]),
                sources: &edit.provenance.sources,
                append_notes: edit.is_append(),
            };
            self.propose(change, &proposal)
        })?;
        self.new_edits(&proposed)
    }

    /// Brings back the edit `corrected`, in place of those that its correction `made`. Returns all of them.
    pub fn undo_correction(
        &self,
        by: &Person,
        corrected: EditId,
        made: &[Seen],
    ) -> Result<Vec<EditView>> {
        let ids = Vec::from_iter(made.iter().map(|seen| seen.id));
        self.with_ledger(|ledger| {
            ledger.write(Action::by(by, "undo"), |change| {
                let row = change.rows(Scope::WithEdits(&[corrected]))?.pop();
                let mut row = row.ok_or(FundsError::UnknownEdit(corrected))?;
                let require = |id, state| match row.find(id).ok_or(FundsError::UnknownEdit(id))? {
                    edit if edit.state == state => Ok(edit),
                    edit => {
                        Err(FundsError::Stale { id, revision: edit.revision, state: edit.state })
                    }
                };
                let column = &require(corrected, State::Superseded)?.column;
                made.iter().try_for_each(|seen| {
                    seen.require_current(require(seen.id, State::Proposed)?)
                })?;
                // A newer proposal would have superseded it anyway.
                let is_newer = |edit: &&Edit| {
                    edit.id > corrected
                        && !ids.contains(&edit.id)
                        && edit.state.is_waiting()
                        && !edit.is_append()
                };
                if let Some(newer) = row.cell(column).find(is_newer) {
                    return Err(FundsError::Stale {
                        id: newer.id,
                        revision: newer.revision,
                        state: newer.state,
                    });
                }
                change.update(&mut row, |row| row.restore(corrected, &ids))
            })
        })?;
        self.views(Scope::WithEdits(&[corrected]), |edit| {
            edit.id == corrected || ids.contains(&edit.id) || edit.partner == Some(corrected)
        })
    }

    fn new_edits(&self, proposed: &Proposed) -> Result<Vec<EditView>> {
        let ids: Vec<_> = proposed.edits.iter().map(|edit| edit.id).collect();
        self.views(Scope::WithEdits(&ids), |edit| ids.contains(&edit.id))
    }
}
