//! What a person calls a run.

use alpha_base::secrets;
use rusqlite::OptionalExtension;

use crate::ledger::RunReader;
use crate::{Lab, ResearchError, Result};

const MOST_CHARS: usize = 80;

/// An empty one is no name.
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
}

impl Lab {
    pub fn name_run(&self, id: &str, RunName(name): &RunName) -> Result<()> {
        self.write(|journal| {
            journal.run(id).get()?;
            match name.is_empty() {
                true => journal.db.execute("DELETE FROM run_names WHERE run_id = ?", [id]),
                false => journal.db.execute("REPLACE INTO run_names VALUES (?, ?)", [id, name]),
            }?;
            Ok(())
        })
    }
}

impl RunReader<'_> {
    pub(crate) fn name(self) -> Result<Option<String>> {
        let mut select = self.db.prepare_cached("SELECT name FROM run_names WHERE run_id = ?")?;
        Ok(select.query_one([self.id], |row| row.get(0)).optional()?)
    }
}
