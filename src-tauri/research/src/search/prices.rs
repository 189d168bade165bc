//! The prices that a search froze, and the engine that tries its candidates on them.

use std::collections::BTreeSet;
use std::ops::Range;

use alpha_backtest::{
    Cancel, Engine, Error, MEMORY_BUDGET, Panel, Program, Schema, Trial, compile,
};
use alpha_prices::Snapshot;
use alpha_search::{Counts, Judgement, Outcome, Search};

use super::replay::Tried;
use super::stored::{Stored, Terms};
use crate::ledger::RunReader;
use crate::local::rules;
use crate::run::Gates;
use crate::{FrozenPrices, Lab, Result, RunId};

/// The engine may hold so many grids, and its cache a quarter of them. More would seldom be used again.
const MOST_GRIDS: usize = 256;

pub(super) struct Backtester {
    /// It is given only the searched days.
    engine: Engine,
    searched: Range<usize>,
    cost_bps: f64,
    /// With the held-back days, for the verdict alone.
    unsealed: Panel,
}

impl Backtester {
    pub(super) fn of(lab: &Lab, id: &RunId, stored: &Stored) -> Result<Self> {
        let (plan, days) = (stored.plan(), &stored.terms.days);
        let schema = lab.read(|db| schema(RunReader { db, id }))?;
        let mut names = names_used(&plan.starts, &schema, stored);
        names.extend(plan.fields.into_iter().chain(plan.groups));
        let snapshot = snapshot(lab, &stored.set, &stored.prices)?;
        let unsealed = snapshot.load_through(&Vec::from_iter(names), days.last_held_back)?;
        let searched = days.searched(unsealed.dates());
        let grid = searched.end * unsealed.symbols().len() * size_of::<f32>();
        let budget = MEMORY_BUDGET.min(MOST_GRIDS * grid);
        let engine = Engine::with_budget(unsealed.first_days(searched.end), budget);
        Ok(Self { engine, searched, cost_bps: plan.settings.cost_bps, unsealed })
    }

    /// It fails only if it is cancelled.
    pub(super) fn trials(
        &mut self,
        expressions: impl IntoIterator<Item = String>,
        programs: &[Program],
        cancel: &Cancel,
    ) -> Result<Vec<Tried>, Error> {
        let results = self.engine.trials(programs, cancel)?.into_iter().map(Result::ok);
        let outcome = |trial| Outcome::of(&trial, self.searched.clone(), self.cost_bps);
        let tried = |(expression, trial): (String, Option<Trial>)| Tried {
            expression,
            metrics: trial.as_ref().map(|trial| trial.metrics),
            outcome: trial.map_or(Outcome::NOTHING, outcome),
        };
        Ok(expressions.into_iter().zip(results).map(tried).collect())
    }

    pub(super) fn judge(
        &self,
        search: &Search,
        terms: &Terms,
        earlier: Counts,
        cancel: &Cancel,
    ) -> Result<Judgement, Error> {
        let most = terms.most_finalists as usize;
        alpha_search::judge(search, most, (&self.unsealed, &terms.days), earlier, cancel)
    }
}

pub(super) fn snapshot(lab: &Lab, set: &str, prices: &FrozenPrices) -> Result<Snapshot> {
    Ok(lab.prices().version(set, &prices.version.clone().into())?)
}

/// As the run froze it.
pub(super) fn schema(reader: RunReader) -> Result<Schema> {
    Ok(rules::schema(&Gates::of(reader)?.metadata))
}

/// The fields and groups that these expressions need, with those that the settings need.
pub(super) fn names_used(
    expressions: &[String],
    schema: &Schema,
    stored: &Stored,
) -> BTreeSet<String> {
    let expressions = expressions.iter().map(String::as_str).chain(["close"]);
    let programs = expressions.flat_map(|text| compile(text, schema, &stored.terms.plan.settings));
    let names =
        |program: Program| Vec::from_iter(program.report_fields().into_iter().map(Into::into));
    programs.flat_map(names).collect()
}
