//! The engine, on the days of the version of the prices that a run froze.

use std::collections::BTreeSet;

use alpha_backtest::{Cancel, ENGINE_VERSION, Engine, Program, Schema, Trial};
use alpha_fastexpr::Finding;
use alpha_prices::Snapshot;
use jiff::civil::Date;

use super::rules;
use crate::adapter::Pnl;
use crate::{FrozenPrices, Lab, ResearchError, Result, Settings};

/// Fields stay loaded for later candidates, until there are more than this.
const MOST_LOADED: usize = 12;

pub(crate) struct Backtester {
    snapshot: Snapshot,
    schema: Schema,
    last_day: Date,
    loaded: BTreeSet<String>,
    engine: Option<Engine>,
}

pub(crate) enum Failure {
    Cancelled,
    /// No candidate is at fault.
    Prices(ResearchError),
    /// This candidate cannot be backtested, for this reason.
    Refused(String),
}

impl Backtester {
    pub(crate) fn new(lab: &Lab, name: &str, prices: &FrozenPrices) -> Result<Self> {
        if prices.engine != ENGINE_VERSION {
            return Err(ResearchError::OtherEngine(prices.engine.clone()));
        }
        let snapshot = lab.prices().version(name, &prices.version.clone().into())?;
        let (schema, last_day) = (snapshot.schema(), prices.last_day);
        Ok(Self { snapshot, schema, last_day, loaded: BTreeSet::new(), engine: None })
    }

    pub(crate) fn trial(
        &mut self,
        expression: &str,
        settings: &Settings,
        cancel: &Cancel,
    ) -> Result<Trial, Failure> {
        let program = alpha_backtest::compile(expression, &self.schema, &rules::parse(settings)?)?;
        let engine = self.engine_for(&program).map_err(Failure::Prices)?;
        engine.trial(&program, cancel).map_err(|error| match error {
            alpha_backtest::Error::Cancelled => Failure::Cancelled,
            other => Failure::Refused(other.to_string()),
        })
    }

    /// Of a trial that this has made.
    pub(crate) fn cumulative(&self, trial: &Trial) -> Pnl {
        let dates =
            self.engine.iter().flat_map(|engine| &engine.panel().dates()[trial.first_day..]);
        let totals = trial.pnl.iter().scan(0.0, |total, day| {
            *total += day;
            Some(*total)
        });
        dates.copied().zip(totals).collect()
    }

    fn engine_for(&mut self, program: &Program) -> Result<&mut Engine> {
        let needed: BTreeSet<String> = program.fields().into_iter().map(Into::into).collect();
        let kept = self.engine.take().filter(|_| needed.is_subset(&self.loaded));
        let engine = match kept {
            Some(engine) => engine,
            None => {
                let both = &needed | &self.loaded;
                self.loaded = if both.len() <= MOST_LOADED { both } else { needed };
                let names = Vec::from_iter(&self.loaded);
                Engine::new(self.snapshot.load_through(&names, self.last_day)?)
            }
        };
        Ok(self.engine.insert(engine))
    }
}

impl From<Vec<Finding>> for Failure {
    fn from(findings: Vec<Finding>) -> Self {
        Self::Refused(findings.iter().map(Finding::to_string).collect::<Vec<_>>().join("; "))
    }
}

impl From<&Snapshot> for FrozenPrices {
    fn from(snapshot: &Snapshot) -> Self {
        Self {
            version: snapshot.id().as_str().into(),
            synthetic: snapshot.is_synthetic(),
            first_day: snapshot.first_day(),
            last_day: snapshot.last_day(),
            engine: ENGINE_VERSION.into(),
        }
    }
}

/// As it stands now, since an opening bears on every result from the set.
pub(crate) fn hold_out_in_words(lab: &Lab, name: &str) -> String {
    let Ok(set) = lab.prices().get(name) else {
        return "unknown, since the set cannot be read".into();
    };
    let seal = set.seal.map_or("none".into(), |seal| format!("the days after {seal}"));
    match set.openings.len() {
        0 if set.seal.is_none() => seal,
        0 => format!("{seal}, never opened"),
        1 => format!("{seal}, opened once"),
        times => format!("{seal}, opened {times} times"),
    }
}
