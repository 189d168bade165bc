//! Reading rows and their edits from the ledger.

use alpha_base::sqlite::AsJson;
use alpha_replica::read::{Exact, Value};
use rusqlite::{Connection, OptionalExtension, ToSql};

use crate::edit::{Custody, Edit, Provenance, Row};
use crate::table::{Key, Names, Record};
use crate::{EditId, EditUid, Result, ReviewError, RowKey, State};

/// The ledger inside a transaction.
pub(crate) struct Reader<'a>(pub(super) &'a Connection);

/// Which rows to load. Each comes with all of its edits.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Scope<'a> {
    All,
    AtKey(&'a str, &'a Key),
    WithEdits(&'a [EditId]),
    WithUid(EditUid),
    InState(State),
    NotIn(Custody),
    /// With an edit that is proposed, approved or in conflict.
    Open,
    /// The same, and those with one of these edits.
    OpenOrWith(&'a [EditId]),
    /// With a proposed or approved edit in this table and one of these columns.
    WaitingIn(&'a str, &'a [&'a str]),
    /// The rows of this table that the origin does not have yet.
    NewIn(&'a str),
    /// Those of them that have been given this value.
    NewWith(&'a str, &'a Value),
    /// Changed by a later action than this one.
    ChangedAfter(i64),
}

pub(super) const IS_OPEN: &str = "state IN ('proposed', 'approved', 'conflict')";

impl Reader<'_> {
    pub(crate) fn rows(&self, scope: Scope) -> Result<Vec<Row>> {
        let having = |test: &str| format!("r.id IN (SELECT origin_row FROM edits WHERE {test})");
        match scope {
            Scope::All => self.select("1", &[]),
            Scope::AtKey(table, key) => self.select(
                "table_name = ? COLLATE NOCASE AND key_columns = ? AND key_spelling = ? AND presence != 'new'",
                &[&table, &AsJson(&key.columns), &key.spelling()],
            ),
            Scope::WithEdits(ids) => {
                self.select(&having("id IN (SELECT value FROM json_each(?))"), &[&AsJson(ids)])
            }
            Scope::WithUid(uid) => self.select(&having("uid = ?"), &[&uid]),
            Scope::InState(state) => self.select(&having("state = ?"), &[&state]),
            Scope::NotIn(custody) => self.select(&having("custody != ?"), &[&custody]),
            Scope::Open => self.select(&having(IS_OPEN), &[]),
            Scope::OpenOrWith(ids) => self.select(
                &having(&format!("{IS_OPEN} OR id IN (SELECT value FROM json_each(?))")),
                &[&AsJson(ids)],
            ),
            Scope::WaitingIn(table, columns) => {
                let waiting = having(
                    "state IN ('proposed', 'approved')
                     AND column_name COLLATE NOCASE IN (SELECT value FROM json_each(?))",
                );
                let condition = format!("{waiting} AND +table_name = ? COLLATE NOCASE");
                self.select(&condition, &[&AsJson(columns), &table])
            }
            Scope::NewIn(table) => self.select_from(
                "origin_rows r INDEXED BY new_origin_rows",
                "presence = 'new' AND table_name = ? COLLATE NOCASE",
                &[&table],
            ),
            Scope::NewWith(table, value) => {
                let given = having("new_row IS NOT NULL AND substr(after, 1, 32) = substr(?, 1, 32)");
                let condition = format!("{given} AND +presence = 'new' AND +table_name = ? COLLATE NOCASE");
                self.select(&condition, &[value, &table])
            }
            Scope::ChangedAfter(action) => self.select(
                "r.id IN (SELECT id FROM origin_rows INDEXED BY origin_rows_by_change WHERE changed_by > ?)",
                &[&action],
            ),
        }
    }

    pub(crate) fn row_with(&self, edit: EditId) -> Result<Row> {
        self.rows(Scope::WithEdits(&[edit]))?.pop().ok_or(ReviewError::UnknownEdit(edit))
    }

    /// The row that `record` is, if it has had an edit. It may have been made under an earlier key.
    pub(crate) fn row_of(&self, table: &str, record: &Record) -> Result<Option<Row>> {
        for columns in self.keys_used(table)? {
            let mut known = self.rows(Scope::AtKey(table, &record.key(&columns)))?.into_iter();
            if let Some(row) = known.find(|row| row.is_held_by(record)) {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    /// The rows that have or had this key, or that have an edit with this unique ID.
    pub(crate) fn rows_known_as(&self, table: &str, given: &RowKey) -> Result<Vec<Row>> {
        let mut rows =
            given.as_uid().map_or(Ok(Vec::new()), |uid| self.rows(Scope::WithUid(uid)))?;
        for key in self.keys_used(table)?.iter().filter_map(|columns| given.in_columns(columns)) {
            rows.extend(self.rows(Scope::AtKey(table, &key))?);
        }
        Ok(rows)
    }

    /// The columns of each key by which the ledger knows a row of this table.
    pub(crate) fn keys_used(&self, table: &str) -> Result<Vec<Vec<String>>> {
        // Each step jumps to the next value in the index, where DISTINCT would read all of it.
        let mut next = self.0.prepare_cached(
            "SELECT key_columns FROM origin_rows
             WHERE table_name = ? COLLATE NOCASE AND key_columns > ? ORDER BY key_columns LIMIT 1",
        )?;
        let (mut keys, mut last) = (Vec::new(), String::new());
        let read = |row: &rusqlite::Row| Ok((row.get(0)?, row.get(0)?));
        while let Some((text, AsJson(columns))) = next.query_one([table, &last], read).optional()? {
            keys.push(columns);
            last = text;
        }
        Ok(keys)
    }

    fn select(&self, condition: &str, parameters: &[&dyn ToSql]) -> Result<Vec<Row>> {
        self.select_from("origin_rows r", condition, parameters)
    }

    fn select_from(
        &self,
        rows: &str,
        condition: &str,
        parameters: &[&dyn ToSql],
    ) -> Result<Vec<Row>> {
        let mut statement = self.0.prepare_cached(&format!(
            "SELECT r.id, table_name, key_columns, key_values, identity, label, title, group_name,
                    presence, r.origin, shape,
                    e.id, uid, revision, e.origin, column_name, kind, before, after, at_origin, state,
                    attention, once_approved, sent, partner, new_row, client, by_person, proposed_at,
                    sources, findings, custody, proposer
             FROM {rows} CROSS JOIN edits e ON e.origin_row = r.id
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

/// From the columns `key_columns` and `key_values`, which begin at `first`.
pub(super) fn key_from(joined: &rusqlite::Row, first: usize) -> rusqlite::Result<Key> {
    let AsJson(values) = joined.get::<_, AsJson<Vec<Exact>>>(first + 1)?;
    let values = values.into_iter().map(|Exact(value)| value).collect();
    Ok(Key { columns: joined.get::<_, AsJson<_>>(first)?.0, values })
}

/// From the columns `label`, `title` and `group_name`. An older release may have left any bytes there.
pub(super) fn names_from(joined: &rusqlite::Row, first: usize) -> rusqlite::Result<Names> {
    let text = |at| joined.get::<_, Value>(first + at).map(|value| value.to_string());
    Ok(Names {
        label: text(0)?,
        title: Some(text(1)?).filter(|title| !title.is_empty()),
        group: text(2)?,
    })
}

fn row_from(joined: &rusqlite::Row, first_edit: Edit) -> rusqlite::Result<Row> {
    Ok(Row {
        id: joined.get(0)?,
        table: joined.get(1)?,
        key: key_from(joined, 2)?,
        identity: joined.get::<_, AsJson<_>>(4)?.0,
        names: names_from(joined, 5)?,
        presence: joined.get(8)?,
        origin: joined.get(9)?,
        shape: joined.get::<_, AsJson<_>>(10)?.0,
        edits: vec![first_edit],
    })
}

fn edit_from(joined: &rusqlite::Row) -> rusqlite::Result<Edit> {
    Ok(Edit {
        id: joined.get(11)?,
        uid: joined.get(12)?,
        revision: joined.get(13)?,
        origin: joined.get(14)?,
        column: joined.get(15)?,
        kind: joined.get(16)?,
        before: joined.get(17)?,
        after: joined.get(18)?,
        at_origin: joined.get(19)?,
        state: joined.get(20)?,
        attention: joined.get(21)?,
        once_approved: joined.get(22)?,
        sent: joined.get(23)?,
        custody: joined.get(31)?,
        partner: joined.get(24)?,
        new_row: joined.get(25)?,
        provenance: Provenance {
            client: joined.get(26)?,
            by_person: joined.get(27)?,
            proposer: joined.get(32)?,
            at: joined.get(28)?,
            sources: joined.get::<_, AsJson<_>>(29)?.0,
        },
        findings: joined.get::<_, AsJson<_>>(30)?.0,
    })
}
