//! Taking back a colleague's publish.

use alpha_replica::read::Value;
use indexmap::IndexMap;

use super::{Team, TeamCell};
use crate::edit::notes;
use crate::ledger::TeamEdit;
use crate::{CellProposal, Kind, Person, Result, Reverted, RowRef};

impl Team<'_> {
    /// `landed` are its edits, the oldest first.
    pub(crate) fn revert(self, by: &Person, title: &str, landed: &[TeamEdit]) -> Result<Reverted> {
        let mut chains = IndexMap::<_, Vec<_>>::new();
        for edit in landed {
            chains
                .entry((&edit.row.table, edit.row.name(), &edit.cell.column))
                .or_default()
                .push(edit);
        }
        let (mut cells, mut left) = (Vec::new(), Vec::new());
        for chain in chains.values() {
            let TeamEdit { row, cell, .. } = chain[0];
            let mut proposal = CellProposal {
                row: RowRef::new(&row.table, row.key.clone()),
                label: row.names.label.clone(),
                column: cell.column.clone(),
                value: None,
                before: None,
                source: Some(title.into()),
            };
            let found = self
                .review
                .documents()
                .of(&proposal.row)
                .ok()
                .filter(|found| found.names.label == row.names.label);
            let held = found.as_ref().map(|found| found.record.get(&cell.column));
            match held.map(|held| (held, taken_back(held, chain.iter().map(|edit| &edit.cell)))) {
                _ if cell.adds_row => left.push(
                    proposal.refused("it is part of a new row, and no row is ever deleted".into()),
                ),
                None => left.push(proposal.refused("its row is no longer in the database".into())),
                Some((_, None)) => {
                    left.push(proposal.refused(
                        "the cell has a newer value, or has not been synced here yet".into(),
                    ))
                }
                Some((held, Some(earlier))) => {
                    proposal.value = (earlier != Value::Null).then(|| earlier.to_string());
                    proposal.before = Some(held.to_string());
                    cells.push(proposal);
                }
            }
        }
        let outcome = self.review.batches().propose(by, title, &cells)?;
        left.extend(outcome.refused);
        Ok(Reverted { proposed: outcome.proposed, rejected: 0, left })
    }
}

/// What a cell that holds `held` would hold without these edits, unless it has moved on.
fn taken_back<'a>(
    held: &Value,
    mut chain: impl DoubleEndedIterator<Item = &'a TeamCell>,
) -> Option<Value> {
    let mut value = held.clone();
    while let Some(cell) = chain.next_back() {
        if cell.kind != Kind::Append {
            // The origin went straight from the chain's first value to its last.
            return cell.after.same_as(&value).then(|| cell.before.clone());
        }
        value = notes::contains(&value, &cell.after).then(|| notes::remove(&value, &cell.after))?;
    }
    Some(value)
}
