//! Finding the row that a caller means by a key.

use alpha_replica::read::Snapshot;

use super::{Editable, Key, Record, RowKey};
use crate::edit::Row;
use crate::ledger::{Reader, Scope};
use crate::words::excerpt;
use crate::{Result, ReviewError};

pub(crate) enum Found {
    AtOrigin(Record),
    /// It is on its way to the origin.
    New(Box<Row>),
}

impl Editable {
    /// The unique ID of an edit stands for that edit's row, before it lands and after.
    pub(crate) fn find(
        &self,
        snapshot: &Snapshot,
        ledger: &Reader,
        given: &RowKey,
    ) -> Result<Found> {
        let by_uid = given.as_uid().map(|uid| ledger.rows(Scope::WithUid(uid))).transpose()?;
        let by_uid = by_uid.and_then(|mut rows| rows.pop());
        let found = match by_uid.filter(|row| row.table.eq_ignore_ascii_case(self.name())) {
            Some(row) if row.is_new() => {
                Some(row).filter(Row::is_being_added).map(Box::new).map(Found::New)
            }
            Some(row) => self
                .fetch(snapshot, &row.key)?
                .filter(|record| row.is_held_by(record))
                .map(Found::AtOrigin),
            None => {
                let key = self.parse_key(given)?;
                match self.fetch(snapshot, &key)? {
                    Some(record) => Some(Found::AtOrigin(record)),
                    None => self.new_row_with(ledger, &key)?.map(Box::new).map(Found::New),
                }
            }
        };
        found.ok_or_else(|| self.unknown_row(given))
    }

    pub(crate) fn fetch(&self, snapshot: &Snapshot, key: &Key) -> Result<Option<Record>> {
        let mut found = Record::matching(snapshot, &self.table, &key.filter(&self.table)?, 2)?;
        match found.len() {
            ..=1 => Ok(found.pop()),
            _ => Err(ReviewError::RepeatedKey { table: self.name().into(), key: key.to_string() }),
        }
    }

    fn new_row_with(&self, ledger: &Reader, key: &Key) -> Result<Option<Row>> {
        let has_key = |row: &Row| {
            let ours = Record::with_cells(&self.table, row.new_values());
            row.is_being_added() && ours.key(&self.key).spelling() == key.spelling()
        };
        Ok(ledger.rows(Scope::NewWith(self.name(), &key.values[0]))?.into_iter().find(has_key))
    }

    pub(crate) fn parse_key(&self, given: &RowKey) -> Result<Key> {
        given.in_columns(&self.key).ok_or_else(|| match &self.key[..] {
            _ if given.as_uid().is_some() => self.unknown_row(given),
            [only] => ReviewError::BadArgument(format!("`key` must be a value of {only}")),
            names => ReviewError::BadArgument(format!(
                "`key` must be an object with {}",
                names.join(" and ")
            )),
        })
    }

    fn unknown_row(&self, given: &RowKey) -> ReviewError {
        ReviewError::UnknownRow {
            table: self.name().into(),
            noun: self.profile.noun.clone(),
            key: match given.in_columns(&self.key) {
                Some(key) => key.to_string(),
                None => format!("the key {}", excerpt(&given.to_string())),
            },
        }
    }
}

impl Found {
    /// Its cells, which for a new row are the proposed ones, and its edits if it has any.
    pub(crate) fn with_edits(
        self,
        editable: &Editable,
        ledger: &Reader,
    ) -> Result<(Record, Option<Row>)> {
        Ok(match self {
            Self::AtOrigin(record) => {
                let row = ledger.row_of(editable.name(), &record)?;
                (record, row)
            }
            Self::New(row) => (Record::with_cells(&editable.table, row.new_values()), Some(*row)),
        })
    }
}
