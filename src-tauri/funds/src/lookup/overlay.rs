//! Laying waiting edits over the replica's rows, so that an assistant reads its proposals back.

use alpha_replica::read::{Column, Exceptions, Filter, Snapshot, Table, Value};
use indexmap::IndexMap;
use serde::Serialize;

use crate::edit::Row;
use crate::ledger::{Reader, Scope};
use crate::schema::{KEY, Record, Subject};
use crate::{EditId, Result, State};

/// Says that a value in a result is not at the origin yet.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct LaidOver {
    pub id: EditId,
    pub key: i64,
    pub column: String,
    pub state: State,
}

/// The edits to one editable table.
pub(super) struct Overlay<'a> {
    ledger: &'a Reader<'a>,
    snapshot: &'a Snapshot,
    table: &'a Table,
    subject: Subject,
    pub key: &'a Column,
}

impl<'a> Overlay<'a> {
    pub(super) fn of(ledger: &'a Reader, snapshot: &'a Snapshot, table: &'a Table) -> Option<Self> {
        let (subject, key) = (table.name.parse().ok()?, table.find_column(KEY)?);
        Some(Self { ledger, snapshot, table, subject, key })
    }

    /// Makes `filter` judge edited cells of `column` by the value that lookups show.
    pub(super) fn adjust(
        &self,
        filter: Filter,
        column: &Column,
        matches: impl Fn(&Value) -> bool,
    ) -> Result<Filter> {
        let mut exceptions = Exceptions { key: self.key, matching: vec![], not_matching: vec![] };
        for row in self.ledger.rows(Scope::WaitingIn { column: &column.name })? {
            let mut cells = IndexMap::from([(column.name.clone(), Value::Null)]);
            if row.subject == self.subject && !self.lay_row_over(&row, &mut cells)?.is_empty() {
                let list = if matches(&cells[0]) {
                    &mut exceptions.matching
                } else {
                    &mut exceptions.not_matching
                };
                list.push(row.key);
            }
        }
        Ok(filter.except(&exceptions))
    }

    /// Replaces the edited `cells` of the row under `key`, and lists the edits used.
    pub(super) fn lay_over(
        &self,
        key: &Value,
        cells: &mut IndexMap<String, Value>,
    ) -> Result<Vec<LaidOver>> {
        let Ok(key) = key.to_string().parse() else { return Ok(Vec::new()) };
        let mut used = Vec::new();
        for row in self.ledger.rows(Scope::AtKey(self.subject, key))? {
            used.extend(self.lay_row_over(&row, cells)?);
        }
        Ok(used)
    }

    fn lay_row_over(
        &self,
        row: &Row,
        cells: &mut IndexMap<String, Value>,
    ) -> Result<Vec<LaidOver>> {
        let mut waiting = row.edits.iter().filter(|edit| edit.state.is_waiting()).peekable();
        if waiting.peek().is_none() {
            return Ok(Vec::new());
        }
        let record = Record::fetch(self.snapshot, self.table, row.key)?;
        let Some(record) = record.filter(|record| row.is_held_by(record)) else {
            return Ok(Vec::new());
        };
        let mut used = Vec::new();
        for edit in waiting {
            let shown = cells.iter_mut().find(|(name, _)| name.eq_ignore_ascii_case(&edit.column));
            if let Some((column, cell)) = shown {
                *cell = row.overlaid(&edit.column, record.get(column));
                used.push(LaidOver {
                    id: edit.id,
                    key: row.key,
                    column: column.clone(),
                    state: edit.state,
                });
            }
        }
        Ok(used)
    }
}
