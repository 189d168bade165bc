//! A person puts another value in an edit's place, or takes that back.

use serde_json::Map;

use super::{Proposal, Target};
use crate::edit::Edit;
use crate::ledger::{Action, ActionName};
use crate::observer::observe_if_new;
use crate::{Decisions, EditId, EditView, Person, Result, ReviewError, Seen, State};

impl Decisions<'_> {
    /// Replaces an undecided edit by one with another value and the same sources.
    pub fn correct(self, by: &Person, seen: Seen, value: Option<String>) -> Result<Vec<EditView>> {
        let proposals = self.review.proposals(by);
        let stored = proposals.write(ActionName::Correct, |change| {
            let mut row = change.row_with(seen.id)?;
            let edit = row[seen.id].clone();
            seen.require_current(&edit)?;
            if !row.can(&edit).correct {
                let advice = "Propose a new value on the row's page";
                return Err(ReviewError::NotOpen {
                    id: edit.id,
                    state: edit.state,
                    done: "corrected",
                    advice,
                });
            }
            change.update(&mut row, |row| row.withdraw(edit.id))?;
            let proposal = Proposal {
                table: &row.table,
                // The edit's ID finds its row even if the profile has another key by now.
                target: Target::Correction(&edit.uid.into()),
                fields: &Map::from_iter([(edit.column.clone(), value.into())]),
                sources: &edit.provenance.sources,
                append_notes: edit.is_append(),
            };
            proposals.store(change, &proposal)
        })?;
        self.review.edits().with_ids(&Vec::from_iter(stored.new_edits().iter().map(|edit| edit.id)))
    }

    /// Brings back the edit `corrected`, in place of those that its correction `made`. Returns all of them.
    pub fn undo_correction(
        self,
        by: &Person,
        corrected: EditId,
        made: &[Seen],
    ) -> Result<Vec<EditView>> {
        let ids = Vec::from_iter(made.iter().map(|seen| seen.id));
        let partner = self.review.with_ledger(|ledger| {
            ledger.write(Action::by(by, ActionName::Undo), |change| {
                let mut row = change.row_with(corrected)?;
                let require = |id, state| match row.find(id).ok_or(ReviewError::UnknownEdit(id))? {
                    edit if edit.state == state && !edit.is_away() => Ok(edit),
                    edit => Err(ReviewError::stale(edit)),
                };
                let withdrawn = require(corrected, State::Superseded)?;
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
                // A cell cannot join a new row that has been decided.
                let is_decided = |cell: &&Edit| {
                    withdrawn.new_row.is_some() && (cell.state != State::Proposed || cell.is_away())
                };
                if let Some(moved) =
                    row.cell(&withdrawn.column).find(is_newer).or(row.new_cells().find(is_decided))
                {
                    return Err(ReviewError::stale(moved));
                }
                change.update(&mut row, |row| row.restore(corrected, &ids))?;
                observe_if_new(self.review, change, &mut row)?;
                Ok(row[corrected].partner)
            })
        })?;
        self.review
            .edits()
            .with_ids(&Vec::from_iter([corrected].into_iter().chain(ids).chain(partner)))
    }
}
