//! Holding a result against where it came from, for `verify`.

use alpha_backtest::Cancel;
use rusqlite::OptionalExtension;

use crate::adapter::{Metrics, Replay};
use crate::ledger::{Candidate, Run, RunReader};
use crate::local::{self, Backtester, Failure};
use crate::memory::Scope;
use crate::{Fixture, Lab, Origin, Result, RunKind};

pub(super) struct Results<'a> {
    stored: RunReader<'a>,
    memory: Scope,
    source: Source<'a>,
}

enum Source<'a> {
    Fixture(Option<Replay<'a>>),
    /// It cannot be asked again without spending quota.
    Brain,
    Prices(Box<Backtester>),
}

type Fault = Option<&'static str>;

impl<'a> Results<'a> {
    pub(super) fn new(
        lab: &Lab,
        stored: RunReader<'a>,
        run: &Run,
        fixture: Option<&'a Fixture>,
    ) -> Result<Self> {
        let source = match &run.contract.kind {
            RunKind::Replay => Source::Fixture(fixture.map(Replay::new)),
            RunKind::Live { .. } => Source::Brain,
            RunKind::Local(prices) => {
                Source::Prices(Backtester::new(lab, &run.contract.dataset, prices)?.into())
            }
        };
        Ok(Self { stored, memory: Scope::of(&run.contract, run.fixture.clone()), source })
    }

    pub(super) fn fault_in(
        &mut self,
        candidate: &Candidate,
        derived: RunReader,
        metrics: &Option<Metrics>,
    ) -> Result<Fault> {
        let Candidate { proposal, settings, .. } = candidate;
        let unless = |holds: bool, fault| (!holds).then_some(fault);
        Ok(match (&mut self.source, Origin::of(derived, &candidate.id)?) {
            (Source::Prices(backtester), origin) => {
                let again =
                    match backtester.trial(&proposal.expression, settings, &Cancel::default()) {
                        Ok(trial) => Some(trial.metrics),
                        Err(Failure::Prices(error)) => return Err(error),
                        Err(Failure::Cancelled | Failure::Refused(_)) => None,
                    };
                let agrees = metrics.as_ref().zip(again).is_some_and(|(a, b)| local::agree(a, &b));
                let is_counted = origin.is_some() || self.is_counted(candidate, metrics)?;
                unless(agrees, "has other metrics than its backtest gives now")
                    .or(unless(is_counted, "has a result whose trial is missing or changed"))
            }
            (Source::Fixture(_) | Source::Brain, Some(origin)) => {
                let earlier = self.memory.simulations(self.stored.db, &candidate.fingerprint)?;
                let mut of_origin = earlier.iter().filter(|one| one.origin.run_id == origin.run_id);
                let is_same = of_origin.any(|one| one.result.metrics == *metrics);
                unless(is_same, "has other metrics than the run that it reuses")
            }
            (Source::Fixture(Some(replay)), None) => {
                let scenario = replay.scenario(&proposal.expression, settings);
                let is_same = scenario.is_some_and(|it| it.result.metrics == *metrics);
                unless(is_same, "has other metrics than the fixture")
            }
            (Source::Fixture(None) | Source::Brain, None) => None,
        })
    }

    fn is_counted(&self, candidate: &Candidate, metrics: &Option<Metrics>) -> Result<bool> {
        let mut select = self.stored.db.prepare_cached(
            "SELECT sharpe FROM trials WHERE origin = 'run' AND run_id = ? AND ordinal = ?",
        )?;
        let sharpe = select.query_one((self.stored.id, candidate.number), |row| row.get(0));
        Ok(sharpe.optional()? == metrics.as_ref().map(|metrics| metrics.sharpe))
    }
}
