//! The constraints of a table that SQLite would meet in silence, or not check at all.

use alpha_base::sqlite::quote_name;
use rusqlite::{OptionalExtension, params};
use serde::{Deserialize, Serialize};

use super::{Column, ReadError, Snapshot, Table, Value};

/// The columns of a `UNIQUE` constraint, each with its collation.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct UniqueKey(pub Vec<(String, String)>);

impl UniqueKey {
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

    /// The `id` of the row that would share `key` with row `own`, if that had `value` in `column`.
    pub fn rival(
        &self,
        table: &Table,
        id: &Column,
        key: &UniqueKey,
        (own, column, value): (i64, &str, &Value),
    ) -> Result<Option<i64>, ReadError> {
        let (table, id) = (quote_name(&table.name), quote_name(&id.name));
        let clash = key.clash("own", |name| name.eq_ignore_ascii_case(column).then(|| "?2".into()));
        let sql = format!(
            "SELECT other.{id} FROM {table} AS own, {table} AS other WHERE own.{id} = ?1 AND other.{id} != ?1 AND {clash}"
        );
        Ok(self
            .db()
            .prepare_cached(&sql)?
            .query_row(params![own, value], |row| row.get(0))
            .optional()?)
    }

    /// The table that a foreign key on this column alone points to, if that lacks `value`.
    pub fn parent_without(
        &self,
        table: &Table,
        column: &Column,
        value: &Value,
    ) -> Result<Option<String>, ReadError> {
        let mut references = self.db().prepare_cached(
            r#"SELECT "table", "to" FROM pragma_foreign_key_list(?1)
               GROUP BY id HAVING count(*) = 1 AND "from" = ?2 COLLATE NOCASE"#,
        )?;
        for reference in references.query_map([&table.name, &column.name], |row| {
            <(String, Option<String>)>::try_from(row)
        })? {
            let (name, to) = reference?;
            let parent = match self.table(&name) {
                Err(ReadError::UnknownTable { .. }) => return Ok(Some(name)),
                parent => parent?,
            };
            let Some(to) =
                to.as_ref().or(parent.primary_key.first()).and_then(|to| parent.find_column(to))
            else {
                continue;
            };
            let sql = format!(
                "SELECT 1 FROM {} WHERE {} = ?",
                quote_name(&parent.name),
                quote_name(&to.name)
            );
            if !self.db().prepare(&sql)?.exists([value])? {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }
}
