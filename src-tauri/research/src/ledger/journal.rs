//! A connection that writes. Dropping it rolls back what is not committed.

use std::cell::RefCell;
use std::collections::btree_map::{BTreeMap, Entry};
use std::path::{Path, PathBuf};
use std::time::Duration;

use alpha_base::ledger::LedgerError;
use alpha_base::lock::{Access, FileLock};
use alpha_base::sqlite::AsJson;
use jiff::Timestamp;
use rusqlite::{Connection, params};
use serde::Serialize;

use super::{Event, RunReader, SCHEMA, project, project_count};
use crate::{Fixture, Result, RunId, input};

const TURN_WAIT: Duration = Duration::from_secs(60);

pub(crate) struct Journal {
    pub db: Connection,
    path: PathBuf,
    turnstile: PathBuf,
    /// The number of the last event of each run that this transaction has written to.
    sequences: RefCell<BTreeMap<RunId, u32>>,
}

impl Journal {
    /// It starts inside a transaction.
    pub(crate) fn open(path: &Path, turnstile: PathBuf) -> Result<Self> {
        let db = SCHEMA.open(path)?;
        db.set_prepared_statement_cache_capacity(64);
        // Random IDs touch index pages all over, so 32 MB of them wait for a checkpoint. Each commit is as durable.
        db.execute_batch("PRAGMA cache_size = -32000; PRAGMA wal_autocheckpoint = 8000; PRAGMA temp_store = MEMORY")?;
        let journal = Self { db, path: path.into(), turnstile, sequences: RefCell::default() };
        journal.begin()?;
        Ok(journal)
    }

    /// A worker begins again the moment it commits, which would starve a stop. So whoever waits for
    /// SQLite's lock holds a turnstile, and the worker has to queue behind that.
    pub(crate) fn begin(&self) -> Result<()> {
        let _turn = FileLock::acquire(&self.turnstile, Access::Exclusive, TURN_WAIT)?
            .ok_or_else(|| LedgerError::Busy(self.path.clone()))?;
        self.db.execute_batch("BEGIN IMMEDIATE")?;
        SCHEMA.require_known(&self.db, &self.path)?;
        Ok(())
    }

    pub(crate) fn commit(&self) -> Result<()> {
        for (run, events) in self.sequences.take() {
            project_count(&self.db, &run, events)?;
        }
        Ok(self.db.execute_batch("COMMIT")?)
    }

    pub(crate) fn run<'a>(&'a self, id: &'a RunId) -> RunReader<'a> {
        RunReader { db: &self.db, id }
    }

    pub(crate) fn record(&self, run: &RunId, event: &Event) -> Result<()> {
        let (at, kind) = (Timestamp::now(), <&str>::from(event));
        project(&self.db, run, at, event)?;
        let sequence = self.next_in(run)?;
        self.db
            .prepare_cached("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)")?
            .execute(params![run, sequence, new_id::<String>(), at, kind, AsJson(event)])?;
        tracing::debug!(run_id = %run, sequence, event = kind, payload = %input::canonical_json(event));
        Ok(())
    }

    fn next_in(&self, run: &RunId) -> Result<u32> {
        let mut sequences = self.sequences.borrow_mut();
        let last = match sequences.entry(run.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let mut stored = self.db.prepare_cached("SELECT events FROM runs WHERE id = ?")?;
                new.insert(stored.query_one([run], |row| row.get(0))?)
            }
        };
        *last += 1;
        Ok(*last)
    }

    /// Stores metadata or a fixture, and returns the hash that it is kept under.
    pub(crate) fn store_frozen(
        &self,
        content: &impl Serialize,
        of_fixture: Option<&Fixture>,
    ) -> Result<String> {
        let synthetic = of_fixture.is_some_and(|fixture| fixture.synthetic);
        let proposals = of_fixture.map_or(0, |fixture| fixture.candidates.len());
        let basis = of_fixture.and_then(|fixture| fixture.local.as_ref()).map(AsJson);
        let payload = input::canonical_json(content);
        let id = input::hash(&payload);
        self.db.execute(
            "INSERT OR IGNORE INTO metadata_snapshots VALUES (?, ?, ?, ?, ?)",
            (&id, synthetic, proposals as u32, payload, basis),
        )?;
        Ok(id)
    }
}

pub(crate) fn new_id<Id: From<String>>() -> Id {
    uuid::Uuid::new_v4().to_string().into()
}
