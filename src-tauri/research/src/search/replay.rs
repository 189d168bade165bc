//! A search's trials in the ledger, and bringing the search back to where they end.

use alpha_backtest::Metrics;
use alpha_base::sqlite::AsJson;
use alpha_search::{Candidate, Outcome, Search};
use rusqlite::Connection;
use sha2::{Digest, Sha256};

use super::prices;
use super::stored::{Progress, Stored};
use crate::ledger::RunReader;
use crate::trials::{TrialLog, TrialOrigin, TrialSetup, read_metrics};
use crate::{Lab, ResearchError, Result, RunId};

/// One trial, as the ledger keeps it.
#[derive(Debug, Clone)]
pub(super) struct Tried {
    pub expression: String,
    /// None if it could not run.
    pub metrics: Option<Metrics>,
    pub outcome: Outcome,
}

/// A search, with a digest of all that it has been told.
pub(super) struct Tracked {
    pub search: Search,
    digest: Sha256,
    most_finalists: usize,
}

impl Tracked {
    /// A search that has been told nothing yet.
    pub(super) fn new(lab: &Lab, id: &RunId, stored: &Stored) -> Result<Self> {
        let schema = lab.read(|db| prices::schema(RunReader { db, id }))?;
        Ok(Self {
            search: Search::new(stored.plan(), schema, stored.terms.searched_days as usize),
            digest: Sha256::new(),
            most_finalists: stored.terms.most_finalists as usize,
        })
    }

    /// Tells it the next batch of stored trials, which must be those that it asks for. A batch at a
    /// time, so that the ledger is never held for long.
    pub(super) fn replay_batch(&mut self, lab: &Lab, id: &RunId) -> Result<Vec<Tried>> {
        let (first, (asked, _)) = (self.search.trials() + 1, self.search.ask());
        let found = lab.read(|db| read(db, id, first, asked.len() as u32))?;
        let is_stored = |at: usize| {
            Option::zip(asked.get(at), found.get(at))
                .is_some_and(|(a, b)| a.expression == b.expression)
        };
        if let Some(at) = (0..asked.len().max(1)).find(|&at| !is_stored(at)) {
            let number = first as usize + at;
            return Err(ResearchError::Unverified(format!(
                "trial {number} is missing, or is not the one that the search asks for"
            )));
        }
        self.tell(asked, &found);
        Ok(found)
    }

    pub(super) fn tell(&mut self, asked: Vec<Candidate>, batch: &[Tried]) {
        for Tried { expression, metrics, outcome } in batch {
            self.digest.update(serde_json::json!([expression, metrics]).to_string());
            self.digest.update(outcome.to_bytes());
        }
        self.search.tell(asked.into_iter().zip(batch.iter().map(|one| one.outcome.clone())));
    }

    pub(super) fn progress(&self) -> Progress {
        if self.search.trials() == 0 {
            return Progress::default();
        }
        Progress {
            trials: self.search.trials(),
            leaders: self.search.leaders(self.most_finalists),
            records: self.search.records().into(),
            digest: hex::encode(self.digest.clone().finalize()),
        }
    }

    pub(super) fn require_progress(&self, stored: &Progress) -> Result<()> {
        match self.progress() == *stored {
            true => Ok(()),
            false => {
                Err(ResearchError::Unverified("a trial of the search has been changed".into()))
            }
        }
    }

    /// Stores the batch that it has just been told.
    pub(super) fn store(
        &self,
        db: &Connection,
        (id, setup): (&RunId, &TrialSetup),
        batch: &[Tried],
    ) -> Result<()> {
        let progress = self.progress();
        let mut insert = db.prepare_cached("INSERT INTO search_outcomes VALUES (?, ?)")?;
        for (ordinal, one) in (progress.trials + 1 - batch.len() as u32..).zip(batch) {
            let origin = TrialOrigin::Search { run: id.clone(), ordinal };
            let trial =
                TrialLog(db).record(setup, &origin, &one.expression, one.metrics.as_ref())?;
            insert.execute((trial, one.outcome.to_bytes()))?;
        }
        db.prepare_cached("INSERT OR REPLACE INTO search_progress VALUES (?, ?, ?)")?.execute((
            id,
            progress.trials,
            AsJson(&progress),
        ))?;
        Ok(())
    }
}

/// It ends before the first that is missing or cannot be read.
fn read(db: &Connection, id: &RunId, first: u32, count: u32) -> Result<Vec<Tried>> {
    let mut select = db.prepare_cached(
        "SELECT * FROM trials JOIN search_outcomes ON trial_id = trials.id
         WHERE run_id = ?1 AND origin = 'search' AND ordinal >= ?2 AND ordinal < ?2 + ?3
         ORDER BY ordinal",
    )?;
    let (mut rows, mut found) = (select.query((id, first, count))?, Vec::new());
    while let Some(row) = rows.next()?
        && let Some(outcome) = Outcome::from_bytes(&row.get::<_, Vec<u8>>("outcome")?)
    {
        let (expression, metrics) = (row.get("expression")?, read_metrics(row)?);
        found.push(Tried { expression, metrics, outcome });
    }
    Ok(found)
}
