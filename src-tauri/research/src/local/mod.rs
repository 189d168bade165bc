//! Local runs: backtests on one frozen version of the team's own prices.

mod adapter;
mod backtester;
mod basis;
mod creation;
mod finalists;
pub(crate) mod pnl;
pub(crate) mod rules;
mod stopping;

pub(crate) use adapter::Local;
pub(crate) use backtester::{Backtester, Failure, hold_out_in_words};
pub use basis::Basis;
pub use creation::LocalForm;
pub use finalists::{Finalists, LocalOrigin};
use jiff::civil::Date;
use serde_json::json;
pub(crate) use stopping::until_stopped;

use crate::adapter::{Metrics, SimulationResult};
use crate::trials::TrialSetup;
use crate::{FrozenPrices, Lab, ResearchError, Result};

/// Another computer's vector instructions may round otherwise.
const TOLERANCE: f64 = 1e-6;

pub(crate) fn setup(
    name: &str,
    prices: &FrozenPrices,
    settings: alpha_backtest::Settings,
) -> TrialSetup {
    TrialSetup {
        prices: name.into(),
        version: prices.version.clone(),
        synthetic: prices.synthetic,
        last_day: prices.last_day,
        settings,
        engine: prices.engine.clone(),
    }
}

/// With the three other metrics where a live result has them.
pub(crate) fn result_of(metrics: &alpha_backtest::Metrics) -> SimulationResult {
    let &alpha_backtest::Metrics { sharpe, fitness, turnover, returns, drawdown, margin } = metrics;
    let extra = [("returns", returns), ("drawdown", drawdown), ("margin", margin)];
    let extra = extra.into_iter().map(|(name, value)| (name.into(), json!(value))).collect();
    let metrics = Metrics { sharpe: Some(sharpe), fitness, turnover: Some(turnover), extra };
    SimulationResult { completed: true, metrics: Some(metrics), ..SimulationResult::default() }
}

/// The reverse of [`result_of`].
pub(crate) fn engine_metrics(metrics: &Metrics) -> Option<alpha_backtest::Metrics> {
    let extra = |name| metrics.extra.get(name)?.as_f64();
    Some(alpha_backtest::Metrics {
        sharpe: metrics.sharpe?,
        fitness: metrics.fitness,
        turnover: metrics.turnover?,
        returns: extra("returns")?,
        drawdown: extra("drawdown")?,
        margin: extra("margin")?,
    })
}

pub(crate) fn agree(stored: &Metrics, again: &alpha_backtest::Metrics) -> bool {
    let numbers = |it: &alpha_backtest::Metrics| {
        [it.sharpe, it.fitness.unwrap_or_default(), it.turnover, it.returns, it.drawdown, it.margin]
    };
    let is_close = |(a, b): (f64, f64)| (a - b).abs() <= TOLERANCE * a.abs().max(1.0);
    engine_metrics(stored)
        .is_some_and(|stored| numbers(&stored).into_iter().zip(numbers(again)).all(is_close))
}

/// Earlier work may be computed again on days that were sealed later, but nothing new is tried there.
pub(crate) fn require_unsealed(lab: &Lab, set: &str, last_day: Date) -> Result<()> {
    match lab.prices().get(set)?.seal {
        Some(seal) if last_day > seal => Err(ResearchError::SealedSince(seal)),
        _ => Ok(()),
    }
}
