//! What the database holds, and how each table was declared.

use std::collections::{BTreeSet, HashMap};

use alpha_base::sqlite::quote_name;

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

    /// In order of name.
    pub fn table_and_view_names(&self) -> Result<Vec<String>, ReadError> {
        let mut names = Vec::from_iter(self.table_kinds()?.into_iter().map(|(name, _)| name));
        names.sort();
        Ok(names)
    }

    pub fn is_view(&self, name: &str) -> Result<bool, ReadError> {
        Ok(!self.table_names()?.iter().any(|table| table.eq_ignore_ascii_case(name)))
    }

    /// The tables whose rows a view shows, through any other views. `None` if it also reads a
    /// virtual table, whose name SQLite does not give.
    pub fn tables_behind(&self, view: &str) -> Result<Option<BTreeSet<String>>, ReadError> {
        let sql = format!("SELECT * FROM {}", quote_name(view));
        let mut program = self.db().prepare(&format!("EXPLAIN {sql}"))?;
        let opcodes = program.query_map([], |step| step.get::<_, String>("opcode"))?;
        if opcodes.flatten().any(|opcode| opcode == "VOpen") {
            return Ok(None);
        }
        Ok(Some(self.tables_opened_by(&sql, &self.root_pages()?)?))
    }

    /// The table of each root page, an index's too.
    pub(crate) fn root_pages(&self) -> rusqlite::Result<HashMap<i64, String>> {
        let mut roots = self.db().prepare(
            "SELECT rootpage, tbl_name FROM sqlite_schema UNION ALL SELECT 1, 'sqlite_schema'",
        )?;
        let roots = roots
            .query_map([], |row| Ok((row.get::<_, Option<i64>>(0)?.unwrap_or(0), row.get(1)?)))?;
        roots.collect()
    }

    /// Read from the statement's compiled program, which no way of writing it can hide from.
    pub(crate) fn tables_opened_by(
        &self,
        sql: &str,
        roots: &HashMap<i64, String>,
    ) -> rusqlite::Result<BTreeSet<String>> {
        let mut program = self.db().prepare(&format!("EXPLAIN {sql}"))?;
        let (mut steps, mut tables) = (program.query([])?, BTreeSet::new());
        while let Some(step) = steps.next()? {
            if matches!(step.get_ref("opcode")?.as_str()?, "OpenRead" | "ReopenIdx") {
                tables.extend(roots.get(&step.get("p2")?).cloned());
            }
        }
        Ok(tables)
    }

    /// Its `CREATE TABLE` statement.
    pub fn definition(&self, table: &Table) -> Result<String, ReadError> {
        let sql = "SELECT sql FROM sqlite_schema WHERE type = 'table' AND name = ?";
        Ok(self.db().query_one(sql, [&table.name], |row| row.get(0))?)
    }
}
