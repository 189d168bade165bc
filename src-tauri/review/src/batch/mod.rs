//! Many cells proposed in one step, and a whole batch or publish taken back in one.

mod revert;

use std::fmt;

use alpha_replica::read::Value;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Map;

pub use self::revert::Reverted;
use crate::edit::notes;
use crate::ledger::{ActionName, Change};
use crate::profile::Rule;
use crate::propose::{Proposal, Stored, Target};
use crate::words::excerpt;
use crate::{Person, Result, Review, ReviewError, RowRef};

pub(crate) const MAX_CELLS: usize = 20_000;

#[derive(Clone, Copy)]
pub struct Batches<'a> {
    pub(crate) review: &'a Review,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct BatchId(pub u32);

#[derive(Debug, Serialize, specta::Type)]
pub struct Batch {
    pub id: BatchId,
    pub kind: BatchKind,
    pub title: String,
    pub by: String,
    pub at: Timestamp,
    pub edits: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum BatchKind {
    Proposed,
    Published,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct CellProposal {
    #[serde(flatten)]
    pub row: RowRef,
    /// What the person knows the row as.
    pub label: String,
    pub column: String,
    /// All that the cell is to hold, its notes too. Null clears it.
    pub value: Option<String>,
    /// What the origin held when the person chose this. It is refused if that has changed.
    pub before: Option<String>,
    pub source: Option<String>,
}

#[derive(Debug, Default, Serialize, specta::Type)]
pub struct BatchOutcome {
    /// None if nothing was proposed.
    pub batch: Option<BatchId>,
    pub proposed: u32,
    /// The cells that had their value already, at the origin or in a waiting edit.
    pub unchanged: u32,
    pub refused: Vec<RefusedCell>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, specta::Type)]
pub struct RefusedCell {
    pub label: String,
    pub column: String,
    pub fault: String,
}

impl Batches<'_> {
    /// The newest first.
    pub fn list(self, limit: u32) -> Result<Vec<Batch>> {
        self.review.read_ledger(|ledger| ledger.batches(limit))
    }

    /// Each cell stands or fails alone. A batch that is cut off keeps what it has proposed.
    pub fn propose(self, by: &Person, title: &str, cells: &[CellProposal]) -> Result<BatchOutcome> {
        self.propose_as(by, ActionName::Propose, Some(title), cells)
    }

    /// With no `title` they are not listed as a batch.
    pub(crate) fn propose_as(
        self,
        by: &Person,
        name: ActionName,
        title: Option<&str>,
        cells: &[CellProposal],
    ) -> Result<BatchOutcome> {
        if cells.len() > MAX_CELLS {
            return Err(ReviewError::TooMuch { what: "cells in a batch", limit: MAX_CELLS });
        }
        let (action, mut outcome) =
            (self.review.proposals(by).action(name), BatchOutcome::default());
        self.review.write_in_turns(&action, cells, |change, cells| {
            for cell in cells {
                let stored = self.store(change, by, cell);
                // An automatic approval goes on under its own name.
                if change.action.name != name {
                    change.continue_as(action.clone());
                }
                match stored {
                    Ok(stored) => outcome.add(change, title, &stored)?,
                    Err(error) => outcome.refused.push(cell.refused(error.into_fault()?)),
                }
            }
            Ok(())
        })?;
        Ok(outcome)
    }

    fn store(self, change: &mut Change, by: &Person, cell: &CellProposal) -> Result<Stored> {
        let CellProposal { row: RowRef { table, key }, column, value, before, source, .. } = cell;
        let snapshot = self.review.replica.read()?;
        let editable = self.review.editable(&snapshot, table)?;
        let (record, _) = editable.find(&snapshot, change, key)?.with_edits(&editable, change)?;
        let held = record.get(column);
        if before.as_ref().is_some_and(|before| *before != held.to_string()) {
            let fault =
                format!("it has changed in the database, to “{}”", excerpt(&held.to_string()));
            return Err(ReviewError::BadArgument(fault));
        }
        // Notes that only gain lines are added to, which spares what colleagues add meanwhile.
        let is_notes =
            editable.rule_of(column).is_some_and(|known| matches!(known.rule, Rule::Notes));
        let added =
            value.as_deref().filter(|_| is_notes).and_then(|text| notes::added(held, &text.into()));
        let given = added.as_ref().map(Value::to_string).or(value.clone());
        let name = editable.profile.column(column).map_or(column, |known| &known.name);
        drop(snapshot);
        let proposal = Proposal {
            table,
            target: Target::Row(key),
            fields: &Map::from_iter([(name.clone(), given.into())]),
            sources: source.as_slice(),
            append_notes: added.is_some(),
        };
        self.review.proposals(by).store(change, &proposal)
    }
}

impl BatchOutcome {
    fn add(&mut self, change: &Change, title: Option<&str>, stored: &Stored) -> Result<()> {
        if stored.new_edits().is_empty() {
            self.unchanged += 1;
            return Ok(());
        }
        self.proposed += 1;
        let Some(title) = title else { return Ok(()) };
        let batch =
            self.batch.map_or_else(|| change.begin_batch(BatchKind::Proposed, title), Ok)?;
        self.batch = Some(batch);
        stored.new_edits().iter().try_for_each(|edit| change.add_to_batch(batch, edit.id))
    }
}

impl fmt::Display for BatchId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl CellProposal {
    pub(crate) fn refused(&self, fault: String) -> RefusedCell {
        RefusedCell { label: self.label.clone(), column: self.column.clone(), fault }
    }
}
