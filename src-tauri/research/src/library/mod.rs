//! The library: every expression that a run has simulated or anybody has backtested.

mod entry;
mod query;

use alpha_base::secrets;
pub use entry::LibraryEntry;
pub use query::{LibraryColumn, LibraryQuery, ResultsFrom};
use rusqlite::{Connection, OptionalExtension, params_from_iter};
use serde::Serialize;

use crate::ledger::RunReader;
use crate::{Lab, ReportPage, ResearchError, Result, RowRange};

const MOST_NOTE_CHARS: usize = 2000;

/// What a person keeps with an expression. All the tries of that text share it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, specta::Type)]
#[serde(rename = "ExpressionNote")]
pub struct Note {
    pub starred: bool,
    pub note: String,
}

/// Searches what has been tried, and keeps a person's stars and notes.
#[derive(Clone, Copy)]
pub struct Library<'a> {
    pub(crate) lab: &'a Lab,
}

impl Library<'_> {
    /// SQL filters and sorts the tries, and only the page's are read in full. A missing metric goes
    /// last in both directions.
    pub fn page(self, query: &LibraryQuery, range: RowRange) -> Result<ReportPage<LibraryEntry>> {
        let (matching, values) = query.sql()?;
        self.lab.read(|db| {
            query.run.iter().try_for_each(|id| RunReader { db, id }.get().map(drop))?;
            let count = format!("SELECT count(*) {matching}");
            let total = db.query_one(&count, params_from_iter(&values), |row| row.get(0))?;
            let (order, range) = (query.order(), range.sql());
            let mut select =
                db.prepare(&format!("SELECT is_trial, row {matching} {order} {range}"))?;
            let found = select.query_map(params_from_iter(&values), |row| row.try_into())?;
            let entry = |found: rusqlite::Result<_>| match found? {
                (true, row) => LibraryEntry::of_trial(db, row),
                (false, row) => LibraryEntry::of_candidate(db, row),
            };
            Ok(ReportPage { rows: found.map(entry).collect::<Result<_>>()?, total })
        })
    }

    pub fn star(self, expression: &str, starred: bool) -> Result<Note> {
        self.change(expression, |kept| Note { starred, ..kept })
    }

    /// An empty note removes it.
    pub fn note(self, expression: &str, note: &str) -> Result<Note> {
        let note = note.trim().to_owned();
        if note.chars().count() > MOST_NOTE_CHARS {
            return Err(ResearchError::bad("The note", "it is over 2,000 characters"));
        }
        if secrets::holds_secret(&note.as_str().into()) {
            let fault = "it holds what looks like a password, key or token";
            return Err(ResearchError::bad("The note", fault));
        }
        self.change(expression, |kept| Note { note, ..kept })
    }

    fn change(self, expression: &str, change: impl FnOnce(Note) -> Note) -> Result<Note> {
        self.lab.write(|journal| {
            let db = &journal.db;
            let tried = format!("SELECT 1 FROM {} WHERE expression = ?", query::TRIES);
            if !db.prepare_cached(&tried)?.exists([expression])? {
                let fault = "the library has no expression with exactly this text";
                return Err(ResearchError::bad(format!("`{expression:.80}`"), fault));
            }
            let changed = change(Note::of(db, expression)?);
            db.execute(
                "INSERT OR REPLACE INTO expression_notes VALUES (?, ?, ?)",
                (expression, changed.starred, &changed.note),
            )?;
            Ok(changed)
        })
    }
}

impl Note {
    fn of(db: &Connection, expression: &str) -> Result<Self> {
        let sql = "SELECT starred, note FROM expression_notes WHERE expression = ?";
        let found = db.prepare_cached(sql)?.query_one([expression], |row| row.try_into());
        Ok(found.optional()?.map(|(starred, note)| Self { starred, note }).unwrap_or_default())
    }
}
