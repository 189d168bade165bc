//! A person's own values, which go through the same rules and the same review.

use serde::Deserialize;
use serde_json::Map;

use super::{Proposal, Proposed};
use crate::ledger::{Action, Scope};
use crate::schema::Subject;
use crate::{EditView, Funds, FundsError, Person, Result, Seen};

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
    /// Returns the new edits: none if the cell shows that value already.
    pub fn propose_value(&self, by: &Person, cell: CellChange) -> Result<Vec<EditView>> {
        let CellChange { table, key, column, value, source } = cell;
        let subject: Subject = table
            .parse()
            .map_err(|_| FundsError::BadArgument(format!("{table} cannot be edited")))?;
        let fields = &Map::from_iter([(column, value.into())]);
        let proposal =
            Proposal { subject, key, fields, sources: source.as_slice(), append_notes: true };
        let action = Action::by(by, "propose");
        self.new_edits(&self.write_proposal(action, |change| self.propose(change, &proposal))?)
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

    fn new_edits(&self, proposed: &Proposed) -> Result<Vec<EditView>> {
        let ids: Vec<_> = proposed.edits.iter().map(|edit| edit.id).collect();
        self.views(Scope::WithEdits(&ids), |edit| ids.contains(&edit.id))
    }
}
