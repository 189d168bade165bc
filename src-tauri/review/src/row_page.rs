//! One row, with its values, its edits and its documents.

use std::path::PathBuf;

use alpha_replica::read::{Column, Value};
use serde::Serialize;

use crate::tables::listed;
use crate::{DocumentView, EditFilter, EditView, Names, Result, RowRef, State, Tables, ValueRule};

const MAX_EDITS: u32 = 200;

#[derive(Debug, Serialize, specta::Type)]
pub struct RowPage {
    pub row: RowRef,
    #[serde(flatten)]
    pub names: Names,
    pub noun: String,
    /// How far a new row has come. The origin does not have it yet, and its cells are the proposed ones.
    pub new_row: Option<State>,
    pub cells: Vec<Cell>,
    /// The newest first.
    pub edits: Vec<EditView>,
    pub has_older_edits: bool,
    pub folder: PathBuf,
    pub documents: Vec<DocumentView>,
}

/// A value as the origin has it.
#[derive(Debug, Serialize, specta::Type)]
pub struct Cell {
    pub column: String,
    pub value: Value,
    /// None if the cell cannot be edited.
    pub rule: Option<ValueRule>,
    /// Its latest edit that is open.
    pub waiting: Option<WaitingValue>,
}

#[derive(Debug, PartialEq, Serialize, specta::Type)]
pub struct WaitingValue {
    pub state: State,
    pub value: Value,
}

impl Tables<'_> {
    pub fn row_page(self, row: &RowRef) -> Result<RowPage> {
        let found = self.review.documents().of(row)?;
        let row = found.reference();
        let (edits, has_older_edits) = self.edits_of(&row, &[])?;
        let open = match has_older_edits {
            true => self.edits_of(&row, &[State::Proposed, State::Approved, State::Conflict])?.0,
            false => edits.iter().filter(|edit| edit.state.is_open()).cloned().collect(),
        };
        // A row that has no open cell was added once, and the origin has lost it.
        let new_row = found.editable.is_new(&found.key, &found.record).then(|| {
            open.iter().find(|edit| edit.new_row.is_some()).map_or(State::Landed, |edit| edit.state)
        });

        let settable = found.editable.settable_columns();
        let cell = |column: &Column| {
            let profile = listed(&settable, column);
            let edit = open.iter().find(|edit| edit.column.eq_ignore_ascii_case(&column.name));
            Cell {
                column: profile.map_or(&column.name, |profile| &profile.name).clone(),
                value: found.record.get(&column.name).clone(),
                rule: profile.filter(|profile| !profile.new_only).map(ValueRule::of),
                waiting: edit
                    .filter(|edit| edit.new_row.is_none())
                    .map(|edit| WaitingValue { state: edit.state, value: edit.after.clone() }),
            }
        };
        Ok(RowPage {
            row,
            noun: found.editable.profile.noun.clone(),
            new_row,
            cells: found.editable.table.columns.iter().map(cell).collect(),
            edits,
            has_older_edits,
            documents: self.review.documents().views(&found.folder)?,
            folder: found.folder.path().into(),
            names: found.names.clone(),
        })
    }

    /// The newest, and whether there are more. Those of an earlier row under this key are left out.
    fn edits_of(self, row: &RowRef, states: &[State]) -> Result<(Vec<EditView>, bool)> {
        let filter = EditFilter {
            states: states.into(),
            table: Some(row.table.clone()),
            key: Some(row.key.clone()),
            ..EditFilter::default()
        };
        let mut page = self.review.edits().page(&filter, 0, MAX_EDITS)?;
        page.edits.retain(|edit| edit.row_present);
        Ok((page.edits, page.total > MAX_EDITS))
    }
}
