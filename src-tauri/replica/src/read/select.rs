//! Counting and reading a table's rows.

use alpha_base::sqlite::{push_quoted, quote_name};
use rusqlite::params_from_iter;

use super::{Column, Filter, ReadError, Snapshot, Table, Value};

impl Snapshot {
    pub fn count(&self, table: &Table, filter: &Filter) -> Result<u64, ReadError> {
        let count = |hint: &str| {
            let mut statement = self
                .db()
                .prepare_cached(&format!("SELECT count(*) FROM {}{hint}", filter.source(table)))?;
            statement.query_one(params_from_iter(&filter.parameters), |row| row.get(0))
        };
        // SQLite counts a whole table by its smallest index, even one whose collation it lacks.
        let count = count("").or_else(|error| {
            if filter.condition.is_none() { count(" NOT INDEXED") } else { Err(error) }
        });
        Ok(count.map(i64::unsigned_abs)?)
    }

    /// Lends `consume` the matching rows' `columns`, in the order of the primary key, after
    /// skipping `offset` rows. Only the rows that it takes are read.
    pub fn scan<T, E: From<ReadError>>(
        &self,
        table: &Table,
        columns: &[&Column],
        filter: &Filter,
        offset: u64,
        consume: impl FnOnce(&mut dyn Iterator<Item = Result<Vec<Value>, ReadError>>) -> Result<T, E>,
    ) -> Result<T, E> {
        let list = names(columns.iter().map(|column| &column.name));
        let mut sql = format!("SELECT {list} FROM {}", filter.source(table));
        if !table.primary_key.is_empty() {
            sql += &format!(" ORDER BY {}", names(&table.primary_key));
        }
        sql += &format!(" LIMIT -1 OFFSET {offset}");
        let mut statement = self.db().prepare_cached(&sql).map_err(ReadError::from)?;
        let rows =
            statement.query(params_from_iter(&filter.parameters)).map_err(ReadError::from)?;
        consume(&mut rows.and_then(|row| (0..columns.len()).map(|at| Ok(row.get(at)?)).collect()))
    }

    /// A column's different values, sorted as bytes.
    pub fn distinct(&self, table: &Table, column: &Column) -> Result<Vec<Value>, ReadError> {
        let (table, column) = (quote_name(&table.name), quote_name(&column.name));
        let sql = format!("SELECT DISTINCT {column} COLLATE BINARY FROM {table} ORDER BY 1");
        Ok(self.db().prepare(&sql)?.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }
}

fn names<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let mut list = String::new();
    for name in names {
        list += if list.is_empty() { "" } else { ", " };
        push_quoted(&mut list, name);
    }
    list
}
