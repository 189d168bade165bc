//! Taking back every edit of a batch.

use std::collections::HashSet;

use serde::Serialize;

use super::{BatchId, BatchKind, Batches, RefusedCell};
use crate::edit::{Custody, Edit, Row};
use crate::ledger::{Action, ActionName, Scope};
use crate::{EditId, Person, Result, ReviewError};

#[derive(Debug, Default, Serialize, specta::Type)]
pub struct Reverted {
    /// The proposals that would put back what the origin had before.
    pub proposed: u32,
    /// The edits that had not left yet, and are now rejected.
    pub rejected: u32,
    pub left: Vec<RefusedCell>,
}

impl Batches<'_> {
    /// Nothing reaches the origin until the proposals are approved, and they are a batch themselves.
    pub fn revert(self, by: &Person, batch: BatchId) -> Result<Reverted> {
        let found = self.review.read_ledger(|ledger| ledger.batch(batch))?;
        let (title, ids) = found.ok_or(ReviewError::UnknownBatch(batch))?;
        let rows = self.review.read_ledger(|ledger| ledger.rows(Scope::WithEdits(&ids)))?;
        let (ids, title) = (HashSet::<_>::from_iter(ids), format!("Reverting: {title}"));
        if ids.is_empty() {
            let colleagues = self.review.read_ledger(|ledger| ledger.landed_in_batch(batch))?;
            return self.review.team().revert(by, &title, &colleagues);
        }
        let reason = Some("Its batch was reverted".into());
        let action = Action { reason, ..Action::by(by, ActionName::Undo) };
        let provenance = action.as_provenance(vec![title.clone()]);
        let (mut reverted, mut reverse) = (Reverted::default(), None);
        self.review.write_in_turns(&action, rows, |change, rows| {
            for seen in rows {
                let mut row = change.row_with(seen.edits[0].id)?;
                let (waiting, published) = reverted.sort_out(&row, &ids);
                let next_id = change.next_id()?;
                let made = change.update(&mut row, |row| {
                    row.reject(&waiting);
                    row.undo(&published, &provenance, next_id)
                })?;
                reverted.rejected += waiting.len() as u32;
                reverted.proposed += made.len() as u32;
                for edit in made {
                    let batch = reverse
                        .map_or_else(|| change.begin_batch(BatchKind::Proposed, &title), Ok)?;
                    change.add_to_batch(*reverse.insert(batch), edit)?;
                }
            }
            Ok(())
        })?;
        Ok(reverted)
    }
}

impl Reverted {
    /// The row's edits among `ids` that have not left, and those that have and can be reversed. It
    /// notes why the others cannot.
    fn sort_out(&mut self, row: &Row, ids: &HashSet<EditId>) -> (Vec<EditId>, Vec<EditId>) {
        let (mut waiting, mut published) = (Vec::new(), Vec::new());
        for edit in row.edits.iter().filter(|edit| ids.contains(&edit.id)) {
            let is_ours_to_reject = matches!(edit.custody, Custody::Own | Custody::Shared);
            if !edit.has_left() && (is_ours_to_reject || !edit.state.is_open()) {
                waiting.extend(edit.state.is_open().then_some(edit.id));
            } else if edit.has_left() && row.can(edit).undo {
                published.push(edit.id);
            } else {
                let (label, column) = (row.names.label.clone(), edit.column.clone());
                self.left.push(RefusedCell { label, column, fault: obstacle(row, edit).into() });
            }
        }
        (waiting, published)
    }
}

fn obstacle(row: &Row, edit: &Edit) -> &'static str {
    if !edit.has_left() {
        "it is with a colleague, or on its way to the database"
    } else if edit.new_row.is_some() {
        "it is part of a new row, and no row is ever deleted"
    } else if row.is_gone() {
        "its row is no longer in the database"
    } else {
        "the cell has a newer value or proposal"
    }
}
