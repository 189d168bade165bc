//! A bounded number of a table's rows, whatever its size.

use alpha_base::sqlite::quote_name;
use rusqlite::Params;

use super::{Column, ReadError, Snapshot, Table, Value};

const RUNS: usize = 40;
const ROWS_IN_A_RUN: usize = 50;
const ROWS: usize = RUNS * ROWS_IN_A_RUN;
const CHARACTERS_IN_A_CELL: usize = 1000;

impl Snapshot {
    /// These columns of every row of a small table. Of a large one it takes short runs of rows,
    /// evenly spread, or its two ends if it has no rowid. Long text is cut, and a BLOB is empty.
    pub fn sample(&self, table: &Table, columns: &[&Column]) -> Result<Vec<Vec<Value>>, ReadError> {
        let cells = Vec::from_iter(columns.iter().map(|column| {
            let name = quote_name(&column.name);
            format!(
                "CASE typeof({name}) WHEN 'blob' THEN x'' \
                 WHEN 'text' THEN substr({name}, 1, {CHARACTERS_IN_A_CELL}) ELSE {name} END"
            )
        }));
        let name = quote_name(&table.name);
        let select = format!("SELECT {} FROM {name}", cells.join(", "));
        let mut rows = self.rows(&format!("{select} LIMIT {}", ROWS + 1), [])?;
        if rows.len() <= ROWS {
            return Ok(rows);
        }
        if let Some(rowid) = self.rowid_name(table)? {
            let ends = format!(
                "SELECT (SELECT min({rowid}) FROM {name}), (SELECT max({rowid}) FROM {name})"
            );
            let (first, last): (i64, i64) = self.db().query_one(&ends, [], |row| row.try_into())?;
            let step = last.abs_diff(first) / RUNS as u64;
            let run = format!(
                "{select} WHERE {rowid} BETWEEN ? AND ? ORDER BY {rowid} LIMIT {ROWS_IN_A_RUN}"
            );
            let mut spread = Vec::new();
            for start in (0..RUNS as u64).map(|at| first.saturating_add_unsigned(at * step)) {
                spread.extend(self.rows(&run, [start, start.saturating_add_unsigned(step - 1)])?);
            }
            // A few far-off rowids leave most runs empty.
            if spread.len() >= ROWS / 2 {
                return Ok(spread);
            }
        }
        if let Some(first) = table.primary_key.first() {
            let last = format!("{select} ORDER BY {} DESC LIMIT {}", quote_name(first), ROWS / 2);
            rows.truncate(ROWS / 2);
            rows.extend(self.rows(&last, [])?);
        }
        Ok(rows)
    }

    pub(super) fn rows(
        &self,
        sql: &str,
        parameters: impl Params,
    ) -> rusqlite::Result<Vec<Vec<Value>>> {
        let mut statement = self.db().prepare_cached(sql)?;
        let width = statement.column_count();
        statement.query_map(parameters, |row| (0..width).map(|at| row.get(at)).collect())?.collect()
    }

    /// A column can take any of the rowid's names for itself.
    pub(super) fn rowid_name(&self, table: &Table) -> rusqlite::Result<Option<&'static str>> {
        let sql = "SELECT wr OR type != 'table' FROM pragma_table_list(?)";
        let lacks_one: bool = self.db().query_one(sql, [&table.name], |row| row.get(0))?;
        let mut names = ["rowid", "_rowid_", "oid"].into_iter();
        Ok(names.find(|name| !lacks_one && table.find_column(name).is_none()))
    }
}
