//! Reading rows and their edits from the ledger.

use alpha_base::sqlite::AsJson;
use rusqlite::{Connection, OptionalExtension, ToSql};

use crate::edit::{Edit, Provenance, Row};
use crate::schema::{Identity, Record, Subject};
use crate::{Decision, EditCounts, EditId, Result, State};

/// The ledger inside a transaction.
pub(crate) struct Reader<'a>(pub(super) &'a Connection);

/// Which rows to load. Each comes with all of its edits.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Scope<'a> {
    All,
    InTable(Subject),
    AtKey(Subject, i64),
    WithEdits(&'a [EditId]),
    InState(State),
    /// With an edit that is proposed, approved or in conflict.
    Open,
    WaitingIn {
        column: &'a str,
    },
}

impl Reader<'_> {
    pub(crate) fn rows(&self, scope: Scope) -> Result<Vec<Row>> {
        let having = |test| format!("r.id IN (SELECT origin_row FROM edits WHERE {test})");
        match scope {
            Scope::All => self.select("1", &[]),
            Scope::InTable(subject) => self.select("table_name = ?", &[&subject]),
            Scope::AtKey(subject, key) => {
                self.select("table_name = ? AND key = ?", &[&subject, &key])
            }
            Scope::WithEdits(ids) => {
                self.select(&having("id IN (SELECT value FROM json_each(?))"), &[&AsJson(ids)])
            }
            Scope::InState(state) => self.select(&having("state = ?"), &[&state]),
            Scope::Open => {
                self.select(&having("state IN ('proposed', 'approved', 'conflict')"), &[])
            }
            Scope::WaitingIn { column } => self.select(
                &having("state IN ('proposed', 'approved') AND column_name = ? COLLATE NOCASE"),
                &[&column],
            ),
        }
    }

    /// The row that `record` is, which is a new one if it has had no edit yet.
    pub(crate) fn row_for(&self, subject: Subject, key: i64, record: &Record) -> Result<Row> {
        let mut known = self.rows(Scope::AtKey(subject, key))?.into_iter();
        Ok(known.find(|row| row.is_held_by(record)).unwrap_or_else(|| Row {
            id: None,
            subject,
            key,
            identity: record.identity(subject),
            shape: record.shape().clone(),
            present: true,
            origin: None,
            edits: Vec::new(),
        }))
    }

    pub(crate) fn counts(&self) -> Result<EditCounts> {
        let mut counts = EditCounts::default();
        let mut by_state = self.0.prepare_cached("SELECT state, count(*) FROM edits GROUP BY 1")?;
        for row in by_state.query_map([], |row| row.try_into())? {
            let (state, count) = row?;
            *counts.of_mut(state) = count;
        }
        Ok(counts)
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
        Ok(listed.exists([edit.id, edit.revision])?)
    }

    /// How many published values the origin has lost, that no person has decided on.
    pub(crate) fn lost_values(&self) -> Result<u32> {
        let mut lost = self.0.prepare_cached(
            "SELECT count(*) FROM edits WHERE state = 'landed' AND attention IS NOT NULL",
        )?;
        Ok(lost.query_one([], |row| row.get(0))?)
    }

    /// A number that grows whenever any process changes an edit.
    pub(crate) fn last_action(&self) -> Result<i64> {
        Ok(self
            .0
            .prepare_cached("SELECT coalesce(max(id), 0) FROM actions")?
            .query_one([], |row| row.get(0))?)
    }

    fn select(&self, condition: &str, parameters: &[&dyn ToSql]) -> Result<Vec<Row>> {
        let mut statement = self.0.prepare_cached(&format!(
            "SELECT r.id, table_name, key, unique_ticker, ticker, provider, name, present, r.origin,
                    e.id, revision, e.origin, column_name, kind, before, after, at_origin, state,
                    attention, once_approved, sent, partner, client, proposed_at, sources, findings,
                    by_person, shape
             FROM origin_rows r JOIN edits e ON e.origin_row = r.id
             WHERE {condition} ORDER BY r.id, e.id"
        ))?;
        let mut found = statement.query(parameters)?;
        let mut rows: Vec<Row> = Vec::new();
        while let Some(joined) = found.next()? {
            let edit = edit_from(joined)?;
            match rows.last_mut() {
                Some(row) if row.id == joined.get(0)? => row.edits.push(edit),
                _ => rows.push(row_from(joined, edit)?),
            }
        }
        Ok(rows)
    }
}

fn row_from(joined: &rusqlite::Row, first_edit: Edit) -> rusqlite::Result<Row> {
    Ok(Row {
        id: joined.get(0)?,
        subject: joined.get(1)?,
        key: joined.get(2)?,
        identity: Identity {
            unique_ticker: joined.get(3)?,
            ticker: joined.get(4)?,
            provider: joined.get(5)?,
            name: joined.get(6)?,
        },
        shape: joined.get::<_, AsJson<_>>(27)?.0,
        present: joined.get(7)?,
        origin: joined.get(8)?,
        edits: vec![first_edit],
    })
}

fn edit_from(joined: &rusqlite::Row) -> rusqlite::Result<Edit> {
    Ok(Edit {
        id: joined.get(9)?,
        revision: joined.get(10)?,
        origin: joined.get(11)?,
        column: joined.get(12)?,
        kind: joined.get(13)?,
        before: joined.get(14)?,
        after: joined.get(15)?,
        at_origin: joined.get(16)?,
        state: joined.get(17)?,
        attention: joined.get(18)?,
        once_approved: joined.get(19)?,
        sent: joined.get(20)?,
        partner: joined.get(21)?,
        provenance: Provenance {
            client: joined.get(22)?,
            by_person: joined.get(26)?,
            at: joined.get(23)?,
            sources: joined.get::<_, AsJson<_>>(24)?.0,
        },
        findings: joined.get::<_, AsJson<_>>(25)?.0,
    })
}
