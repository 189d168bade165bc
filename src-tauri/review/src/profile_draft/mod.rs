//! A first profile for a table, worked out from its schema and a sample of its values.

mod check_constraint;
mod column;
mod dates;
mod names;
mod rows;
mod values;

use alpha_replica::read::{Column, Snapshot, Table};

pub(crate) use self::column::{ColumnDraft, ColumnLock, ColumnRule};
pub(crate) use self::dates::{DATE_FORMATS, TIME_FORMATS, reading};
pub(crate) use self::names::noun_of;
pub(crate) use self::rows::{RowSettings, declared_key};
use self::values::Values;
use crate::Result;

#[derive(Debug)]
pub(crate) struct ProfileDraft {
    pub rows: RowSettings,
    /// One for each of the table's columns, in their order.
    pub columns: Vec<ColumnDraft>,
}

impl ProfileDraft {
    /// It reads a bounded number of rows.
    pub(crate) fn of(snapshot: &Snapshot, table: &Table) -> Result<Self> {
        // A generated column may call a function that only the origin's programs have.
        let stored: Vec<&Column> = table.columns.iter().filter(|one| !one.is_generated).collect();
        let (sample, definition) = (snapshot.sample(table, &stored)?, snapshot.definition(table)?);
        let draft = |column: &Column| {
            let place = stored.iter().position(|known| known.name == column.name);
            let cells = sample.iter().filter_map(|row| Some(row[place?].clone()));
            let refers_to = snapshot.foreign_key(table, column)?.map(|key| key.table);
            Ok(ColumnDraft::of(column, Values::of(cells), refers_to, &definition))
        };
        let columns = table.columns.iter().map(draft).collect::<Result<Vec<_>>>()?;
        Ok(Self { rows: RowSettings::drafted(snapshot, table, &columns)?, columns })
    }

    pub(crate) fn column(&self, name: &str) -> Option<&ColumnDraft> {
        self.columns.iter().find(|column| column.name.eq_ignore_ascii_case(name))
    }
}
