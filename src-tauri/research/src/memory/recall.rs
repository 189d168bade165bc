//! Looking for the earlier result of a candidate.

use alpha_base::sqlite::AsJson;
use rusqlite::Connection;

use super::Origin;
use crate::adapter::SimulationResult;
use crate::ledger::{Candidate, RunReader};
use crate::local::{self, rules};
use crate::trials::{TrialLog, TrialOrigin};
use crate::{Contract, FrozenPrices, Result, RunId, RunKind, Settings};

/// The results that may stand for a run's own.
pub(crate) enum Scope {
    /// Those of replays of the fixture with this hash.
    Fixture(Option<String>),
    /// Those of live runs. A fingerprint holds the cell.
    Brain,
    /// Every trial on these days of this version of a price set.
    Prices(String, FrozenPrices),
}

/// What would be simulated.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    pub expression: &'a str,
    pub settings: &'a Settings,
    pub fingerprint: &'a str,
}

#[derive(Clone)]
pub(crate) struct Earlier {
    pub origin: Origin,
    pub result: SimulationResult,
}

impl Scope {
    pub(crate) fn of(contract: &Contract, fixture: Option<String>) -> Self {
        match &contract.kind {
            RunKind::Replay => Self::Fixture(fixture),
            RunKind::Live { .. } => Self::Brain,
            RunKind::Local(prices) => Self::Prices(contract.dataset.clone(), prices.clone()),
        }
    }

    pub(crate) fn of_run(reader: RunReader) -> Result<Self> {
        let run = reader.get()?;
        Ok(Self::of(&run.contract, run.fixture))
    }

    pub(crate) fn recall(&self, db: &Connection, wanted: Wanted) -> Result<Option<Earlier>> {
        match self {
            Self::Fixture(_) | Self::Brain => Ok(self.simulations(db, wanted.fingerprint)?.pop()),
            Self::Prices(name, prices) => tried(db, name, prices, wanted),
        }
    }

    /// The results that runs have simulated for themselves, the newest last.
    pub(crate) fn simulations(&self, db: &Connection, fingerprint: &str) -> Result<Vec<Earlier>> {
        let (mode, fixture) = match self {
            Self::Fixture(hash @ Some(_)) => ("replay", hash),
            Self::Brain => ("live", &None),
            Self::Fixture(None) | Self::Prices(..) => return Ok(Vec::new()),
        };
        let mut select = db.prepare_cached(
            "SELECT runs.id, sent_at, result FROM candidates
             JOIN runs ON runs.id = candidates.run_id
             JOIN simulation_attempts AS attempt ON attempt.candidate_id = candidates.id
             WHERE fingerprint = ? AND contract ->> 'adapter_mode' = ? AND fixture IS ?
               AND attempt.state = 'COMPLETED'
               AND candidates.id NOT IN (SELECT candidate_id FROM reused_results)
             ORDER BY attempt.rowid",
        )?;
        let rows = select.query_map((fingerprint, mode, fixture), |row| row.try_into())?;
        let earlier = rows.map(|row| {
            let (run, at, AsJson(result)) = row?;
            let origin = Origin { at, place: run_in_words(db, &run)?, run_id: Some(run) };
            Ok(Earlier { origin, result })
        });
        earlier.collect()
    }
}

fn tried(
    db: &Connection,
    name: &str,
    prices: &FrozenPrices,
    wanted: Wanted,
) -> Result<Option<Earlier>> {
    let Ok(settings) = rules::parse(wanted.settings) else { return Ok(None) };
    let setup = local::setup(name, prices, settings);
    let Some(trial) = TrialLog(db).twin(&setup, wanted.expression)? else { return Ok(None) };
    let (place, run_id) = match trial.origin {
        TrialOrigin::Workbench => ("the workbench".into(), None),
        TrialOrigin::Command => ("the command line".into(), None),
        TrialOrigin::Assistant => ("an assistant's backtest".into(), None),
        TrialOrigin::Run { run, .. } | TrialOrigin::Search { run, .. } => {
            (run_in_words(db, &run)?, Some(run))
        }
    };
    let origin = Origin { at: trial.at, place, run_id };
    Ok(trial.metrics.map(|metrics| Earlier { origin, result: local::result_of(&metrics) }))
}

fn run_in_words(db: &Connection, id: &RunId) -> Result<String> {
    Ok(match (RunReader { db, id }).name()? {
        Some(name) => format!("the run “{name}”"),
        None => format!("run {id:.8}"),
    })
}

impl<'a> From<&'a Candidate> for Wanted<'a> {
    fn from(candidate: &'a Candidate) -> Self {
        let Candidate { proposal, settings, fingerprint, .. } = candidate;
        Self { expression: &proposal.expression, settings, fingerprint }
    }
}
