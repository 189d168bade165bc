//! Proposing, for empty cells, the values that a row's own documents give.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Dossier;
use crate::profile::ColumnProfile;
use crate::table::Editable;
use crate::{Documents, Person, Result, RowRef};

#[derive(Debug, Clone, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum FillScope {
    Row(RowRef),
    Group { table: String, name: String },
}

/// What a row's documents give for one column.
pub(crate) struct GivenValue {
    pub column: String,
    pub value: String,
    pub source: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, specta::Type)]
pub struct Filled {
    /// The new proposals, and the rows that have one.
    pub edits: u32,
    pub rows: u32,
    /// The rows that have no document.
    pub without_documents: u32,
    /// The documents of which some or all could not be read.
    pub unreadable: u32,
}

impl Documents<'_> {
    /// Proposes in this person's name. It waits for the documents to be read.
    pub fn fill_empty_cells(self, by: &Person, scope: FillScope) -> Result<Filled> {
        let rows = match scope {
            FillScope::Row(row) => vec![self.of(&row)?],
            FillScope::Group { table, name } => self.of_group(&table, Some(&name))?,
        };
        // A snapshot is not held while documents are read, since it would hold up a sync.
        let dossiers = Vec::from_iter(
            rows.iter().map(|row| Dossier::of(self.review, &row.editable, &row.key, &row.record)),
        );
        let mut filled = Filled::default();
        for (row, dossier) in rows.iter().zip(dossiers) {
            dossier.wait_for_reading(Duration::MAX);
            let mut unreadable = dossier.unreadable();
            unreadable.dedup_by(|a, b| a.file == b.file);
            filled.unreadable += unreadable.len() as u32;
            if dossier.entries().is_empty() {
                filled.without_documents += u32::from(unreadable.is_empty());
                continue;
            }
            let given = self.given_values(&row.editable, &dossier)?;
            let edits = self.review.proposals(by).fill_empty_cells(&row.reference(), &given)?;
            filled.edits += edits;
            filled.rows += u32::from(edits > 0);
        }
        Ok(filled)
    }

    fn given_values(self, editable: &Editable, dossier: &Dossier) -> Result<Vec<GivenValue>> {
        let snapshot = self.review.replica.read()?;
        let given = |column: &ColumnProfile| {
            let given = dossier.sole_value(&snapshot, column)?;
            let belongs = editable.profile.takes(column, &given.value);
            let source = given.sighting.reference();
            belongs.then(|| GivenValue { column: column.name.clone(), value: given.value, source })
        };
        Ok(editable.profile.columns.iter().filter_map(given).collect())
    }
}
