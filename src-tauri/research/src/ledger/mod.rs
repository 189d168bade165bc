//! The research ledger. A run changes only through an [`Event`], which one function turns into
//! rows; `verify` gives the same events to the same function and compares.

mod event;
mod journal;
mod project;
mod read;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use alpha_base::files;
use alpha_base::ledger::Schema;
use alpha_base::mutex::lock;
pub(crate) use event::{Decision, Event, Identity};
pub(crate) use journal::{Journal, new_id};
pub(crate) use project::{project, project_count};
pub(crate) use read::{Attempt, Candidate, RunReader, Usage, run_of};
use rusqlite::{Connection, TransactionBehavior};

use crate::{ResearchError, Result};

pub(crate) const SCHEMA: Schema = Schema {
    application_id: i32::from_be_bytes(*b"ADRS"),
    migrations: &[
        include_str!("../../../../migrations/research/001_runs.sql"),
        include_str!("../../../../migrations/research/002_cards.sql"),
        include_str!("../../../../migrations/research/003_names_and_room.sql"),
    ],
};

/// One ledger. Creating this touches no file; the first use creates the ledger if it is missing.
pub struct Lab {
    path: PathBuf,
    shared: Mutex<Option<Connection>>,
}

impl Lab {
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), shared: Mutex::default() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn init(&self) -> Result<()> {
        self.read(|_| Ok(()))
    }

    /// Reads all of the ledger, and fails if it is damaged.
    pub fn examine(&self) -> Result<()> {
        Ok(SCHEMA.examine(&self.path)?)
    }

    /// Changes whenever anything is written. It creates no ledger.
    pub fn version(&self) -> Result<Option<i64>> {
        let version =
            |db: &Connection| Ok(db.pragma_query_value(None, "data_version", |row| row.get(0))?);
        self.path.exists().then(|| self.read(version)).transpose()
    }

    /// Runs `work` on one consistent view.
    pub(crate) fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let mut shared = lock(&self.shared);
        let db = match &mut *shared {
            Some(db) => db,
            None => shared.insert(SCHEMA.open(&self.path)?),
        };
        let view = db.transaction_with_behavior(TransactionBehavior::Deferred)?;
        SCHEMA.require_known(&view, &self.path)?;
        work(&view)
    }

    /// Commits all of `work` or none of it.
    pub(crate) fn write<T>(&self, work: impl FnOnce(&Journal) -> Result<T>) -> Result<T> {
        let journal = Journal::open(self)?;
        let outcome = work(&journal)?;
        journal.commit()?;
        Ok(outcome)
    }

    pub(crate) fn refuse_own_file(&self, output: &Path) -> Result<()> {
        match files::is_same(output, &self.path) {
            true => Err(ResearchError::bad(output.display(), "it is the ledger itself")),
            false => Ok(()),
        }
    }

    /// A lock file, in a folder beside the ledger.
    pub(crate) fn lock_file(&self, name: &str) -> PathBuf {
        let ledger = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        files::with_suffix(&ledger, ".locks").join(name)
    }
}
