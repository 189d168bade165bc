//! Reading any table's rows, with waiting edits laid over them.

mod matching;
mod overlay;

use std::collections::BTreeSet;

use alpha_base::cancel::Limits;
use alpha_replica::read::{Column, Filter, ReadError, Snapshot, Table, Value};
use indexmap::IndexMap;
use serde::Serialize;

pub use self::matching::Matching;
use self::matching::Test;
pub use self::overlay::LaidOver;
use self::overlay::Overlay;
use crate::edit::Row;
use crate::findings::security_columns;
use crate::ledger::{Reader, Scope};
use crate::table::Record;
use crate::{Names, Result, Review, ReviewError, RowKey};

const CANDIDATES_IN_A_TABLE: usize = 500;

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
pub struct FoundRow {
    pub table: String,
    pub noun: String,
    #[serde(flatten)]
    pub row: NamedRow,
}

#[derive(Debug, Serialize)]
pub struct TableSummary {
    pub table: String,
    pub primary_key: Vec<String>,
    pub columns: Vec<String>,
    /// `None` for a view, which may be slow to count, and for a table that needs an extension.
    pub rows: Option<u64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub view: bool,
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
        let view = snapshot.is_view(name)?;
        let bare = TableSummary {
            table: name.into(),
            primary_key: vec![],
            columns: vec![],
            rows: None,
            view,
        };
        match snapshot.table_or_view(name) {
            Ok(table) => Ok(TableSummary {
                rows: (!view).then(|| snapshot.count(&table, &Filter::all())).transpose()?,
                columns: table.column_names(),
                primary_key: table.primary_key.clone(),
                ..bare
            }),
            // A view may name a table or a function that is gone.
            Err(error) if view || error.to_string().contains("no such module") => Ok(bare),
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

    /// The rows of any editable table whose names or identifiers hold every word of `text`. Those
    /// that are called just that come first.
    pub fn find(self, text: &str, limit: usize, limits: &Limits) -> Result<Vec<FoundRow>> {
        let mut found = Vec::new();
        for editable in self.review.editables(&self.review.replica.read()?, None)? {
            let codes = security_columns(&editable).into_iter().map(|column| &*column.name);
            let names = editable.naming_columns().into_iter().chain(codes);
            let names = names.filter(|name| editable.table.find_column(name).is_some());
            let in_columns = &Vec::from_iter(BTreeSet::from_iter(names.map(String::from)));
            let (table, noun) = (editable.name(), &editable.profile.noun);
            let lookup = Lookup {
                table,
                matching: Matching::Words { text, in_columns },
                columns: &[],
                offset: 0,
            };
            let most = found.len() + CANDIDATES_IN_A_TABLE;
            self.scan(&lookup, limits, |Match { record, new_key, .. }, _| {
                let (is_new, names) = (new_key.is_some(), editable.names(&record));
                let key = new_key.unwrap_or_else(|| editable.key_of(&record));
                found.push(FoundRow {
                    table: table.into(),
                    noun: noun.clone(),
                    row: NamedRow { key, names, is_new },
                });
                found.len() < most
            })?;
        }
        let text = text.trim().to_lowercase();
        found.sort_by_cached_key(|one| {
            let label = one.row.names.label.to_lowercase();
            (label != text, !label.starts_with(&text))
        });
        found.truncate(limit);
        Ok(found)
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
        let read = |ledger: &Reader| {
            let mut snapshot = self.review.replica.read()?;
            snapshot.stop_at(limits)?;
            self.scan_snapshot(ledger, &snapshot, lookup, take)
        };
        let total = match lookup.matching {
            Matching::Words { .. } => self.review.with_own_ledger(|ledger| ledger.read(read)),
            _ => self.review.read_ledger(read),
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
        let table = snapshot.table_or_view(lookup.table)?;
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
