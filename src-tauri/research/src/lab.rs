//! The entry point: one research ledger, and a handle for each concern.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use alpha_base::files;
use alpha_base::mutex::lock;
use alpha_prices::Prices;
use rusqlite::{Connection, TransactionBehavior};

use crate::ledger::{Journal, SCHEMA};
use crate::trials::KeptEngine;
use crate::{
    Backtests, Candidates, Cards, Corpus, Executor, Fixtures, Generator, PlatformChecks, Repairs,
    Reports, ResearchError, Result, Runs, Searches, ShortList, Trials,
};

/// One ledger. Creating this touches no file; the first use creates the ledger if it is missing.
pub struct Lab {
    path: PathBuf,
    prices: Prices,
    pub(crate) kept_engine: KeptEngine,
    shared: Mutex<Option<Connection>>,
}

impl Lab {
    /// `prices` is the folder of the price sets, which several ledgers may share.
    pub fn at(path: impl Into<PathBuf>, prices: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            prices: Prices::at(prices),
            kept_engine: KeptEngine::default(),
            shared: Mutex::default(),
        }
    }

    pub fn prices(&self) -> &Prices {
        &self.prices
    }

    pub fn backtests(&self) -> Backtests<'_> {
        Backtests { lab: self }
    }

    pub fn runs(&self) -> Runs<'_> {
        Runs { lab: self }
    }

    pub fn executor(&self) -> Executor<'_> {
        Executor { lab: self }
    }

    pub fn searches(&self) -> Searches<'_> {
        Searches { lab: self }
    }

    pub fn fixtures(&self) -> Fixtures<'_> {
        Fixtures { lab: self }
    }

    pub fn candidates(&self) -> Candidates<'_> {
        Candidates { lab: self }
    }

    pub fn reports(&self) -> Reports<'_> {
        Reports { lab: self }
    }

    pub fn checks(&self) -> PlatformChecks<'_> {
        PlatformChecks { lab: self }
    }

    pub fn short_list(&self) -> ShortList<'_> {
        ShortList { lab: self }
    }

    pub fn trials(&self) -> Trials<'_> {
        Trials { lab: self }
    }

    pub fn memory(&self) -> crate::Memory<'_> {
        crate::Memory { lab: self }
    }

    pub fn library(&self) -> crate::Library<'_> {
        crate::Library { lab: self }
    }

    pub fn cards(&self) -> Cards<'_> {
        Cards { lab: self }
    }

    pub fn corpus(&self) -> Corpus<'_> {
        Corpus { lab: self }
    }

    pub fn generator(&self) -> Generator<'_> {
        Generator { lab: self }
    }

    pub fn repairs(&self) -> Repairs<'_> {
        Repairs { lab: self }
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
        let journal = self.journal()?;
        let outcome = work(&journal)?;
        journal.commit()?;
        Ok(outcome)
    }

    /// A connection of its own, inside a transaction.
    pub(crate) fn journal(&self) -> Result<Journal> {
        Journal::open(&self.path, self.lock_file("turn"))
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
