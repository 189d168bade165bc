//! Spreadsheets: a table goes out as a file, and a file's changed cells come back as proposals.

mod cell;
mod export;
mod file;
mod header;
mod import;
mod matching;
mod number;
mod paste;
mod preview;
mod reading;

use serde::{Deserialize, Serialize};

pub use self::export::SheetExported;
pub use self::import::SheetImport;
use crate::{CellProposal, DateOrder, Review};

/// For an export and for an import alike.
const MAX_ROWS: usize = 100_000;

#[derive(Clone, Copy)]
pub struct Sheets<'a> {
    pub(crate) review: &'a Review,
}

#[derive(Debug, Clone, Default, Deserialize, specta::Type)]
pub struct SheetOptions {
    /// The column by which the file's rows are found. By default that is the key.
    pub match_column: Option<String>,
    pub empty_cells_clear: bool,
    /// For dates that do not show it themselves.
    pub date_order: Option<DateOrder>,
}

/// What importing a file would do. Nothing has been stored.
#[derive(Debug, Default, Serialize, specta::Type)]
pub struct SheetPreview {
    /// The file's name.
    pub file: String,
    /// The table's columns that the file has.
    pub columns: Vec<String>,
    /// The file's headings that are not columns of the table, or not ones that can be edited.
    pub ignored_columns: Vec<String>,
    /// Empty if the file lacks the key, and no other column was chosen. Nothing else is known then.
    pub matched_by: Vec<String>,
    /// It has just the columns of an export from this computer.
    pub is_export: bool,
    pub matched_rows: u32,
    pub changes: Vec<SheetChange>,
    /// The cells that have their value already, at the origin or in a waiting edit.
    pub unchanged: u32,
    pub unmatched: Vec<LineFault>,
    pub ambiguous: Vec<LineFault>,
    pub refused: Vec<LineFault>,
    /// Some of the refused values would be read if a person gave the order of day and month.
    pub needs_date_order: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
pub struct SheetChange {
    /// The row's number, as a spreadsheet shows it.
    pub line: u32,
    #[serde(flatten)]
    pub cell: CellProposal,
    pub kind: ChangeKind,
    /// Whether a preview starts with it ticked.
    pub is_ticked: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum ChangeKind {
    Fills,
    Overwrites,
    Clears,
    /// The file has the value that was exported, and a colleague has changed it since.
    PutsBack,
    /// Both the file and a colleague have changed it since the export.
    Contested,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, specta::Type)]
pub struct LineFault {
    pub line: u32,
    /// What the file calls the row.
    pub label: String,
    pub column: Option<String>,
    pub fault: String,
}

impl ChangeKind {
    pub fn undoes_a_colleague(self) -> bool {
        matches!(self, Self::PutsBack | Self::Contested)
    }
}
