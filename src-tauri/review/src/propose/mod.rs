//! Values become edits that await a person. An assistant's and a person's pass the same rules.

mod auto_approval;
mod corrections;
mod from_documents;
mod outcome;
mod proposal;

use alpha_base::settings::ReviewMode;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

pub use self::outcome::{BeforeAfter, NewEdit, Proposed};
pub(crate) use self::proposal::{Context, Proposal, Stored, Target, checked_sources};
use crate::ledger::{Action, ActionName, Change};
use crate::words::excerpt;
use crate::{EditView, Person, Result, Review, RowKey, RowRef, Via};

pub struct Proposals<'a> {
    pub(crate) review: &'a Review,
    pub(crate) by: Proposer<'a>,
}

#[derive(Debug, Clone, Copy)]
pub enum Proposer<'a> {
    /// With its client's name for itself.
    Assistant(&'a str),
    Person(&'a Person),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RowUpdate {
    pub table: String,
    pub key: RowKey,
    pub fields: Map<String, Json>,
    pub sources: Vec<String>,
    pub append_notes: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct NewRow {
    pub table: String,
    pub fields: Map<String, Json>,
    pub sources: Vec<String>,
}

#[derive(Debug, Clone, Deserialize, specta::Type)]
pub struct CellChange {
    pub row: RowRef,
    pub column: String,
    /// Null clears the cell. Notes are added to.
    pub value: Option<String>,
    pub source: Option<String>,
}

impl<'a> From<&'a Person> for Proposer<'a> {
    fn from(person: &'a Person) -> Self {
        Self::Person(person)
    }
}

impl Proposals<'_> {
    /// Stores every field as an edit, or none if any is bad.
    pub fn update_row(&self, update: &RowUpdate) -> Result<Proposed> {
        let &RowUpdate { ref table, ref key, ref fields, ref sources, append_notes } = update;
        let proposal = Proposal { table, target: Target::Row(key), fields, sources, append_notes };
        self.outcome_of(self.write(ActionName::Propose, |change| self.store(change, &proposal))?)
    }

    /// Proposing a row again changes the proposal that is waiting.
    pub fn add_row(&self, row: &NewRow) -> Result<Proposed> {
        let NewRow { table, fields, sources } = row;
        let proposal =
            Proposal { table, target: Target::NewRow, fields, sources, append_notes: true };
        self.outcome_of(self.write(ActionName::Propose, |change| self.store(change, &proposal))?)
    }

    /// Returns the edits that it made, withdrew or gave a source: none if nothing has changed.
    pub fn set_cell(&self, cell: CellChange) -> Result<Vec<EditView>> {
        let CellChange { row, column, value, source } = cell;
        let proposal = Proposal {
            table: &row.table,
            target: Target::Row(&row.key),
            fields: &Map::from_iter([(column, value.into())]),
            sources: source.as_slice(),
            append_notes: true,
        };
        let Stored { earlier, row, .. } =
            self.write(ActionName::Propose, |change| self.store(change, &proposal))?;
        let touched = row.edits.iter().filter(|&edit| earlier.find(edit.id) != Some(edit));
        self.review.edits().with_ids(&Vec::from_iter(touched.map(|edit| edit.id)))
    }

    pub(crate) fn store(&self, change: &mut Change, proposal: &Proposal) -> Result<Stored> {
        let mut stored = proposal.store(self.review, change)?;
        if self.review.settings.review == ReviewMode::Auto
            && self.review.script_file().refuse_if_foreign().is_ok()
        {
            let gate = self.review.team().gate(change)?;
            auto_approval::approve(change, &mut stored, gate)?;
        }
        Ok(stored)
    }

    fn write<T>(&self, name: ActionName, work: impl FnOnce(&mut Change) -> Result<T>) -> Result<T> {
        self.review.with_ledger(|ledger| ledger.write(self.action(name), work))
    }

    pub(crate) fn action(&self, name: ActionName) -> Action {
        match self.by {
            Proposer::Assistant(client) => Action::new(name, &excerpt(client), Via::Mcp),
            Proposer::Person(person) => Action::by(person, name),
        }
    }
}
