//! The script, kept in memory so that an approval rebuilds only the steps of the rows it touched.

use std::collections::BTreeMap;

use super::file::Written;
use super::step::{Step, StepText};
use super::{ScriptFile, text_of};
use crate::edit::Row;
use crate::{EditId, Result};

#[derive(Default)]
pub(crate) struct KeptScript {
    /// By each step's place.
    steps: BTreeMap<EditId, StepText>,
    written: Option<Written>,
}

impl KeptScript {
    pub(crate) fn replace_steps_of(&mut self, rows: &[Row]) {
        for row in rows {
            for edit in &row.edits {
                self.steps.remove(&edit.id);
            }
            self.steps.extend(Step::all_in(row).iter().map(|step| (step.place(), step.text())));
        }
    }

    pub(crate) fn save(&mut self, file: &ScriptFile) -> Result<()> {
        self.written = file.update(&text_of(self.steps.values()), self.written.take())?;
        Ok(())
    }
}
