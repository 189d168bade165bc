//! Whether a finalist holds up when small things change. None of this bears on the verdict.

use alpha_backtest::{AfterCosts, Backtest, Cancel, Engine, Error, Schema, Settings, compile};
use serde::{Deserialize, Serialize};

use crate::tree::Tree;

const WINDOW_SCALES: [f64; 5] = [0.5, 0.75, 1.0, 1.5, 2.0];

/// The years cover all the unsealed days, and the rest only the searched ones.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Stability {
    pub years: Vec<YearSharpe>,
    /// Empty for an expression with no window.
    pub windows: Vec<Neighbour>,
    pub costs: Vec<AfterCosts>,
    pub sharpe_one_day_late: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct YearSharpe {
    pub year: i16,
    pub days: u32,
    pub sharpe: f64,
}

/// The finalist with all its windows made longer or shorter.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Neighbour {
    pub scale: f64,
    pub expression: String,
    pub sharpe: f64,
}

impl Stability {
    pub(crate) fn of(searched: &Backtest, unsealed: &Backtest, windows: Vec<Neighbour>) -> Self {
        let years = unsealed.years.iter().map(|year| YearSharpe {
            year: year.year,
            days: year.days,
            sharpe: year.metrics.sharpe,
        });
        Self {
            years: years.collect(),
            windows,
            costs: searched.sharpe_after_costs.clone(),
            sharpe_one_day_late: searched.sharpe_one_day_late,
        }
    }
}

/// A neighbour that cannot run is left out.
pub(crate) fn neighbours(
    expression: &str,
    (schema, settings): (&Schema, &Settings),
    engine: &mut Engine,
    cancel: &Cancel,
) -> Result<Vec<Neighbour>, Error> {
    let has_windows = |tree: &Tree| tree.with_windows(&|days| days + 1) != *tree;
    let Some(tree) = Tree::parse(expression).filter(has_windows) else { return Ok(Vec::new()) };
    let mut found = Vec::new();
    for scale in WINDOW_SCALES {
        // A mean or a spread needs two days.
        let scaled = |days: u32| ((f64::from(days) * scale).round() as u32).max(days.min(2));
        let expression = tree.with_windows(&scaled).to_string();
        let Ok(program) = compile(&expression, schema, settings) else { continue };
        match engine.trial(&program, cancel) {
            Ok(trial) => found.push(Neighbour { scale, expression, sharpe: trial.metrics.sharpe }),
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            Err(_) => {}
        }
    }
    Ok(found)
}
