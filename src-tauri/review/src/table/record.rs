//! A row of the replica, with no edits laid over it.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use alpha_replica::read::{Filter, ReadError, Snapshot, Table, Value};

use super::Key;

#[derive(Debug, Clone)]
pub struct Record {
    table: Arc<Table>,
    /// One for each of the table's columns. Those that were not read are NULL.
    values: Vec<Value>,
}

impl Record {
    /// A row that has only these cells.
    pub(crate) fn with_cells<'a>(
        table: &Arc<Table>,
        cells: impl IntoIterator<Item = (&'a str, Value)>,
    ) -> Self {
        let mut values = vec![Value::Null; table.columns.len()];
        for (name, value) in cells {
            if let Some(place) = place_of(table, name) {
                values[place] = value;
            }
        }
        Self { table: Arc::clone(table), values }
    }

    /// The first `limit` rows that match, whole.
    pub(crate) fn matching(
        snapshot: &Snapshot,
        table: &Arc<Table>,
        filter: &Filter,
        limit: usize,
    ) -> Result<Vec<Self>, ReadError> {
        let columns = Vec::from_iter(&table.columns);
        snapshot.scan(table, &columns, filter, 0, |rows| {
            rows.take(limit)
                .map(|values| Ok(Self { table: Arc::clone(table), values: values? }))
                .collect()
        })
    }

    /// The row under each of `keys`, by its [`Key::spelling`]. They have the same `columns`. A key
    /// that several rows have is left out, since it names none of them.
    pub(crate) fn under_keys(
        snapshot: &Snapshot,
        table: &Arc<Table>,
        columns: &[String],
        keys: &[&[Value]],
    ) -> Result<HashMap<String, Self>, ReadError> {
        let found: Option<Vec<_>> = columns.iter().map(|name| table.find_column(name)).collect();
        let Some(found) = found.filter(|_| !keys.is_empty()) else { return Ok(HashMap::new()) };
        let (mut records, mut repeated) = (HashMap::new(), Vec::new());
        for record in Self::matching(snapshot, table, &Filter::among(&found, keys), usize::MAX)? {
            let spelling = record.key(columns).spelling();
            repeated.extend(records.insert(spelling.clone(), record).map(|_| spelling));
        }
        for spelling in repeated {
            records.remove(&spelling);
        }
        Ok(records)
    }

    /// Every row, but only those of these columns that the table has.
    pub fn all(
        snapshot: &Snapshot,
        table: &Arc<Table>,
        names: &[&str],
    ) -> Result<Vec<Self>, ReadError> {
        let mut records = Vec::new();
        Self::each(snapshot, table, names, &Filter::all(), |record| {
            records.push(record);
            Ok::<_, ReadError>(())
        })?;
        Ok(records)
    }

    /// The same for the rows that match, one at a time.
    pub(crate) fn each<E: From<ReadError>>(
        snapshot: &Snapshot,
        table: &Arc<Table>,
        names: &[&str],
        filter: &Filter,
        mut take: impl FnMut(Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let places = BTreeSet::from_iter(names.iter().filter_map(|name| place_of(table, name)));
        let columns = Vec::from_iter(places.iter().map(|&place| &table.columns[place]));
        snapshot.scan(table, &columns, filter, 0, |rows| {
            for read in rows {
                let mut values = vec![Value::Null; table.columns.len()];
                places.iter().zip(read?).for_each(|(&place, value)| values[place] = value);
                take(Self::whole(table, values))?;
            }
            Ok(())
        })
    }

    /// `values` has one for each of the table's columns.
    pub(crate) fn whole(table: &Arc<Table>, values: Vec<Value>) -> Self {
        Self { table: Arc::clone(table), values }
    }

    pub(crate) fn values(&self) -> &[Value] {
        &self.values
    }

    /// A column that the table lacks reads as NULL.
    pub fn get(&self, column: &str) -> &Value {
        place_of(&self.table, column).map_or(&Value::Null, |place| &self.values[place])
    }

    pub(crate) fn has(&self, column: &str) -> bool {
        place_of(&self.table, column).is_some()
    }

    pub(crate) fn table(&self) -> &Table {
        &self.table
    }

    pub(crate) fn key(&self, columns: &[String]) -> Key {
        let values = columns.iter().map(|column| self.get(column).clone()).collect();
        Key { columns: columns.into(), values }
    }

    /// The first of these cells that has a value, as text.
    pub(crate) fn first_of<'a>(
        &self,
        columns: impl IntoIterator<Item = &'a String>,
    ) -> Option<String> {
        let mut values = columns.into_iter().map(|column| self.get(column));
        values.find(|value| !value.is_blank()).map(Value::to_string)
    }
}

fn place_of(table: &Table, column: &str) -> Option<usize> {
    table.columns.iter().position(|known| known.name.eq_ignore_ascii_case(column))
}
