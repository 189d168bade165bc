//! Storing what happened to a row, together with who caused it.

use alpha_base::sqlite::AsJson;
use alpha_replica::read::Exact;
use rusqlite::{Connection, params};

use super::{Action, Reader, audit};
use crate::edit::{Edit, Row};
use crate::{BatchId, EditId, Result, State};

/// The ledger inside a write transaction.
pub(crate) struct Change<'a> {
    reader: Reader<'a>,
    pub action: Action,
    /// The action is stored with the first change, so one that changes nothing leaves no trace.
    action_id: Option<i64>,
    /// The batch of the edits that leave for the origin in this transaction.
    pub(super) published: Option<BatchId>,
}

impl<'a> Change<'a> {
    pub(super) fn new(db: &'a Connection, action: Action) -> Self {
        Self { reader: Reader(db), action, action_id: None, published: None }
    }

    /// Lets `work` change the row, and stores the difference. Edits that moved get a new revision.
    pub(crate) fn update<T>(
        &mut self,
        row: &mut Row,
        work: impl FnOnce(&mut Row) -> T,
    ) -> Result<T> {
        self.try_update(row, |row| Ok(work(row)))
    }

    pub(crate) fn try_update<T>(
        &mut self,
        row: &mut Row,
        work: impl FnOnce(&mut Row) -> Result<T>,
    ) -> Result<T> {
        let earlier = row.clone();
        let outcome = work(row)?;
        if *row != earlier && !row.edits.is_empty() {
            self.store(row, &earlier)?;
        }
        Ok(outcome)
    }

    /// Like [`Self::update`], for work that makes the edits of `other` the row's own.
    pub(crate) fn absorb(
        &mut self,
        row: &mut Row,
        other: Option<Row>,
        work: impl FnOnce(&mut Row, Option<Row>),
    ) -> Result<()> {
        let mut earlier = row.clone();
        if let Some(other) = &other {
            self.0.execute(
                "UPDATE edits SET origin_row = ? WHERE origin_row = ?",
                [row.id, other.id],
            )?;
            self.0.execute("DELETE FROM origin_rows WHERE id = ?", [other.id])?;
            earlier.edits.extend(other.edits.iter().cloned());
            earlier.edits.sort_by_key(|edit| edit.id);
        }
        work(row, other);
        self.store(row, &earlier)
    }

    pub(crate) fn note_listed(&self, edit: EditId, revision: u32) -> Result<()> {
        self.0
            .prepare_cached("INSERT OR REPLACE INTO listed_conflicts VALUES (?, ?)")?
            .execute(params![edit, revision])?;
        Ok(())
    }

    /// Puts the rest of this transaction down to another action.
    pub(crate) fn continue_as(&mut self, action: Action) {
        (self.action, self.action_id) = (action, None);
    }

    /// Keeps what `work` does only if it names no fault.
    pub(crate) fn attempt<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<Result<T, String>>,
    ) -> Result<Result<T, String>> {
        self.in_savepoint(work, Result::is_ok)
    }

    /// Keeps nothing of what `work` does.
    pub(crate) fn try_out<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.in_savepoint(work, |_| false)
    }

    fn in_savepoint<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T>,
        is_kept: impl FnOnce(&T) -> bool,
    ) -> Result<T> {
        let earlier = (self.action.clone(), self.action_id, self.published);
        self.0.execute_batch("SAVEPOINT attempt")?;
        let outcome = work(self)?;
        if !is_kept(&outcome) {
            self.0.execute_batch("ROLLBACK TO attempt")?;
            (self.action, self.action_id, self.published) = earlier;
        }
        self.0.execute_batch("RELEASE attempt")?;
        Ok(outcome)
    }

    /// The number for a new edit, valid until the next `update`.
    pub(crate) fn next_id(&self) -> Result<EditId> {
        let mut next = self.0.prepare_cached("SELECT coalesce(max(id), 0) + 1 FROM edits")?;
        Ok(next.query_one([], |row| row.get(0))?)
    }

    /// Returns whether that is a change.
    pub(crate) fn set_unreconciled(&self, unreconciled: bool) -> Result<bool> {
        let set = "UPDATE upkeep SET unreconciled = ?1 WHERE unreconciled != ?1";
        Ok(self.0.execute(set, [unreconciled])? > 0)
    }

    /// Returns whether this content is being imported for the first time.
    pub(crate) fn note_import(&self, sha256: &str) -> Result<bool> {
        Ok(self.0.execute("INSERT OR IGNORE INTO imports VALUES (?)", [sha256])? > 0)
    }

    fn store(&mut self, row: &mut Row, earlier: &Row) -> Result<()> {
        let action = self.store_action()?;
        let row_id = self.store_row(row, action)?;
        row.id = Some(row_id);
        let moved: Vec<_> = (row.edits.iter())
            .filter(|edit| earlier.find(edit.id).is_none_or(|was| edit.has_moved_since(was)))
            // Deciding one decides those linked to it, so each answers for all.
            .flat_map(|edit| [edit.id].into_iter().chain(row.linked_to(edit)))
            .collect();
        for edit in &mut row.edits {
            let was = earlier.find(edit.id);
            let has_moved = moved.contains(&edit.id);
            edit.revision += u32::from(has_moved);
            if was != Some(edit) {
                self.store_edit(row_id, edit)?;
            }
            if let Some(was) = was {
                self.note_departure(was, edit)?;
            }
            if has_moved {
                let previous = was.map(|was| was.state);
                self.0
                    .prepare_cached("INSERT INTO revisions VALUES (?, ?, ?, ?, ?, ?, ?)")?
                    .execute(params![
                        edit.id,
                        edit.revision,
                        action,
                        previous,
                        edit.state,
                        edit.before,
                        edit.attention
                    ])?;
            }
        }
        let is_approved = |edit: &Edit| edit.state == State::Approved;
        if row.edits.iter().chain(&earlier.edits).any(is_approved) {
            self.0.prepare_cached("UPDATE upkeep SET files_stale = 1")?.execute([])?;
        }
        let newly_approved: Vec<_> = (row.edits.iter())
            .filter(|edit| is_approved(edit) && !earlier.find(edit.id).is_some_and(is_approved))
            .collect();
        audit::enqueue(self.0, action, &self.action, row, &newly_approved)
    }

    pub(super) fn store_action(&mut self) -> Result<i64> {
        if let Some(id) = self.action_id {
            return Ok(id);
        }
        let Action { name, actor, via, reason, at } = &self.action;
        self.0.execute(
            "INSERT INTO actions (at, name, actor, via, reason) VALUES (?, ?, ?, ?, ?)",
            params![at, name, actor, via, reason],
        )?;
        Ok(*self.action_id.insert(self.reader.0.last_insert_rowid()))
    }

    fn store_row(&self, row: &Row, action: i64) -> rusqlite::Result<i64> {
        let mut upsert = self.0.prepare_cached(
            "INSERT INTO origin_rows
                 (id, table_name, key_columns, key_values, key_spelling, identity, label, title,
                  group_name, presence, origin, shape, changed_by)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)
             ON CONFLICT (id) DO UPDATE SET
                 key_values = ?4, key_spelling = ?5, identity = ?6, label = ?7, title = ?8,
                 group_name = ?9, presence = ?10, origin = ?11, shape = ?12, changed_by = ?13
             RETURNING id",
        )?;
        let Row { id, table, key, identity, names, shape, presence, origin, .. } = row;
        upsert.query_one(
            params![
                id,
                table,
                AsJson(&key.columns),
                AsJson(Vec::from_iter(key.values.iter().cloned().map(Exact))),
                key.spelling(),
                AsJson(identity),
                names.label,
                names.title,
                names.group,
                presence,
                origin,
                AsJson(shape),
                action,
            ],
            |row| row.get(0),
        )
    }

    fn store_edit(&self, row_id: i64, edit: &Edit) -> rusqlite::Result<usize> {
        let mut upsert = self.0.prepare_cached(
            "INSERT INTO edits
                 (id, revision, origin, before, at_origin, state, attention, once_approved, sent,
                  partner, origin_row, column_name, kind, after, client, proposed_at, sources, findings,
                  by_person, uid, new_row, custody, proposer)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19,
                     ?20, ?21, ?22, ?23)
             ON CONFLICT (id) DO UPDATE SET
                 revision = ?2, origin = ?3, before = ?4, at_origin = ?5, state = ?6,
                 attention = ?7, once_approved = ?8, sent = ?9, partner = ?10, sources = ?17,
                 new_row = ?21, custody = ?22",
        )?;
        upsert.execute(params![
            edit.id,
            edit.revision,
            edit.origin,
            edit.before,
            edit.at_origin,
            edit.state,
            edit.attention,
            edit.once_approved,
            edit.sent,
            edit.partner,
            row_id,
            edit.column,
            edit.kind,
            edit.after,
            edit.provenance.client,
            edit.provenance.at,
            AsJson(&edit.provenance.sources),
            AsJson(&edit.findings),
            edit.provenance.by_person,
            edit.uid,
            edit.new_row,
            edit.custody,
            edit.provenance.proposer,
        ])
    }
}

impl<'a> std::ops::Deref for Change<'a> {
    type Target = Reader<'a>;

    fn deref(&self) -> &Reader<'a> {
        &self.reader
    }
}
