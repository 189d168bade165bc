//! All that has happened to edits on this computer.

use std::borrow::Cow;
use std::path::Path;

use alpha_base::files::{self, IoContext};
use alpha_replica::read::Value;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;

use crate::{EditId, Funds, Result, State, Via};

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
                event.cells().join("\n").to_lowercase()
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
        let encode = || -> std::io::Result<_> {
            // Excel reads UTF-8 only after a byte order mark.
            let mut csv = csv::Writer::from_writer(Vec::from("\u{feff}"));
            csv.write_record(HEADER)?;
            for event in &events {
                let cells = event.cells();
                let cell = |(at, cell): (usize, _)| match HEADER[at] {
                    "Time" | "ID" | "Edit" => Cow::Borrowed(cell),
                    _ => as_text(cell),
                };
                csv.write_record(
                    cells.iter().map(String::as_str).enumerate().map(cell).map(Cow::into_owned),
                )?;
            }
            csv.into_inner().map_err(|failure| failure.into_error())
        };
        files::write_atomically(to, encode().doing("write", to)?)?;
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
            self.after.to_string(),
            self.reason.clone().unwrap_or_default(),
            self.edit.to_string(),
        ]
    }
}

/// An apostrophe keeps a spreadsheet from running a formula, or from making a number or a date of
/// `037833100`, `46090E103` or `2010.05.19`.
fn as_text(cell: &str) -> Cow<'_, str> {
    let start = cell.trim_start();
    let is_formula = start.starts_with(['=', '+', '-', '@']) || cell.starts_with(['\t', '\r']);
    let is_numeric = start.contains(|c: char| c.is_ascii_digit())
        && start.chars().all(|c| !c.is_alphabetic() || c.eq_ignore_ascii_case(&'e'));
    if is_formula || is_numeric { format!("'{cell}").into() } else { cell.into() }
}
