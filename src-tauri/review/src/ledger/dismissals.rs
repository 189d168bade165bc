//! The findings about stored values that a person has set aside.

use std::collections::HashMap;

use alpha_replica::read::Value;
use rusqlite::params;

use super::{Change, Reader};
use crate::{Decision, Result};

/// What a finding is about, within its table.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct FindingPlace {
    pub key_spelling: String,
    pub column: String,
    pub code: String,
}

impl Reader<'_> {
    /// Each with the value that its cell had then.
    pub(crate) fn dismissals(
        &self,
        table: &str,
    ) -> Result<HashMap<FindingPlace, (Value, Decision)>> {
        let mut all = self.0.prepare_cached(
            "SELECT key_spelling, column_name, code, value, actor, via, at, reason
             FROM dismissals JOIN actions ON actions.id = action WHERE table_name = ?",
        )?;
        let all = all.query_map([table], |row| {
            let (key_spelling, column, code, value, by, via, at, reason) = row.try_into()?;
            Ok((
                FindingPlace { key_spelling, column, code },
                (value, Decision { by, via, at, reason }),
            ))
        })?;
        Ok(all.collect::<Result<_, _>>()?)
    }
}

impl Change<'_> {
    /// Without a `value`, it takes a dismissal back.
    pub(crate) fn set_dismissal(
        &mut self,
        table: &str,
        place: &FindingPlace,
        value: Option<&Value>,
    ) -> Result<()> {
        // Other windows notice a change by its action.
        let (action, FindingPlace { key_spelling, column, code }) = (self.store_action()?, place);
        match value {
            Some(value) => self.0.execute(
                "INSERT OR REPLACE INTO dismissals VALUES (?, ?, ?, ?, ?, ?)",
                params![table, key_spelling, column, code, value, action],
            ),
            None => self.0.execute(
                "DELETE FROM dismissals WHERE (table_name, key_spelling, column_name, code) = (?, ?, ?, ?)",
                params![table, key_spelling, column, code],
            ),
        }?;
        Ok(())
    }
}
