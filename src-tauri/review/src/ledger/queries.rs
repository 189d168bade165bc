//! Questions that the ledger answers without loading rows.

use alpha_base::sqlite::AsJson;
use alpha_replica::read::Value;
use jiff::Timestamp;
use rusqlite::{OptionalExtension, ToSql, params};

use super::Reader;
use super::load::{IS_OPEN, key_from};
use crate::edit::Edit;
use crate::table::Key;
use crate::{Decision, EditCounts, EditId, Result, State};

/// Which edits to count or list. `None` and an empty `states` stand for all.
#[derive(Debug, Default)]
pub(crate) struct Among<'a> {
    pub states: &'a [State],
    pub table: Option<&'a str>,
    /// The ledger's numbers for them.
    pub rows: Option<Vec<i64>>,
    pub groups: Option<Vec<String>>,
}

/// An open edit that proposes a certain value.
pub(crate) struct Claim {
    pub row: i64,
    pub key: Key,
    pub label: String,
    pub column: String,
}

impl Reader<'_> {
    pub(crate) fn counts(&self) -> Result<EditCounts> {
        let mut counts = EditCounts::default();
        let mut by_state = self.0.prepare_cached("SELECT state, edits FROM edit_counts")?;
        for row in by_state.query_map([], |row| row.try_into())? {
            let (state, count) = row?;
            *counts.of_mut(state) = count;
        }
        Ok(counts)
    }

    /// The newest first, and how many there are in all.
    pub(crate) fn edit_ids(
        &self,
        among: &Among,
        offset: u32,
        limit: u32,
    ) -> Result<(Vec<EditId>, u32)> {
        let states = (!among.states.is_empty()).then_some(AsJson(among.states));
        let (rows, groups) = (among.rows.as_ref().map(AsJson), among.groups.as_ref().map(AsJson));
        // Without statistics SQLite would begin with the state, which most edits may share.
        let state = if rows.is_some() || groups.is_some() { "+state" } else { "state" };
        let list = "IN (SELECT value FROM json_each(?))";
        let of_rows = |test| format!("origin_row IN (SELECT id FROM origin_rows WHERE {test})");
        let tests: [(String, Option<&dyn ToSql>); 4] = [
            (format!("{state} {list}"), states.as_ref().map(|given| given as _)),
            (format!("origin_row {list}"), rows.as_ref().map(|given| given as _)),
            (of_rows(format!("group_name {list}")), groups.as_ref().map(|given| given as _)),
            (
                "(SELECT table_name FROM origin_rows r WHERE r.id = origin_row) = ? COLLATE NOCASE"
                    .into(),
                among.table.as_ref().map(|given| given as _),
            ),
        ];
        let (tests, mut given): (Vec<_>, Vec<_>) =
            tests.into_iter().filter_map(|(test, given)| Some((test, given?))).unzip();
        let source = format!("edits WHERE {}", [vec!["1".into()], tests].concat().join(" AND "));
        let total = match among {
            Among { states, table: None, rows: None, groups: None } => self.counts()?.among(states),
            _ => (self.0.prepare_cached(&format!("SELECT count(*) FROM {source}"))?)
                .query_one(&*given, |row| row.get(0))?,
        };
        given.extend([&limit as &dyn ToSql, &offset]);
        let mut ids = self.0.prepare_cached(&format!(
            "SELECT id FROM {source} ORDER BY id DESC LIMIT ? OFFSET ?"
        ))?;
        Ok((ids.query_map(&*given, |row| row.get(0))?.collect::<Result<_, _>>()?, total))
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

    /// How many edits of a row or a group await a person, and how many after `since` stand rejected.
    pub(crate) fn unaccepted(
        &self,
        row: Option<i64>,
        group: Option<&str>,
        since: Option<EditId>,
    ) -> Result<(u32, u32)> {
        let source = match row {
            Some(_) => {
                "origin_rows r CROSS JOIN edits e ON e.origin_row = r.id WHERE r.id = ?1 AND +state"
            }
            None => {
                "edits e CROSS JOIN origin_rows r ON r.id = e.origin_row WHERE group_name = ?2 AND state"
            }
        };
        let mut counts = self.0.prepare_cached(&format!(
            "SELECT count(*) FILTER (WHERE state != 'rejected'),
                    count(*) FILTER (WHERE state = 'rejected' AND e.id > coalesce(?3, 0) AND NOT EXISTS (
                        SELECT 1 FROM edits later WHERE later.origin_row = e.origin_row
                        AND later.column_name = e.column_name AND later.id > e.id))
             FROM {source} IN ('proposed', 'conflict', 'rejected')"
        ))?;
        Ok(counts.query_one(params![row, group, since], |row| row.try_into())?)
    }

    /// The open edits that propose `value` in this table, for rows that are not gone.
    pub(crate) fn claims(&self, table: &str, value: &Value) -> Result<Vec<Claim>> {
        let mut claims = self.0.prepare_cached(&format!(
            "SELECT r.id, key_columns, key_values, label, column_name
             FROM edits e INDEXED BY edits_by_value CROSS JOIN origin_rows r ON r.id = e.origin_row
             WHERE substr(after, 1, 32) = substr(?1, 1, 32) AND after = ?1 AND {IS_OPEN}
               AND table_name = ?2 COLLATE NOCASE AND presence != 'gone'
             ORDER BY r.id LIMIT 20"
        ))?;
        let claim = |row: &rusqlite::Row| {
            let (key, label) = (key_from(row, 1)?, row.get::<_, Value>(3)?.to_string());
            Ok(Claim { row: row.get(0)?, key, label, column: row.get(4)? })
        };
        Ok(claims.query_map(params![value, table], claim)?.collect::<Result<_, _>>()?)
    }

    /// The last time that an edit was approved, rejected or discarded.
    pub(crate) fn decision(&self, edit: EditId) -> Result<Option<Decision>> {
        let mut latest = self.0.prepare_cached(
            "SELECT actor, via, at, reason FROM revisions JOIN actions ON actions.id = action
             WHERE edit = ? AND state IN ('approved', 'rejected', 'discarded')
               AND state IS NOT previous_state
             ORDER BY revision DESC LIMIT 1",
        )?;
        let found = latest.query_one([edit], |row| row.try_into()).optional()?;
        Ok(found.map(|(by, via, at, reason)| Decision { by, via, at, reason }))
    }

    /// Whether `review list` has shown this revision of an edit as a conflict.
    pub(crate) fn was_listed(&self, edit: &Edit) -> Result<bool> {
        let mut listed = self
            .0
            .prepare_cached("SELECT 1 FROM listed_conflicts WHERE edit = ? AND revision = ?")?;
        Ok(listed.exists(params![edit.id, edit.revision])?)
    }

    /// The published values that the origin has lost, and that no person has decided on.
    pub(crate) fn lost_edits(&self) -> Result<Vec<EditId>> {
        let mut lost = self.0.prepare_cached(
            "SELECT id FROM edits INDEXED BY lost_edits WHERE attention = 'undone_at_origin'",
        )?;
        Ok(lost.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// When the edit that has waited longest for the origin was approved.
    pub(crate) fn oldest_approval(&self) -> Result<Option<Timestamp>> {
        let mut oldest = self.0.prepare_cached(
            "SELECT (SELECT at FROM actions WHERE id = (SELECT min(approval) FROM (
                 SELECT max(action) AS approval FROM edits e JOIN revisions v ON v.edit = e.id
                 WHERE e.state = 'approved' AND v.state IS NOT v.previous_state GROUP BY e.id)))",
        )?;
        Ok(oldest.query_one([], |row| row.get(0))?)
    }

    /// A number that grows whenever any process changes an edit.
    pub(crate) fn last_action(&self) -> Result<i64> {
        Ok(self
            .0
            .prepare_cached("SELECT coalesce(max(id), 0) FROM actions")?
            .query_one([], |row| row.get(0))?)
    }
}
