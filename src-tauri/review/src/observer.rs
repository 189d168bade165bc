//! Bringing the ledger's rows of one table up to date with a snapshot of the replica.

use std::collections::HashMap;
use std::sync::Arc;

use alpha_replica::read::{Filter, ReadError, Snapshot, Table, UniqueKey, Value};

use crate::edit::{Edit, Occasion, Presence, Row};
use crate::ledger::{Change, Scope};
use crate::table::{Editable, Key, Record, Shape};
use crate::{Attention, EditId, Result, Review, State};

pub(crate) struct Observer<'a> {
    snapshot: &'a Snapshot,
    /// `None` if the origin has dropped it, and with that every row.
    table: Option<Arc<Table>>,
    /// `None` if the profile no longer has it, which strands none of its edits.
    editable: Option<Editable>,
    replacing_keys: Vec<UniqueKey>,
    origin: Option<String>,
    occasion: Occasion,
}

impl<'a> Observer<'a> {
    pub(crate) fn new(
        review: &Review,
        snapshot: &'a Snapshot,
        name: &str,
        occasion: Occasion,
    ) -> Result<Self> {
        let table = match snapshot.table(name) {
            Err(ReadError::UnknownTable { .. }) => None,
            table => Some(table?),
        };
        let replacing_keys = table.as_ref().map(|table| snapshot.replacing_keys(table));
        Ok(Self {
            replacing_keys: replacing_keys.transpose()?.unwrap_or_default(),
            editable: review.editable(snapshot, name).ok(),
            origin: review.origin(),
            snapshot,
            table,
            occasion,
        })
    }

    /// The ledger's row for `record`, brought up to date in case a sync has just changed it.
    pub(crate) fn row_for(
        &self,
        change: &mut Change,
        editable: &Editable,
        record: &Record,
    ) -> Result<Row> {
        let known = change.row_of(editable.name(), record)?;
        let mut row = known.unwrap_or_else(|| self.unedited(editable, record));
        change.update(&mut row, |row| {
            // Only open edits are tied to the identity that they were made with.
            if !row.edits.iter().any(|edit| edit.state.is_open()) {
                row.identity = editable.identity(record);
            }
            self.observe(row, Some(record));
        })?;
        Ok(row)
    }

    /// A row that the ledger has yet to store.
    pub(crate) fn unedited(&self, editable: &Editable, record: &Record) -> Row {
        let mut row = Row {
            id: None,
            table: editable.name().into(),
            key: record.key(&editable.key),
            identity: editable.identity(record),
            names: editable.names(record),
            shape: Shape::default(),
            presence: Presence::Present,
            origin: self.origin.clone(),
            edits: Vec::new(),
        };
        self.describe_table(&mut row);
        row
    }

    /// `record` is what the origin has under the row's key.
    pub(crate) fn observe(&self, row: &mut Row, record: Option<&Record>) {
        self.describe_table(row);
        row.observe(record, self.origin.as_deref(), self.occasion);
        if let Some((editable, record)) =
            self.editable.as_ref().zip(record).filter(|_| row.is_present())
        {
            row.names = editable.names(record);
        }
    }

    /// All of `rows` are of this table.
    pub(crate) fn observe_all(&self, change: &mut Change, rows: &mut [Row]) -> Result<()> {
        let records = match &self.table {
            Some(table) => records_of(self.snapshot, table, rows.iter())?,
            None => HashMap::new(),
        };
        let taken = self.taken_values(rows, &records)?;
        for row in rows.iter_mut().filter(|row| !row.is_new()) {
            let record = records.get(&row.id);
            let own = Vec::from_iter(taken.iter().copied().filter(|&id| row.find(id).is_some()));
            change.update(row, |row| {
                row.hold_back(&own);
                self.observe(row, record);
            })?;
        }
        // These now include a row that we added and the origin has lost, which may be back under another key.
        for row in rows.iter_mut().filter(|row| row.is_new()) {
            change.try_update(row, |row| self.observe_new(row))?;
            merge_with_known(change, row)?;
        }
        Ok(())
    }

    /// Returns the origin's rows that have the new row's key or identity.
    pub(crate) fn observe_new(&self, row: &mut Row) -> Result<Vec<Record>> {
        let has_columns = |table: &&Arc<Table>| {
            row.new_cells().all(|edit| {
                table.find_column(&edit.column).is_some_and(|column| !column.is_generated)
            })
        };
        let Some(table) = self.table.as_ref().filter(has_columns) else {
            row.observe_new(
                &[],
                Some(Attention::TableChanged),
                self.origin.as_deref(),
                self.occasion,
            );
            return Ok(Vec::new());
        };
        let ours = Record::with_cells(table, row.new_values());
        row.identity = row.identity.in_record(&ours);
        self.describe_table(row);
        row.shape.replacing_keys =
            self.replacing_keys.iter().filter_map(|key| as_inserted(key, &ours)).collect();

        let has_cell =
            |(name, value): &(&str, Value)| Some(Filter::is(table.find_column(name)?, value));
        let has_marks = |marks: Vec<_>| Filter::all_of(marks.iter().filter_map(has_cell));
        let filter = Filter::any_of(row.new_marks().into_iter().map(has_marks));
        let found = Record::matching(self.snapshot, table, &filter, 2)?;
        let rivals =
            row.shape.replacing_keys.iter().map(|key| key.holders(|name| ours.get(name).clone()));
        let is_taken = self.snapshot.count(table, &Filter::any_of(rivals))? > 0;
        let obstacle = is_taken.then_some(Attention::ValueTaken);
        row.observe_new(&found, obstacle, self.origin.as_deref(), self.occasion);
        if let Some(editable) = &self.editable {
            row.names = editable.names(found.first().filter(|_| row.is_present()).unwrap_or(&ours));
        }
        Ok(found)
    }

    fn describe_table(&self, row: &mut Row) {
        row.shape.replacing_keys.clone_from(&self.replacing_keys);
        if let Some(table) = &self.table {
            let is_unique = !table.primary_key.is_empty()
                && table.primary_key.iter().all(|name| row.key.has(name));
            row.shape.key_may_repeat = !is_unique;
            row.shape.no_marks = row.identity.unusable_in(table);
        }
        if let Some(editable) = &self.editable {
            row.shape.stamps = editable.profile.stamps();
        }
    }

    /// The approved edits that would displace another row, unless an earlier edit of ours makes way.
    fn taken_values(&self, rows: &[Row], records: &Records) -> Result<Vec<EditId>> {
        let Some(table) = &self.table else { return Ok(Vec::new()) };
        let approved: Vec<(&Row, &Edit)> = (rows.iter())
            .flat_map(|row| row.edits.iter().map(move |edit| (row, edit)))
            .filter(|(row, edit)| edit.state == State::Approved && !row.is_new())
            .collect();
        let is_row = |row: &Row, record: &Record| {
            record.key(&row.key.columns).spelling() == row.key.spelling()
        };
        let mut taken = Vec::new();
        for key in &self.replacing_keys {
            for &(row, edit) in approved.iter().filter(|(_, edit)| key.has(&edit.column)) {
                let Some(own) = records.get(&row.id) else { continue };
                let holders = key.holders(|name| {
                    if edit.is_in(name) { edit.result() } else { own.get(name).clone() }
                });
                let makes_way = |rival: &Record| {
                    approved.iter().any(|(row, other)| {
                        other.id < edit.id && key.has(&other.column) && is_row(row, rival)
                    })
                };
                let rivals = Record::matching(self.snapshot, table, &holders, 2)?;
                if rivals.iter().any(|rival| !is_row(row, rival) && !makes_way(rival)) {
                    taken.push(edit.id);
                }
            }
        }
        Ok(taken)
    }
}

/// By the ledger's number for the row.
pub(crate) type Records = HashMap<Option<i64>, Record>;

/// What the origin has under the key of each of these rows of `table`.
pub(crate) fn records_of<'a>(
    snapshot: &Snapshot,
    table: &Arc<Table>,
    rows: impl Iterator<Item = &'a Row>,
) -> Result<Records> {
    let mut by_columns = HashMap::<&[String], Vec<&Row>>::new();
    for row in rows.filter(|row| !row.key.values.is_empty()) {
        by_columns.entry(&row.key.columns).or_default().push(row);
    }
    let mut records = HashMap::new();
    for (columns, rows) in by_columns {
        let keys = Vec::from_iter(rows.iter().map(|row| &row.key.values[..]));
        let found = Record::under_keys(snapshot, table, columns, &keys)?;
        let record_of = |key: &Key| found.get(&key.spelling()).cloned();
        records.extend(rows.iter().filter_map(|row| Some((row.id, record_of(&row.key)?))));
    }
    Ok(records)
}

/// For a new row whose cells have just come back to review.
pub(crate) fn observe_if_new(review: &Review, change: &mut Change, row: &mut Row) -> Result<()> {
    if !row.is_new() {
        return Ok(());
    }
    let snapshot = review.replica.read()?;
    let observer = Observer::new(review, &snapshot, &row.table, Occasion::BetweenSyncs)?;
    change.try_update(row, |row| observer.observe_new(row).map(drop))
}

/// A row that was new may have turned out to be one that has edits already.
pub(crate) fn merge_with_known(change: &mut Change, row: &mut Row) -> Result<()> {
    if !row.is_present() {
        return Ok(());
    }
    let mut known = change.rows(Scope::AtKey(&row.table, &row.key))?.into_iter();
    match known.find(|other| other.id != row.id && other.is_present()) {
        None => Ok(()),
        other => change.absorb(row, other, Row::merge),
    }
}

/// The part of `key` that the new row gives, or `None` if a NULL keeps it from clashing.
fn as_inserted(key: &UniqueKey, ours: &Record) -> Option<UniqueKey> {
    let (given, left_out): (Vec<_>, Vec<_>) =
        key.0.iter().cloned().partition(|(name, _)| *ours.get(name) != Value::Null);
    let is_filled = |(name, _): &(String, String)| {
        ours.table()
            .find_column(name)
            .is_some_and(|column| column.has_default || column.is_generated)
    };
    (!given.is_empty() && left_out.iter().all(is_filled)).then_some(UniqueKey(given))
}
