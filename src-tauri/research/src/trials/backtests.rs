//! Backtesting outside a run: for the workbench, the command and assistants.

use alpha_backtest::{Backtest, ENGINE_VERSION, Error, Finding, Program, Settings, compile};
use alpha_base::cancel::{Cancel, Stopped};
use alpha_prices::{PricesError, SetName, Snapshot};
use jiff::civil::Date;
use serde::Serialize;

use super::kept::Loaded;
use super::{BacktestSet, SettingsForm, TrialId, TrialLog, TrialOrigin, TrialRow, TrialSetup};
use crate::{Lab, Proposal, ResearchError, Result};

/// Each result is recorded as a trial before anybody sees it. The engine is never given a sealed day.
#[derive(Clone, Copy)]
pub struct Backtests<'a> {
    pub(crate) lab: &'a Lab,
}

#[derive(Debug, Serialize, specta::Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum BacktestOutcome {
    Done {
        report: Box<TrialReport>,
    },
    /// It was not run, and is no trial.
    Refused {
        findings: Vec<Finding>,
    },
}

#[derive(Debug, PartialEq, Serialize, specta::Type)]
pub struct TrialReport {
    pub prices: SetName,
    pub synthetic: bool,
    pub trial: TrialRow,
    pub backtest: Backtest,
}

impl Backtests<'_> {
    /// Those that are not hidden. A damaged one is left out too, and using it says what is wrong.
    pub fn sets(self) -> Result<Vec<BacktestSet>> {
        let prices = self.lab.prices();
        let sets = prices.list()?.into_iter().filter(|set| !set.hidden);
        let snapshots = sets.filter_map(|set| prices.newest(set.name.as_str()).ok());
        snapshots.map(|snapshot| self.set_of(&snapshot)).collect()
    }

    pub fn set(self, prices: &str) -> Result<BacktestSet> {
        self.set_of(&self.lab.prices().newest(prices)?)
    }

    /// Errors and warnings, found without loading any prices. This is no trial.
    pub fn check(
        self,
        prices: &str,
        expression: &str,
        settings: &SettingsForm,
    ) -> Result<Vec<Finding>> {
        let schema = self.lab.prices().get(prices)?.newest().schema();
        let (settings, faults) = match settings.parse() {
            Ok(settings) => (settings, Vec::new()),
            Err(faults) => (Settings::default(), faults),
        };
        Ok([alpha_backtest::check(expression, &schema, &settings), faults].concat())
    }

    /// One expression in full, on the set's newest version, as a try of the workbench.
    pub fn one(
        self,
        prices: &str,
        expression: &str,
        settings: &SettingsForm,
        cancel: &Cancel,
    ) -> Result<BacktestOutcome> {
        Proposal::of(expression).check().map_err(|it| ResearchError::bad("The expression", it))?;
        let snapshot = self.lab.prices().newest(prices)?;
        let schema = snapshot.schema();
        let program = match settings.parse().and_then(|it| compile(expression, &schema, &it)) {
            Ok(program) => program,
            Err(findings) => return Ok(BacktestOutcome::Refused { findings }),
        };
        let backtest = match self.in_full(&snapshot, snapshot.last_day(), &program, cancel)? {
            Ok(backtest) => backtest,
            Err(finding) => return Ok(BacktestOutcome::Refused { findings: vec![finding] }),
        };
        let setup = TrialSetup::of(&snapshot, program.settings());
        let id = self.record(cancel, |log| {
            log.record(&setup, &TrialOrigin::Workbench, expression.trim(), Some(&backtest.metrics))
        })?;
        let report = TrialReport::of(&snapshot, self.lab.trials().get(id)?.into(), backtest);
        Ok(BacktestOutcome::Done { report: report.into() })
    }

    /// Computes an earlier trial again, on the prices that it had. That is no new trial.
    pub fn reopen(self, id: TrialId, cancel: &Cancel) -> Result<TrialReport> {
        let trial = self.lab.trials().get(id)?;
        let TrialSetup { prices, version, last_day, settings, .. } = &trial.setup;
        let snapshot = self.lab.prices().version(prices, &version.clone().into())?;
        if *last_day > snapshot.last_day() {
            let (name, seal) = (snapshot.name().clone(), snapshot.last_day());
            return Err(PricesError::Sealed { name, seal }.into());
        }
        let unusable = |finding: &Finding| ResearchError::bad(format!("Trial {id}"), finding);
        let program = compile(&trial.expression, &snapshot.schema(), settings)
            .map_err(|findings| unusable(&findings[0]))?;
        let backtest = self.in_full(&snapshot, *last_day, &program, cancel)?;
        Ok(TrialReport::of(&snapshot, trial.into(), backtest.map_err(|it| unusable(&it))?))
    }

    pub(super) fn set_of(self, snapshot: &Snapshot) -> Result<BacktestSet> {
        Ok(BacktestSet::of(snapshot, self.lab.trials().count(snapshot.name().as_str())?))
    }

    /// Waiting for the ledger may take long, so a cancel counts until that wait is over.
    pub(super) fn record<T>(
        self,
        cancel: &Cancel,
        write: impl FnOnce(TrialLog) -> Result<T>,
    ) -> Result<T> {
        self.lab.write(|journal| match cancel.is_cancelled() {
            true => Err(Stopped::Cancelled.into()),
            false => write(TrialLog(&journal.db)),
        })
    }

    fn in_full(
        self,
        snapshot: &Snapshot,
        last_day: Date,
        program: &Program,
        cancel: &Cancel,
    ) -> Result<Result<Backtest, Finding>> {
        let kept = &self.lab.kept_engine;
        let mut loaded =
            Loaded::with_fields(kept.take(), snapshot, last_day, program.report_fields())?;
        let backtest = loaded.engine.backtest(program, &cancel.flag().into());
        kept.keep(loaded);
        match backtest {
            Err(Error::Cancelled) => Err(Stopped::Cancelled.into()),
            other => Ok(other.map_err(|error| error.finding())),
        }
    }
}

impl TrialReport {
    fn of(snapshot: &Snapshot, trial: TrialRow, backtest: Backtest) -> Self {
        Self {
            prices: snapshot.name().clone(),
            synthetic: snapshot.is_synthetic(),
            trial,
            backtest,
        }
    }
}

impl TrialSetup {
    /// On all of the snapshot's unsealed days, by today's engine.
    pub(super) fn of(snapshot: &Snapshot, settings: &Settings) -> Self {
        Self {
            prices: snapshot.name().to_string(),
            version: snapshot.id().as_str().into(),
            synthetic: snapshot.is_synthetic(),
            last_day: snapshot.last_day(),
            settings: settings.clone(),
            engine: ENGINE_VERSION.into(),
        }
    }
}
