//! What each exported spreadsheet held, so that an import can tell a person's change from an old value.

use alpha_base::sqlite::AsJson;
use rusqlite::params;

use super::{Change, Reader};
use crate::Result;

/// The columns that a table was exported with.
pub(crate) struct Layout {
    pub id: i64,
    pub columns: Vec<String>,
}

impl Reader<'_> {
    pub(crate) fn export_layouts(&self, table: &str) -> Result<Vec<Layout>> {
        let mut layouts =
            self.0.prepare_cached("SELECT id, columns FROM export_layouts WHERE table_name = ?")?;
        let layouts = layouts.query_map([table], |row| {
            Ok(Layout { id: row.get(0)?, columns: row.get::<_, AsJson<_>>(1)?.0 })
        })?;
        Ok(layouts.collect::<Result<_, _>>()?)
    }

    /// Each state in which this row was exported: a hash for each of the layout's columns.
    pub(crate) fn exported_states(
        &self,
        layout: &Layout,
        key_spelling: &str,
    ) -> Result<Vec<Vec<u64>>> {
        let mut states = self.0.prepare_cached(
            "SELECT hashes FROM exported_rows WHERE layout = ? AND key_spelling = ?",
        )?;
        let states = states.query_map(params![layout.id, key_spelling], |row| {
            let (hashes, _) = row.get_ref(0)?.as_blob()?.as_chunks();
            Ok(hashes.iter().copied().map(u64::from_le_bytes).collect())
        })?;
        Ok(states.collect::<Result<_, _>>()?)
    }
}

impl Change<'_> {
    pub(crate) fn note_layout(&self, table: &str, columns: &[&str]) -> Result<i64> {
        let upsert = "INSERT INTO export_layouts (table_name, columns) VALUES (?, ?)
                      ON CONFLICT DO UPDATE SET id = id RETURNING id";
        Ok(self.0.query_one(upsert, params![table, AsJson(columns)], |row| row.get(0))?)
    }

    pub(crate) fn note_exported(
        &self,
        layout: i64,
        key_spelling: &str,
        hashes: impl Iterator<Item = u64>,
    ) -> Result<()> {
        let hashes = Vec::from_iter(hashes.flat_map(u64::to_le_bytes));
        let mut insert =
            self.0.prepare_cached("INSERT OR IGNORE INTO exported_rows VALUES (?, ?, ?)")?;
        insert.execute(params![layout, key_spelling, hashes])?;
        Ok(())
    }
}
