//! Reading any table's rows, with waiting edits laid over them.

mod matching;
mod overlay;

use alpha_base::cancel::Limits;
use alpha_replica::read::{Column, Filter, ReadError, Snapshot, Table, Value};
use indexmap::IndexMap;
use serde::Serialize;

pub use self::matching::Matching;
use self::matching::Test;
pub use self::overlay::LaidOver;
use self::overlay::Overlay;
use crate::edit::Row;
use crate::ledger::{Ledger, Reader, Scope};
use crate::table::Record;
use crate::{Names, Result, Review, ReviewError, RowKey};

#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub(crate) review: &'a Review,
}

#[derive(Debug, Clone, Copy)]
pub struct Lookup<'a> {
    pub table: &'a str,
    pub matching: Matching<'a>,
    /// All of them, if none is named.
    pub columns: &'a [String],
    pub offset: u64,
}

#[derive(Debug)]
pub struct ShownRow {
    pub cells: IndexMap<String, Value>,
    pub edits: Vec<LaidOver>,
}

/// A row of an editable table, for a person who is looking for one.
#[derive(Debug, Serialize, specta::Type)]
pub struct NamedRow {
    pub key: RowKey,
    #[serde(flatten)]
    pub names: Names,
    pub is_new: bool,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct NamedRows {
    pub rows: Vec<NamedRow>,
    pub total: u64,
}

#[derive(Debug, Serialize)]
pub struct TableSummary {
    pub table: String,
    pub primary_key: Vec<String>,
    pub columns: Vec<String>,
    /// `None` if the table needs an extension that only the origin has.
    pub rows: Option<u64>,
}

/// A matching row, with its waiting edits laid over the columns that were read.
struct Match {
    record: Record,
    edits: Vec<LaidOver>,
    /// For a new row, what stands in for its key.
    new_key: Option<RowKey>,
}

impl Rows<'_> {
    pub fn summary(self, name: &str) -> Result<TableSummary> {
        let snapshot = self.review.replica.read()?;
        match snapshot.table(name) {
            Ok(table) => Ok(TableSummary {
                rows: Some(snapshot.count(&table, &Filter::all())?),
                columns: table.column_names(),
                primary_key: table.primary_key.clone(),
                table: name.into(),
            }),
            Err(error) if error.to_string().contains("no such module") => Ok(TableSummary {
                table: name.into(),
                primary_key: vec![],
                columns: vec![],
                rows: None,
            }),
            Err(error) => Err(error.into()),
        }
    }

    /// Offers `take` the matching rows until it declines one, and returns how many match in all.
    /// They come in the order of the primary key, and then the rows that are yet to be added.
    pub fn look_up(
        self,
        lookup: &Lookup,
        limits: &Limits,
        mut take: impl FnMut(ShownRow) -> bool,
    ) -> Result<u64> {
        self.scan(lookup, limits, |found, shown| {
            let cell =
                |column: &&Column| (column.name.clone(), found.record.get(&column.name).clone());
            let cells: IndexMap<_, _> = shown.iter().map(cell).collect();
            let edits =
                found.edits.into_iter().filter(|edit| cells.contains_key(&edit.column)).collect();
            take(ShownRow { cells, edits })
        })
    }

    /// The rows that hold every word of `text`, or all of them if it has none.
    pub fn search_names(
        self,
        table: &str,
        text: &str,
        offset: u64,
        limit: usize,
        limits: &Limits,
    ) -> Result<NamedRows> {
        let editable = self.review.editable(&self.review.replica.read()?, table)?;
        let lookup = Lookup {
            table,
            matching: Matching::Words { text, in_columns: &[] },
            columns: &[],
            offset,
        };
        let mut rows = Vec::new();
        let total = self.scan(&lookup, limits, |Match { record, new_key, .. }, _| {
            let (is_new, names) = (new_key.is_some(), editable.names(&record));
            let row = NamedRow {
                key: new_key.unwrap_or_else(|| editable.key_of(&record)),
                names,
                is_new,
            };
            let has_room = rows.len() < limit;
            rows.extend(has_room.then_some(row));
            has_room
        })?;
        Ok(NamedRows { rows, total })
    }

    /// The rows that are waiting to be added to a table, each with the number of its open edits.
    pub fn being_added(self, table: &str) -> Result<Vec<(NamedRow, u32)>> {
        let rows = self.review.read_ledger(|ledger| ledger.rows(Scope::NewIn(table)))?;
        let named = |row: &Row| {
            let open = row.edits.iter().filter(|edit| edit.state.is_open()).count() as u32;
            (NamedRow { key: row.public_key(), names: row.names.clone(), is_new: true }, open)
        };
        Ok(rows.iter().map(named).filter(|&(_, open)| open > 0).collect())
    }

    fn scan(
        self,
        lookup: &Lookup,
        limits: &Limits,
        take: impl FnMut(Match, &[&Column]) -> bool,
    ) -> Result<u64> {
        limits.check()?;
        let read = |ledger: &mut Ledger| {
            ledger.read(|ledger| {
                let mut snapshot = self.review.replica.read()?;
                snapshot.stop_at(limits)?;
                self.scan_snapshot(ledger, &snapshot, lookup, take)
            })
        };
        let total = match lookup.matching {
            Matching::Words { .. } => self.review.with_own_ledger(read),
            _ => self.review.with_ledger(read),
        };
        // SQLite only says that it was interrupted.
        total.map_err(|error| limits.check().err().map_or(error, Into::into))
    }

    fn scan_snapshot(
        self,
        ledger: &Reader,
        snapshot: &Snapshot,
        lookup: &Lookup,
        mut take: impl FnMut(Match, &[&Column]) -> bool,
    ) -> Result<u64> {
        let table = snapshot.table(lookup.table)?;
        let shown = named_columns(&table, lookup.columns)?;
        let overlay = Overlay::of(ledger, snapshot, &table)?;
        let test = Test::of(lookup.matching, &table, &overlay, || {
            self.review.editable(snapshot, lookup.table).ok()
        })?;
        let filter = overlay.adjusted_filter(&test)?;
        let read = Vec::from_iter(shown.iter().copied().chain(overlay.key_columns()));

        let mut taken = 0;
        let is_declined = snapshot.scan(&table, &read, &filter, lookup.offset, |rows| {
            for values in rows {
                let cells = read.iter().map(|column| &*column.name).zip(values?);
                if !take(overlay.lay_over(Record::with_cells(&table, cells))?, &shown) {
                    return Ok(true);
                }
                taken += 1;
            }
            Ok::<_, ReviewError>(false)
        })?;
        let is_counted = !is_declined && (taken > 0 || lookup.offset == 0);
        let at_origin =
            if is_counted { lookup.offset + taken } else { snapshot.count(&table, &filter)? };

        let new = overlay.new_rows(&test)?;
        let total = at_origin + new.len() as u64;
        let unseen = new.into_iter().skip(lookup.offset.saturating_sub(at_origin) as usize);
        for found in unseen.filter(|_| !is_declined) {
            if !take(found, &shown) {
                break;
            }
        }
        Ok(total)
    }
}

/// All of them, if none is named.
fn named_columns<'t>(table: &'t Table, names: &[String]) -> Result<Vec<&'t Column>, ReadError> {
    match names {
        [] => Ok(table.columns.iter().collect()),
        names => names.iter().map(|name| table.column(name)).collect(),
    }
}
