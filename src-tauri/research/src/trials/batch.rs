//! Many expressions at once, each to its metrics alone.

use alpha_backtest::{Finding, Metrics, Program, Schema, Settings, compile};
use alpha_base::cancel::{Cancel, Stopped};
use alpha_prices::Snapshot;
use jiff::civil::Date;
use serde_json::json;

use super::kept::Loaded;
use super::{BacktestSet, Backtests, TrialOrigin, TrialSetup};
use crate::{CandidateList, Proposal, Result};

/// Expressions in one call of the engine share their work, and each holds its daily PnL meanwhile.
const AT_ONCE: usize = 1024;

#[derive(Debug)]
pub struct Batch {
    /// Its count of trials includes this batch's.
    pub set: BacktestSet,
    /// One for each expression, in order. One with findings was not run, and is no trial.
    pub results: Vec<Result<Measured, Vec<Finding>>>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Measured {
    pub metrics: Metrics,
    /// The first and last measured days.
    pub from: Date,
    pub to: Date,
    pub settings: Settings,
}

impl Backtests<'_> {
    /// On the set's newest version. An entry's own settings count for more than the `common` ones.
    /// The trials are recorded together, so a batch that is cancelled leaves none.
    pub fn batch(
        self,
        prices: &str,
        list: &CandidateList,
        common: &crate::Settings,
        origin: &TrialOrigin,
        cancel: &Cancel,
    ) -> Result<Batch> {
        let snapshot = self.lab.prices().newest(prices)?;
        let schema = snapshot.schema();
        let (mut loaded, mut results) = (self.lab.kept_engine.take(), Vec::new());
        for entries in list.entries.chunks(AT_ONCE) {
            let programs =
                entries.iter().map(|(_, proposal)| program_of(proposal, common, &schema));
            results.extend(measure(programs.collect(), &snapshot, &mut loaded, cancel)?);
        }
        loaded.into_iter().for_each(|loaded| self.lab.kept_engine.keep(loaded));

        self.record(cancel, |log| {
            for (expression, result) in list.expressions().zip(&results) {
                if let Ok(Measured { metrics, settings, .. }) = result {
                    let setup = TrialSetup::of(&snapshot, settings);
                    log.record(&setup, origin, expression, Some(metrics))?;
                }
            }
            Ok(())
        })?;
        Ok(Batch { set: self.set_of(&snapshot)?, results })
    }

    /// The errors and warnings of each entry, found without loading any prices. These are no trials.
    pub fn check_batch(
        self,
        prices: &str,
        list: &CandidateList,
        common: &crate::Settings,
    ) -> Result<Vec<Vec<Finding>>> {
        let schema = self.lab.prices().get(prices)?.newest().schema();
        let findings = |(_, proposal): &(_, Proposal)| match settings_of(proposal, common) {
            Ok(settings) => alpha_backtest::check(&proposal.expression, &schema, &settings),
            Err(findings) => findings,
        };
        Ok(list.entries.iter().map(findings).collect())
    }
}

fn settings_of(proposal: &Proposal, common: &crate::Settings) -> Result<Settings, Vec<Finding>> {
    let own = proposal.settings.iter().filter(|(_, value)| !value.is_null());
    let mut settings = common.clone();
    settings.extend(own.map(|(name, value)| (name.clone(), value.clone())));
    Settings::from_json(&json!(settings))
}

fn program_of(
    proposal: &Proposal,
    common: &crate::Settings,
    schema: &Schema,
) -> Result<Program, Vec<Finding>> {
    compile(&proposal.expression, schema, &settings_of(proposal, common)?)
}

fn measure(
    programs: Vec<Result<Program, Vec<Finding>>>,
    snapshot: &Snapshot,
    loaded: &mut Option<Loaded>,
    cancel: &Cancel,
) -> Result<Vec<Result<Measured, Vec<Finding>>>> {
    let sound: Vec<_> = programs.iter().flatten().cloned().collect();
    let fields = sound.iter().flat_map(Program::fields);
    let enough = Loaded::with_fields(loaded.take(), snapshot, snapshot.last_day(), fields)?;
    let engine = &mut loaded.insert(enough).engine;
    let trials = engine.trials(&sound, &cancel.flag().into()).map_err(|_| Stopped::Cancelled)?;

    let (mut trials, dates) = (trials.into_iter(), snapshot.dates());
    let measured = |program: Result<Program, _>| {
        let settings = program?.settings().clone();
        let trial = trials.next().expect("a result for each program");
        let trial = trial.map_err(|error| vec![error.finding()])?;
        let (from, to) = (dates[trial.first_day], dates[trial.first_day + trial.pnl.len() - 1]);
        Ok(Measured { metrics: trial.metrics, from, to, settings })
    };
    Ok(programs.into_iter().map(measured).collect())
}
