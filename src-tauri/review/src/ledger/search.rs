//! Finding edits by a filter, without loading their rows.

use alpha_base::sqlite::{AsJson, word_pattern};
use alpha_replica::read::Value;
use rusqlite::{ToSql, params_from_iter};

use super::Reader;
use crate::words::is_same_name;
use crate::{EditFacet, EditFilter, EditId, Result};

const IS_LISTED: &str = "IN (SELECT value FROM json_each(?))";
const GROUP: &str = "(SELECT group_name FROM origin_rows r WHERE r.id = origin_row)";
const TABLE: &str = "(SELECT table_name FROM origin_rows r WHERE r.id = origin_row)";
const TEXT: &str = "concat_ws(char(10), column_name, client, before, after,
    (SELECT concat_ws(char(10), group_name, label, title) FROM origin_rows r WHERE r.id = origin_row))";

/// The tests of a `WHERE` clause, each with its one parameter.
#[derive(Default)]
struct Condition {
    tests: Vec<String>,
    parameters: Vec<Box<dyn ToSql>>,
}

impl Reader<'_> {
    /// The newest first, and how many there are in all.
    pub(crate) fn edit_ids(
        &self,
        filter: &EditFilter,
        offset: u32,
        limit: u32,
    ) -> Result<(Vec<EditId>, u32)> {
        let Condition { tests, mut parameters } = self.condition(filter)?;
        let source = source(&tests);
        let counts = self.counts()?;
        let total =
            match counts.offered == 0 && tests.len() == usize::from(!filter.states.is_empty()) {
                true => counts.among(&filter.states),
                false => (self.0.prepare_cached(&format!("SELECT count(*) FROM {source}"))?)
                    .query_one(params_from_iter(&parameters), |row| row.get(0))?,
            };
        parameters.extend([limit, offset].map(|number| Box::new(number) as _));
        let mut ids = self.0.prepare_cached(&format!(
            "SELECT id FROM {source} ORDER BY id DESC LIMIT ? OFFSET ?"
        ))?;
        let ids = ids.query_map(params_from_iter(&parameters), |row| row.get(0))?;
        Ok((ids.collect::<Result<_, _>>()?, total))
    }

    /// The values that the matching edits have of `facet`, each with how many have it.
    pub(crate) fn tally(
        &self,
        filter: &EditFilter,
        facet: EditFacet,
    ) -> Result<Vec<(String, u32)>> {
        let value = match facet {
            EditFacet::Group => GROUP,
            EditFacet::Column => "column_name",
            EditFacet::Client => "client",
            EditFacet::State => "state",
        };
        let Condition { tests, parameters } = self.condition(filter)?;
        let mut counts = self
            .0
            .prepare(&format!("SELECT {value}, count(*) FROM {} GROUP BY 1", source(&tests)))?;
        let counts = counts.query_map(params_from_iter(&parameters), |row| {
            Ok((row.get::<_, Value>(0)?.to_string(), row.get(1)?))
        })?;
        Ok(counts.collect::<Result<_, _>>()?)
    }

    fn condition(&self, filter: &EditFilter) -> Result<Condition> {
        let EditFilter { states, table, key, group, column, client, text } = filter;
        let mut condition = Condition::default();
        if let Some((table, key)) = table.as_ref().zip(key.as_ref()) {
            let rows = self.rows_known_as(table, key)?.into_iter().filter_map(|row| row.id);
            condition.add(format!("origin_row {IS_LISTED}"), AsJson(Vec::from_iter(rows)));
        }
        if let Some(name) = group {
            let groups = self.groups()?.into_iter().filter(|known| is_same_name(known, name));
            condition.add(
                format!("origin_row IN (SELECT id FROM origin_rows WHERE group_name {IS_LISTED})"),
                AsJson(Vec::from_iter(groups)),
            );
        }
        if !states.is_empty() {
            // Without statistics SQLite would begin with the state, which most edits may share.
            let state = if condition.tests.is_empty() { "state" } else { "+state" };
            condition.add(format!("{state} {IS_LISTED}"), AsJson(states.clone()));
        }
        let exact = [(TABLE, table), ("column_name", column), ("client", client)];
        for (subject, wanted) in exact {
            if let Some(wanted) = wanted {
                condition.add(format!("{subject} = ? COLLATE NOCASE"), wanted.clone());
            }
        }
        for (operator, pattern) in text.split_whitespace().map(word_pattern) {
            condition.add(format!("{TEXT} {operator} ?"), pattern);
        }
        Ok(condition)
    }

    /// Every group that has had an edit, in order of bytes.
    pub(crate) fn groups(&self) -> Result<Vec<String>> {
        let mut groups = self.0.prepare_cached(
            "WITH RECURSIVE known(name) AS (
                 SELECT min(group_name) FROM origin_rows UNION ALL
                 SELECT (SELECT min(group_name) FROM origin_rows WHERE group_name > name)
                 FROM known WHERE name IS NOT NULL)
             SELECT name FROM known WHERE name IS NOT NULL",
        )?;
        let names = groups.query_map([], |row| Ok(row.get::<_, Value>(0)?.to_string()))?;
        Ok(names.collect::<Result<_, _>>()?)
    }
}

impl Condition {
    fn add(&mut self, test: String, parameter: impl ToSql + 'static) {
        self.tests.push(test);
        self.parameters.push(Box::new(parameter));
    }
}

fn source(tests: &[String]) -> String {
    match tests {
        [] => "edits".into(),
        tests => format!("edits WHERE {}", tests.join(" AND ")),
    }
}
