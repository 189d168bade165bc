//! All that has happened to edits, on this computer or in its team.

use std::collections::BTreeSet;
use std::path::Path;

use alpha_base::{files, spreadsheet};
use alpha_replica::read::Value;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use crate::edit::notes;
use crate::words::search_words;
use crate::{DocumentPlace, EditId, EditUid, Kind, Result, Review, RowKey, State, Via};

/// Spreadsheets that people have built on the export know a group and a label by these headings.
const HEADER: [&str; 13] = [
    "Time", "Event", "By", "Through", "Provider", "Fund", "Table", "ID", "Column", "Before",
    "After", "Reason", "Edit",
];

#[derive(Clone, Copy)]
pub struct History<'a> {
    pub(crate) review: &'a Review,
}

/// One edit entering a state, or being sent.
#[derive(Debug, Clone, Serialize, Deserialize, specta::Type)]
pub struct Event {
    pub at: Timestamp,
    /// Its number here, if this home has had it.
    pub edit: Option<EditId>,
    /// A change from outside the app has none.
    pub uid: Option<EditUid>,
    pub state: State,
    /// A word or two, such as "Approved" or "Sent".
    pub what: String,
    pub by: String,
    /// In a team, the person on whose computer it happened.
    pub person: Option<String>,
    pub via: Via,
    pub reason: Option<String>,
    pub group: String,
    pub label: String,
    pub table: String,
    pub key: RowKey,
    pub column: String,
    /// For an append, `after` holds only the added lines.
    pub kind: Kind,
    pub before: Value,
    pub after: Value,
    pub sources: Vec<String>,
    /// Where the value was found, once it has been published.
    pub document: Option<DocumentPlace>,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct HistoryPage {
    /// The newest first.
    pub events: Vec<Event>,
    pub total: u32,
}

impl History<'_> {
    /// The events that hold every word of `search`, in any letter case.
    pub fn page(self, search: &str, offset: u32, limit: u32) -> Result<HistoryPage> {
        self.events(&search_words(search)?, None, offset, limit)
    }

    /// The same for one table or one of its rows, with the changes that came from outside the app.
    pub fn of_table(self, search: &str, table: &str, key: Option<&RowKey>) -> Result<Vec<Event>> {
        self.with_outside_changes(search, |words| {
            Ok(self.events(words, Some((table, key)), 0, u32::MAX)?.events)
        })
    }

    /// The same for every table, or for the rows of any that have this key.
    pub fn of_any_table(self, search: &str, key: Option<&RowKey>) -> Result<Vec<Event>> {
        let Some(key) = key else {
            return self.with_outside_changes(search, |words| {
                Ok(self.events(words, None, 0, u32::MAX)?.events)
            });
        };
        let (all, name) = (self.page("", 0, u32::MAX)?.events, key.to_string());
        let of_the_key = all.iter().filter(|event| event.key.to_string() == name);
        let tables = BTreeSet::from_iter(of_the_key.map(|event| event.table.to_lowercase()));
        let of_each = tables.iter().map(|table| self.of_table(search, table, Some(key)));
        Ok(of_each.collect::<Result<Vec<_>>>()?.concat())
    }

    /// A search leaves out events that would explain a value, so it gives no outside change.
    fn with_outside_changes(
        self,
        search: &str,
        events: impl FnOnce(&[&str]) -> Result<Vec<Event>>,
    ) -> Result<Vec<Event>> {
        match &search_words(search)?[..] {
            [] => self.review.team().with_outside_changes(events(&[])?),
            words => events(words),
        }
    }

    fn events(
        self,
        words: &[&str],
        within: Option<(&str, Option<&RowKey>)>,
        offset: u32,
        limit: u32,
    ) -> Result<HistoryPage> {
        let (table, row_name) = (
            within.map(|(table, _)| table),
            within.and_then(|(_, key)| key).map(RowKey::to_string),
        );
        let (events, total) = self.review.with_own_ledger(|ledger| {
            ledger.read(|ledger| match self.review.team().membership(ledger)? {
                Some(_) => ledger.team_events(words, table, row_name.as_deref(), offset, limit),
                None => ledger.events(words, within, offset, limit),
            })
        })?;
        Ok(HistoryPage { events, total })
    }

    /// Saves the events as CSV, and returns how many there are.
    pub fn export(self, search: &str, to: &Path) -> Result<u32> {
        self.review.publishing().refuse_to_overwrite(to)?;
        let HistoryPage { events, total } = self.page(search, 0, u32::MAX)?;
        let row = |event: &Event| {
            let cell = |(heading, cell): (&str, String)| match heading {
                "Time" | "Edit" => cell,
                "ID" if cell.parse::<i64>().is_ok() => cell,
                _ => spreadsheet::as_text(&cell).into(),
            };
            HEADER.into_iter().zip(event.cells()).map(cell)
        };
        files::write_atomically(to, spreadsheet::csv(&HEADER, events.iter().map(row)))?;
        Ok(total)
    }
}

impl Event {
    /// In the order of [`HEADER`].
    fn cells(&self) -> [String; 13] {
        [
            self.at.to_zoned(TimeZone::system()).strftime("%F %T").to_string(),
            self.what.clone(),
            self.by.clone(),
            self.via.to_string(),
            self.group.clone(),
            self.label.clone(),
            self.table.clone(),
            self.key.to_string(),
            self.column.clone(),
            self.before.to_string(),
            match self.kind {
                Kind::Append => notes::append(&self.before, &self.after).to_string(),
                _ => self.after.to_string(),
            },
            self.reason.clone().unwrap_or_default(),
            self.edit.map(|edit| edit.to_string()).unwrap_or_default(),
        ]
    }
}
