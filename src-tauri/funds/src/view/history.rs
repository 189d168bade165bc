//! All that has happened to edits on this computer.

use std::path::Path;

use alpha_base::{files, spreadsheet};
use alpha_replica::read::Value;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;

use crate::edit::notes;
use crate::{EditId, Funds, Kind, Result, State, Via};

const HEADER: [&str; 13] = [
    "Time", "Event", "By", "Through", "Provider", "Fund", "Table", "ID", "Column", "Before",
    "After", "Reason", "Edit",
];

/// One edit entering a state, or being sent.
#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Event {
    pub at: Timestamp,
    pub edit: EditId,
    pub revision: u32,
    pub state: State,
    /// A word or two, such as "Approved" or "Sent".
    pub what: &'static str,
    pub by: String,
    pub via: Via,
    pub reason: Option<String>,
    pub provider: String,
    pub fund: String,
    pub table: String,
    pub key: i64,
    pub column: String,
    /// For an append, `after` holds only the added lines.
    pub kind: Kind,
    pub before: Value,
    pub after: Value,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct History {
    /// The newest first.
    pub events: Vec<Event>,
    pub total: u32,
}

impl Funds {
    /// The events that hold every word of `search`, in any letter case.
    pub fn history(&self, search: &str, limit: usize) -> Result<History> {
        let mut events = self.with_ledger(|ledger| ledger.read(|ledger| ledger.events()))?;
        let search = search.to_lowercase();
        events.retain(|event| {
            let text = if search.is_empty() {
                String::new()
            } else {
                // The window writes a date as people do, and the export as programs do.
                let day = event.at.to_zoned(TimeZone::system()).strftime("%-d %b %B %Y");
                format!("{}\n{day}", event.cells().join("\n")).to_lowercase()
            };
            search.split_whitespace().all(|word| text.contains(word))
        });
        let total = events.len() as u32;
        events.truncate(limit);
        Ok(History { events, total })
    }

    /// Saves the events as CSV, and returns how many there are.
    pub fn export_history(&self, search: &str, to: &Path) -> Result<u32> {
        self.refuse_to_overwrite(to)?;
        let History { events, total } = self.history(search, usize::MAX)?;
        let row = |event: &Event| {
            let cell = |(heading, cell): (&str, String)| match heading {
                "Time" | "ID" | "Edit" => cell,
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
            self.what.into(),
            self.by.clone(),
            self.via.to_string(),
            self.provider.clone(),
            self.fund.clone(),
            self.table.clone(),
            self.key.to_string(),
            self.column.clone(),
            self.before.to_string(),
            match self.kind {
                Kind::Append => notes::append(&self.before, &self.after).to_string(),
                _ => self.after.to_string(),
            },
            self.reason.clone().unwrap_or_default(),
            self.edit.to_string(),
        ]
    }
}
