//! Values that a row's documents give, proposed in a person's name.

use serde_json::Map;

use super::{Proposal, Proposals, Target};
use crate::edit::Edit;
use crate::evidence::GivenValue;
use crate::ledger::ActionName;
use crate::{Result, ReviewError, RowRef, State};

impl Proposals<'_> {
    /// Returns how many became edits.
    ///
    /// A cell with a value or an open edit is left alone, and so is a value that a person has
    /// rejected there or that the column's rule refuses.
    pub(crate) fn fill_empty_cells(&self, target: &RowRef, given: &[GivenValue]) -> Result<u32> {
        self.write(ActionName::Fill, |change| {
            let snapshot = self.review.replica.read()?;
            let editable = self.review.editable(&snapshot, &target.table)?;
            let (record, row) =
                editable.find(&snapshot, change, &target.key)?.with_edits(&editable, change)?;
            let mut count = 0;
            for GivenValue { column, value, source } in given {
                let is_in_the_way = |edit: &Edit| {
                    edit.state.is_open()
                        || edit.state == State::Rejected && edit.after.as_text() == Some(value)
                };
                if !record.has(column)
                    || !record.get(column).is_blank()
                    || row.iter().flat_map(|row| row.cell(column)).any(is_in_the_way)
                {
                    continue;
                }
                let proposal = Proposal {
                    table: &target.table,
                    target: Target::Row(&target.key),
                    fields: &Map::from_iter([(column.clone(), value.clone().into())]),
                    sources: std::slice::from_ref(source),
                    append_notes: true,
                };
                change.continue_as(self.action(ActionName::Fill));
                match self.store(change, &proposal) {
                    Err(ReviewError::BadFields(_) | ReviewError::AmbiguousRow { .. }) => {}
                    stored => count += stored?.new_edits().len() as u32,
                }
            }
            Ok(count)
        })
    }
}
