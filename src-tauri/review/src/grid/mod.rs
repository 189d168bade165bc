//! Any table or view as a person browses it: sorted, filtered and counted by value.

mod places;
mod view;

use std::sync::Arc;

use alpha_base::cancel::Limits;
use alpha_base::names;
use alpha_replica::read::{Affinity, ReadError, Snapshot, Table, Value};
use serde::Serialize;

pub(crate) use self::places::KeptPlaces;
pub use self::view::{CellFilter, CellTest, GridView, Sort};
use crate::edit::Row;
use crate::table::{Editable, Record};
use crate::{NamedRow, Result, Review, RowKey, State, ValueRule};

const MAX_ROWS: u32 = 1000;
const MAX_FACETS: usize = 200;
/// A cell is cut after this many, unless its row is asked for alone.
const CELL_CHARS: usize = 200;

#[derive(Clone, Copy)]
pub struct Grid<'a> {
    pub(crate) review: &'a Review,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct GridTable {
    pub name: String,
    pub is_view: bool,
    /// The word for a row, if the table can be edited.
    pub noun: Option<String>,
    pub columns: Vec<GridColumn>,
    /// The column by which its rows are grouped.
    pub group: Option<String>,
    pub being_added: Vec<NamedRow>,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct GridColumn {
    pub name: String,
    pub is_numeric: bool,
    /// None if its cells cannot be edited.
    pub rule: Option<ValueRule>,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct GridRow {
    /// These two are None if the table cannot be edited.
    pub key: Option<RowKey>,
    pub label: Option<String>,
    /// One for each of the table's columns.
    pub cells: Vec<GridCell>,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct GridCell {
    /// The origin's. It is None for NULL.
    pub text: Option<String>,
    pub is_cut: bool,
    pub edit: Option<OpenEdit>,
}

/// The cell's latest open edit.
#[derive(Debug, Serialize, specta::Type)]
pub struct OpenEdit {
    pub state: State,
    /// What the cell would hold.
    pub text: String,
}

#[derive(Debug, PartialEq, Eq, Serialize, specta::Type)]
pub struct Facet {
    /// Empty for the blank cells.
    pub value: String,
    pub rows: u32,
}

impl Grid<'_> {
    /// Every table and view that can be read, those that can be edited first. None before the first sync.
    pub fn tables(self) -> Result<Vec<GridTable>> {
        let snapshot = match self.review.replica.read() {
            Err(ReadError::Missing(_)) => return Ok(Vec::new()),
            opened => opened?,
        };
        let mut tables = Vec::new();
        for name in snapshot.table_and_view_names()? {
            if let Ok(table) = snapshot.table_or_view(&name) {
                tables.push(self.table(&snapshot, &table)?);
            }
        }
        let rank = |table: &GridTable| (table.noun.is_none(), table.is_view);
        tables.sort_by(|a, b| rank(a).cmp(&rank(b)).then_with(|| names::compare(&a.name, &b.name)));
        Ok(tables)
    }

    /// After this, any page of that view costs what its first does.
    pub fn count(self, view: &GridView, limits: &Limits) -> Result<u64> {
        self.within(view, limits, |snapshot, table| {
            match self.review.places.of(snapshot, table, view)? {
                Some(places) => Ok(places.count()),
                None => Ok(snapshot.count(table, &view.filter(table, None)?)?),
            }
        })
    }

    pub fn rows(
        self,
        view: &GridView,
        offset: u32,
        limit: u32,
        limits: &Limits,
    ) -> Result<Vec<GridRow>> {
        let records = self.records(view, offset, limit.min(MAX_ROWS), limits)?;
        let editable = self.review.editable(&self.review.replica.read()?, &view.table).ok();
        let max_chars = if limit == 1 { usize::MAX } else { CELL_CHARS };
        self.review.read_ledger(|ledger| {
            let row = |record| {
                Ok(GridRow::of(
                    record,
                    editable.as_ref(),
                    ledger.row_of(&view.table, record)?,
                    max_chars,
                ))
            };
            records.iter().map(row).collect()
        })
    }

    /// A column's commonest values, among the rows that the view's other filters leave.
    pub fn facets(self, view: &GridView, column: &str, limits: &Limits) -> Result<Vec<Facet>> {
        self.within(view, limits, |snapshot, table| {
            let counts = snapshot.commonest(
                table,
                table.column(column)?,
                &view.filter(table, Some(column))?,
                MAX_FACETS,
            )?;
            Ok(counts
                .into_iter()
                .map(|(value, rows)| Facet { value: value.to_string(), rows })
                .collect())
        })
    }

    pub(crate) fn records(
        self,
        view: &GridView,
        offset: u32,
        limit: u32,
        limits: &Limits,
    ) -> Result<Vec<Record>> {
        self.within(view, limits, |snapshot, table| {
            let rows = match self.review.places.if_kept(snapshot, view) {
                Some(places) => snapshot.rows_at(table, &places, offset, limit)?,
                None => {
                    let (filter, order) = (view.filter(table, None)?, view.order(table)?);
                    snapshot.rows_in_order(table, &filter, order, offset, limit)?
                }
            };
            Ok(rows.into_iter().map(|values| Record::whole(table, values)).collect())
        })
    }

    fn table(self, snapshot: &Snapshot, table: &Table) -> Result<GridTable> {
        let editable = self.review.editable(snapshot, &table.name).ok();
        let profile = editable.as_ref().map(|editable| &editable.profile);
        let columns = table.columns.iter().map(|column| GridColumn {
            name: column.name.clone(),
            is_numeric: matches!(column.affinity, Affinity::Numeric | Affinity::Real),
            rule: editable
                .as_ref()
                .and_then(|editable| editable.rule_of(&column.name))
                .map(ValueRule::of),
        });
        let group = profile.and_then(|profile| table.find_column(profile.group.as_ref()?));
        Ok(GridTable {
            name: table.name.clone(),
            is_view: snapshot.is_view(&table.name)?,
            noun: profile.map(|profile| profile.noun.clone()),
            columns: columns.collect(),
            group: group.map(|column| column.name.clone()),
            being_added: self
                .review
                .rows()
                .being_added(&table.name)?
                .into_iter()
                .map(|(row, _)| row)
                .collect(),
        })
    }

    fn within<T>(
        self,
        view: &GridView,
        limits: &Limits,
        work: impl FnOnce(&Snapshot, &Arc<Table>) -> Result<T>,
    ) -> Result<T> {
        let mut snapshot = self.review.replica.read()?;
        snapshot.stop_at(limits)?;
        // SQLite only says that it was interrupted.
        work(&snapshot, &snapshot.table_or_view(&view.table)?)
            .map_err(|error| limits.check().err().map_or(error, Into::into))
    }
}

impl GridRow {
    fn of(
        record: &Record,
        editable: Option<&Editable>,
        edited: Option<Row>,
        max_chars: usize,
    ) -> Self {
        let cut = |value: &Value| match value {
            Value::Blob(bytes) => format!("({} bytes)", bytes.len()),
            _ => value.to_string().chars().take(max_chars).collect(),
        };
        let is_long = |value: &Value| match value.as_text() {
            Some(text) => text.chars().nth(max_chars).is_some(),
            None => value.bytes().len() > max_chars,
        };
        let cell = |(name, value): (&str, &Value)| {
            let open =
                edited.as_ref().and_then(|row| row.cell(name).rfind(|edit| edit.state.is_open()));
            let result = open.map(|edit| (edit.state, edit.result()));
            GridCell {
                text: (*value != Value::Null).then(|| cut(value)),
                is_cut: is_long(value) || result.as_ref().is_some_and(|(_, value)| is_long(value)),
                edit: result.map(|(state, value)| OpenEdit { state, text: cut(&value) }),
            }
        };
        let names = record.table().columns.iter().map(|column| &*column.name);
        Self {
            key: editable.map(|editable| editable.key_of(record)),
            label: editable.map(|editable| editable.names(record).label),
            cells: names.zip(record.values()).map(cell).collect(),
        }
    }
}
