//! Questions that the ledger answers without loading rows.

use alpha_replica::read::Value;
use jiff::Timestamp;
use rusqlite::{OptionalExtension, params};

use super::Reader;
use super::load::{IS_OPEN, key_from};
use crate::edit::Edit;
use crate::table::Key;
use crate::{Decision, EditCounts, EditId, Result};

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
        let mut by_state =
            self.0.prepare_cached("SELECT nullif(state, 'offered'), edits FROM edit_counts")?;
        for row in by_state.query_map([], |row| row.try_into())? {
            let (state, count) = row?;
            match state {
                Some(state) => *counts.of_mut(state) = count,
                None => counts.offered = count,
            }
        }
        Ok(counts)
    }

    /// Those that have waited longest for a person, oldest first.
    pub(crate) fn oldest_proposals(&self, limit: u32) -> Result<Vec<EditId>> {
        let mut oldest = self
            .0
            .prepare_cached("SELECT id FROM edits WHERE state = 'proposed' AND custody != 'away' ORDER BY id LIMIT ?")?;
        Ok(oldest.query_map([limit], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// For each row of a table that has an edit which was not turned down: its key's spelling, its
    /// group, and its newest such edit. With `column`, only the landed edits of that column count.
    pub(crate) fn newest_edits(
        &self,
        table: &str,
        column: Option<&str>,
    ) -> Result<Vec<(String, String, EditId)>> {
        let mut newest = self.0.prepare_cached(&format!(
            "SELECT key_spelling, group_name, max(e.id)
             FROM origin_rows r CROSS JOIN edits e ON e.origin_row = r.id
             WHERE table_name = ?1 COLLATE NOCASE AND presence = 'present'
               AND iif(?2 IS NULL, {IS_OPEN} OR state = 'landed', state = 'landed' AND column_name = ?2 COLLATE NOCASE)
             GROUP BY r.id"
        ))?;
        let newest = newest.query_map(params![table, column], |row| {
            Ok((row.get(0)?, row.get::<_, Value>(1)?.to_string(), row.get(2)?))
        })?;
        Ok(newest.collect::<Result<_, _>>()?)
    }

    /// The edits that a later action than this one has changed.
    pub(crate) fn edits_changed_after(&self, action: i64) -> Result<Vec<EditId>> {
        let mut changed = self.0.prepare_cached(
            "SELECT edit FROM revisions INDEXED BY revisions_by_action WHERE action > ?",
        )?;
        Ok(changed.query_map([action], |row| row.get(0))?.collect::<Result<_, _>>()?)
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
