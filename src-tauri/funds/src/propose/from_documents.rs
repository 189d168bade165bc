//! Values that a fund's documents give, proposed in a person's name.

use serde_json::Map;

use super::Proposal;
use crate::edit::Edit;
use crate::ledger::Action;
use crate::schema::Subject;
use crate::{Funds, FundsError, Person, Result, State};

pub(super) const ACTION: &str = "fill";

impl Funds {
    /// `given` has columns, each with its value and its source. Returns how many became edits.
    ///
    /// A cell with a value or an open edit is left alone, and so is a value that a person has
    /// rejected there or that the column's rule refuses.
    pub(crate) fn propose_for_empty_cells(
        &self,
        by: &Person,
        key: i64,
        given: &[(&str, String, String)],
    ) -> Result<u32> {
        self.with_ledger(|ledger| {
            ledger.write(Action::by(by, ACTION), |change| {
                let record = self.fund_record(key)?;
                let row = change.row_for(Subject::Fund, key, &record)?;
                let mut count = 0;
                for &(column, ref value, ref source) in given {
                    let is_in_the_way = |edit: &Edit| {
                        edit.state.is_open()
                            || edit.state == State::Rejected && edit.after.as_text() == Some(value)
                    };
                    if !record.has(column)
                        || !record.get(column).is_blank()
                        || row.cell(column).any(is_in_the_way)
                    {
                        continue;
                    }
                    let fields = &Map::from_iter([(column.into(), value.clone().into())]);
                    let sources = std::slice::from_ref(source);
                    change.continue_as(Action::by(by, ACTION));
                    match self.propose(
                        change,
                        &Proposal {
                            subject: Subject::Fund,
                            key,
                            fields,
                            sources,
                            append_notes: true,
                        },
                    ) {
                        Err(FundsError::BadFields(_) | FundsError::AmbiguousRow(_)) => {}
                        proposed => count += proposed?.edits.len() as u32,
                    }
                }
                Ok(count)
            })
        })
    }
}
