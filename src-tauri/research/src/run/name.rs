//! What a person calls a run.

use alpha_base::secrets;

use crate::ledger::Journal;
use crate::{ResearchError, Result, RunId};

const MOST_CHARS: usize = 80;

/// An empty one is no name.
#[derive(Default)]
pub struct RunName(String);

impl RunName {
    pub fn new(typed: &str) -> Result<Self> {
        let name = secrets::redact(typed.trim());
        if name.chars().count() > MOST_CHARS || name.contains(char::is_control) {
            let fault = format!("it must be one line of at most {MOST_CHARS} characters");
            return Err(ResearchError::bad("The run's name", fault));
        }
        Ok(Self(name.into()))
    }

    pub(super) fn store(&self, journal: &Journal, run: &RunId) -> Result<()> {
        match self.0.is_empty() {
            true => journal.db.execute("DELETE FROM run_names WHERE run_id = ?", [run]),
            false => journal.db.execute("REPLACE INTO run_names VALUES (?, ?)", (run, &self.0)),
        }?;
        Ok(())
    }
}
