//! The constraints of a table that SQLite would meet in silence, or not check at all.

use alpha_base::sqlite::quote_name;
use rusqlite::OptionalExtension;
use serde::{Deserialize, Serialize};

use super::{Column, Filter, ReadError, Snapshot, Table, Value};

/// The columns of a `UNIQUE` constraint, each with its collation.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct UniqueKey(pub Vec<(String, String)>);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ForeignKey {
    pub table: String,
    /// `None` for that table's primary key.
    pub column: Option<String>,
}

impl UniqueKey {
    /// The rows that have this key, where `value_of` gives the value of each of its columns.
    pub fn holders(&self, value_of: impl Fn(&str) -> Value) -> Filter {
        Filter::all_of(self.0.iter().map(|(name, collation)| {
            let test = format!("{} COLLATE {} = ?", quote_name(name), quote_name(collation));
            Filter::of(test, [value_of(name)])
        }))
    }

    pub fn has(&self, column: &str) -> bool {
        self.0.iter().any(|(name, _)| name.eq_ignore_ascii_case(column))
    }

    /// A test that the row `other` has this key of the row `own`, with the SQL that `changed` gives
    /// in place of some of its columns.
    pub fn clash(&self, own: &str, changed: impl Fn(&str) -> Option<String>) -> String {
        let part = |(name, collation): &(String, String)| {
            let (column, collation) = (quote_name(name), quote_name(collation));
            let value = changed(name).unwrap_or_else(|| format!("{own}.{column}"));
            format!("other.{column} COLLATE {collation} = {value}")
        };
        Vec::from_iter(self.0.iter().map(part)).join(" AND ")
    }
}

impl Snapshot {
    /// The keys of a table that has `ON CONFLICT REPLACE`, where a write can delete another row.
    pub fn replacing_keys(&self, table: &Table) -> Result<Vec<UniqueKey>, ReadError> {
        // No pragma gives a constraint's conflict clause.
        let mut parts = self.db().prepare_cached(
            "SELECT list.name, part.name, part.coll
             FROM sqlite_schema, pragma_index_list(?1) AS list, pragma_index_xinfo(list.name) AS part
             WHERE sqlite_schema.type = 'table' AND sqlite_schema.name = ?1
               AND sql LIKE '%CONFLICT%REPLACE%' AND list.origin != 'c' AND part.key
             ORDER BY list.name, part.seqno",
        )?;
        let parts =
            parts.query_map([&table.name], |row| <(String, String, String)>::try_from(row))?;
        let parts = parts.collect::<Result<Vec<_>, _>>()?;
        let key = |parts: &[(String, String, String)]| {
            UniqueKey(
                parts
                    .iter()
                    .map(|(_, column, collation)| (column.clone(), collation.clone()))
                    .collect(),
            )
        };
        Ok(parts.chunk_by(|a, b| a.0 == b.0).map(key).collect())
    }

    /// The columns of each unique index but the primary key's, the shortest first. One that covers
    /// only some rows, or an expression, is left out.
    pub fn unique_columns(&self, table: &Table) -> Result<Vec<Vec<String>>, ReadError> {
        let mut parts = self.db().prepare_cached(
            r#"SELECT list.name, part.name
               FROM pragma_index_list(?1) AS list, pragma_index_info(list.name) AS part
               WHERE list."unique" AND NOT list.partial AND list.origin != 'pk'
               ORDER BY list.name, part.seqno"#,
        )?;
        let parts =
            parts.query_map([&table.name], |row| <(String, Option<String>)>::try_from(row))?;
        let parts = parts.collect::<Result<Vec<_>, _>>()?;
        let indexes = parts.chunk_by(|a, b| a.0 == b.0);
        let mut unique: Vec<Vec<_>> = indexes
            .filter_map(|parts| parts.iter().map(|(_, column)| column.clone()).collect())
            .collect();
        unique.sort_by_key(Vec::len);
        Ok(unique)
    }

    /// Whether every row has values in these columns, and no two rows the same. It reads every row.
    pub fn tells_rows_apart(&self, table: &Table, columns: &[&Column]) -> Result<bool, ReadError> {
        let names = Vec::from_iter(columns.iter().map(|column| quote_name(&column.name)));
        let sql = format!(
            "SELECT 1 FROM {} GROUP BY {} HAVING count(*) > 1 OR {} IS NULL",
            quote_name(&table.name),
            names.join(", "),
            names.join(" IS NULL OR ")
        );
        Ok(!self.db().prepare(&sql)?.exists([])?)
    }

    /// The foreign key that this column has by itself, if it has one.
    pub fn foreign_key(
        &self,
        table: &Table,
        column: &Column,
    ) -> Result<Option<ForeignKey>, ReadError> {
        let mut references = self.db().prepare_cached(
            r#"SELECT "table", "to" FROM pragma_foreign_key_list(?1)
               GROUP BY id HAVING count(*) = 1 AND "from" = ?2 COLLATE NOCASE"#,
        )?;
        let found = references.query_row([&table.name, &column.name], |row| row.try_into());
        Ok(found.optional()?.map(|(table, column)| ForeignKey { table, column }))
    }
}
