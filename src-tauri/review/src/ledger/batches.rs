//! Which edits were proposed or published together.

use rusqlite::types::{FromSql, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{OptionalExtension, ToSql, params};

use super::{ActionName, Change, Reader};
use crate::edit::Edit;
use crate::{Batch, BatchId, BatchKind, EditId, Result, State};

impl Reader<'_> {
    /// The newest first.
    pub(crate) fn batches(&self, limit: u32) -> Result<Vec<Batch>> {
        let mut batches = self.0.prepare_cached(
            "SELECT id, kind = 'published', title, actor, at,
                    (SELECT count(*) FROM batch_edits WHERE batch = id)
                    + (SELECT count(*) FROM team_batch_edits WHERE batch = id) AS edits
             FROM batches WHERE edits > 0 ORDER BY id DESC LIMIT ?",
        )?;
        let batches = batches.query_map([limit], |row| {
            let (id, is_published, title, by, at, edits) = row.try_into()?;
            let kind = if is_published { BatchKind::Published } else { BatchKind::Proposed };
            Ok(Batch { id, kind, title, by, at, edits })
        })?;
        Ok(batches.collect::<Result<_, _>>()?)
    }

    /// Its title and its edits.
    pub(crate) fn batch(&self, batch: BatchId) -> Result<Option<(String, Vec<EditId>)>> {
        let title =
            self.0.query_one("SELECT title FROM batches WHERE id = ?", [batch], |row| row.get(0));
        let mut edits = self.0.prepare_cached("SELECT edit FROM batch_edits WHERE batch = ?")?;
        let edits = edits.query_map([batch], |row| row.get(0))?.collect::<Result<_, _>>()?;
        Ok(title.optional()?.map(|title| (title, edits)))
    }
}

impl Change<'_> {
    pub(crate) fn begin_batch(&self, kind: BatchKind, title: &str) -> Result<BatchId> {
        let insert =
            "INSERT INTO batches (kind, title, actor, at) VALUES (?, ?, ?, ?) RETURNING id";
        let values = params![<&str>::from(kind), title, self.action.actor, self.action.at];
        Ok(self.0.query_one(insert, values, |row| row.get(0))?)
    }

    pub(crate) fn add_to_batch(&self, batch: BatchId, edit: EditId) -> Result<()> {
        self.0
            .prepare_cached("INSERT OR IGNORE INTO batch_edits VALUES (?, ?)")?
            .execute(params![batch, edit])?;
        Ok(())
    }

    /// Approved edits that leave together are a batch, whether they are published from here or a
    /// sync finds that someone has run their script. One that turns out not to have left is taken out.
    pub(super) fn note_departure(&mut self, was: &Edit, edit: &Edit) -> Result<()> {
        if was.state == State::Approved && !was.has_left() && edit.has_left() {
            let batch = match (self.published, self.action.name) {
                (Some(batch), _) => batch,
                (None, ActionName::Send) => self.begin_batch(BatchKind::Published, "Published")?,
                (None, _) => self.begin_batch(BatchKind::Published, "Found at the origin")?,
            };
            self.published = Some(batch);
            self.add_to_batch(batch, edit.id)?;
        } else if was.has_left() && !edit.has_left() {
            self.0.execute(
                "DELETE FROM batch_edits WHERE edit = ? AND (SELECT kind FROM batches WHERE id = batch) = 'published'",
                [edit.id],
            )?;
        }
        Ok(())
    }
}

impl ToSql for BatchId {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        self.0.to_sql()
    }
}

impl FromSql for BatchId {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        u32::column_result(value).map(Self)
    }
}
