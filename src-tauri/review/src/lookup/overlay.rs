//! Laying waiting edits over the replica's rows, so that an assistant reads its proposals back.

use std::sync::Arc;

use alpha_replica::read::{Column, Filter, Snapshot, Table, Value};
use serde::Serialize;

use super::Match;
use super::matching::Test;
use crate::edit::Row;
use crate::ledger::{Reader, Scope};
use crate::observer::records_of;
use crate::table::{Key, Record};
use crate::{EditId, EditUid, Result, RowKey, State};

/// Says that a value in a result is not at the origin yet.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct LaidOver {
    pub id: EditId,
    pub key: RowKey,
    pub column: String,
    pub state: State,
}

/// The edits to one table.
pub(super) struct Overlay<'a> {
    ledger: &'a Reader<'a>,
    snapshot: &'a Snapshot,
    table: &'a Arc<Table>,
    /// The columns of each key that its edits were made with. None if it has had no edit.
    keys: Vec<Vec<String>>,
}

impl<'a> Overlay<'a> {
    pub(super) fn of(
        ledger: &'a Reader,
        snapshot: &'a Snapshot,
        table: &'a Arc<Table>,
    ) -> Result<Self> {
        let mut keys = ledger.keys_used(&table.name)?;
        keys.retain(|columns| columns.iter().all(|name| table.find_column(name).is_some()));
        Ok(Self { ledger, snapshot, table, keys })
    }

    /// What [`Self::lay_over`] needs of each row.
    pub(super) fn key_columns(&self) -> impl Iterator<Item = &'a Column> {
        self.keys.iter().flatten().filter_map(|name| self.table.find_column(name))
    }

    /// If `text` is the unique ID of an edit to this table: that, and its row's key unless the row is new.
    pub(super) fn row_with_uid(&self, text: &str) -> Result<Option<(EditUid, Option<Key>)>> {
        let Ok(uid) = text.parse() else { return Ok(None) };
        let row = self.ledger.rows(Scope::WithUid(uid))?.pop();
        let row =
            row.filter(|row| row.table.eq_ignore_ascii_case(&self.table.name) && !row.is_gone());
        Ok(row.map(|row| (uid, row.is_present().then_some(row.key))))
    }

    /// The test as SQL, but judging edited cells by the values that lookups show.
    pub(super) fn adjusted_filter(&self, test: &Test) -> Result<Filter> {
        let mut filter = test.filter(self.table)?;
        let is_key = |name: &&str| {
            self.keys.iter().all(|key| key.iter().any(|own| own.eq_ignore_ascii_case(name)))
        };
        // No edit changes a key.
        if test.columns().iter().all(is_key) {
            return Ok(filter);
        }
        let rows = self.ledger.rows(Scope::WaitingIn(&self.table.name, &test.columns()))?;
        let records =
            records_of(self.snapshot, self.table, rows.iter().filter(|row| !row.is_new()))?;
        for key in &self.keys {
            let (mut matching, mut others) = (Vec::<&[Value]>::new(), Vec::new());
            for row in rows.iter().filter(|row| row.key.columns == *key) {
                if let Some(record) = records.get(&row.id).filter(|record| row.is_held_by(record)) {
                    let is_match = test.matches(&self.with_edits(row, record).record);
                    if is_match { &mut matching } else { &mut others }.push(&row.key.values[..]);
                }
            }
            let columns =
                Vec::from_iter(key.iter().filter_map(|name| self.table.find_column(name)));
            if !others.is_empty() {
                filter = Filter::all_of([filter, Filter::among(&columns, &others).negated()]);
            }
            if !matching.is_empty() {
                filter = Filter::any_of([filter, Filter::among(&columns, &matching)]);
            }
        }
        Ok(filter)
    }

    /// `record` may have only some of its columns.
    pub(super) fn lay_over(&self, record: Record) -> Result<Match> {
        for columns in &self.keys {
            let key = record.key(columns);
            let mut rows = self.ledger.rows(Scope::AtKey(&self.table.name, &key))?;
            rows.retain(|row| row.edits.iter().any(|edit| edit.state.is_waiting()));
            if rows.is_empty() {
                continue;
            }
            let whole = Record::matching(self.snapshot, self.table, &key.filter(self.table)?, 2)?;
            if let [whole] = &whole[..]
                && let Some(row) = rows.iter().find(|row| row.is_held_by(whole))
            {
                return Ok(self.with_edits(row, whole));
            }
        }
        Ok(Match { record, edits: Vec::new(), new_key: None })
    }

    /// The matching rows that are waiting to be added. One that has no key shows its edit's ID there.
    pub(super) fn new_rows(&self, test: &Test) -> Result<Vec<Match>> {
        if self.keys.is_empty() {
            return Ok(Vec::new());
        }
        let matching = |row: Row| {
            let key = row.public_key();
            let stand_in =
                row.key.columns.first().map(|column| (&**column, Value::Text(key.to_string())));
            let found = self.with_edits(&row, &Record::with_cells(self.table, stand_in));
            let is_asked_for =
                matches!(test, Test::NewRow(uid) if row.edits.iter().any(|edit| edit.uid == *uid));
            (is_asked_for || test.matches(&found.record))
                .then_some(Match { new_key: Some(key), ..found })
        };
        let rows = self.ledger.rows(Scope::NewIn(&self.table.name))?.into_iter();
        Ok(rows
            .filter(|row| row.new_cells().any(|edit| edit.state.is_waiting()))
            .filter_map(matching)
            .collect())
    }

    fn with_edits(&self, row: &Row, record: &Record) -> Match {
        let shown = |column: &'a Column| {
            (&*column.name, row.overlaid(&column.name, record.get(&column.name)))
        };
        let edits = row.edits.iter().filter(|edit| edit.state.is_waiting()).filter_map(|edit| {
            let column = self.table.find_column(&edit.column)?.name.clone();
            Some(LaidOver { id: edit.id, key: row.public_key(), column, state: edit.state })
        });
        let record = Record::with_cells(self.table, self.table.columns.iter().map(shown));
        Match { record, edits: edits.collect(), new_key: None }
    }
}
