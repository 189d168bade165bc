//! What the database holds, and how each table was declared.

use super::{ReadError, Snapshot, Table};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TableKind {
    Ordinary,
    View,
    /// A module keeps it, as for a full-text index and the tables behind that.
    Virtual,
}

impl Snapshot {
    /// Every table and view but SQLite's own.
    pub fn table_kinds(&self) -> Result<Vec<(String, TableKind)>, ReadError> {
        let mut select = self.db().prepare_cached(
            r"SELECT name, type FROM pragma_table_list
              WHERE schema = 'main' AND name NOT LIKE 'sqlite\_%' ESCAPE '\'",
        )?;
        let kinds = select.query_map([], |row| {
            let kind = match &*row.get::<_, String>(1)? {
                "table" => TableKind::Ordinary,
                "view" => TableKind::View,
                _ => TableKind::Virtual,
            };
            Ok((row.get(0)?, kind))
        })?;
        Ok(kinds.collect::<Result<_, _>>()?)
    }

    /// Its `CREATE TABLE` statement.
    pub fn definition(&self, table: &Table) -> Result<String, ReadError> {
        let sql = "SELECT sql FROM sqlite_schema WHERE type = 'table' AND name = ?";
        Ok(self.db().query_one(sql, [&table.name], |row| row.get(0))?)
    }
}
