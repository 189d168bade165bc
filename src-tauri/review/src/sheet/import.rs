//! Importing a file in one step, for a caller that has no preview to choose from.

use std::path::Path;

use super::{SheetChange, SheetOptions, SheetPreview, Sheets};
use crate::{BatchOutcome, Person, Result, ReviewError};

#[derive(Debug)]
pub struct SheetImport {
    /// Its `changes` are those that are to be proposed.
    pub preview: SheetPreview,
    /// The changes that are left out, because they would undo a colleague's.
    pub clashes: Vec<SheetChange>,
}

impl Sheets<'_> {
    /// Stores nothing. Fails if the file has no column to find its rows by.
    pub fn plan_import(
        self,
        table: &str,
        file: &Path,
        options: &SheetOptions,
    ) -> Result<SheetImport> {
        let mut preview = self.preview(table, file, options)?;
        if preview.matched_by.is_empty() {
            let wanted = options.match_column.as_deref().unwrap_or("key");
            let columns = preview.columns.join(", ");
            let fault =
                format!("it has no {wanted} column; name one of these with --match: {columns}");
            return Err(ReviewError::BadImport { file: file.into(), fault });
        }
        let clashes =
            preview.changes.extract_if(.., |change| change.kind.undoes_a_colleague()).collect();
        Ok(SheetImport { preview, clashes })
    }

    /// Proposes the planned changes as one batch.
    pub fn import(self, by: &Person, plan: &SheetImport) -> Result<BatchOutcome> {
        let SheetPreview { file, changes, .. } = &plan.preview;
        let cells = Vec::from_iter(changes.iter().map(|change| change.cell.clone()));
        self.review.batches().propose(by, &format!("Imported from {file}"), &cells)
    }
}
