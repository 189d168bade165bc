//! Those of BRAIN's checks before a submission that can be computed here, with its published limits.

use serde::{Deserialize, Serialize};

use crate::Metrics;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "LocalCheck")]
pub struct Check {
    pub name: CheckName,
    pub passed: bool,
    pub value: f64,
    pub limit: f64,
}

/// Each is named, as on BRAIN, for the fault that it looks for.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type, strum::Display,
)]
#[serde(rename = "LocalCheckName", rename_all = "SCREAMING_SNAKE_CASE")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum CheckName {
    LowSharpe,
    LowFitness,
    LowTurnover,
    HighTurnover,
    ConcentratedWeight,
    /// On the most liquid third of the universe. It is left out if the prices have no volume.
    LowSubUniverseSharpe,
}

/// `sub_universe` is the Sharpe on the most liquid third and on the whole, both before costs.
pub(crate) fn checks(
    metrics: &Metrics,
    largest_weight: f64,
    sub_universe: Option<[f64; 2]>,
) -> Vec<Check> {
    let above = |name, value, limit| Check { name, passed: value > limit, value, limit };
    let below = |name, value, limit| Check { name, passed: value < limit, value, limit };
    let mut checks = vec![
        above(CheckName::LowSharpe, metrics.sharpe, 1.25),
        above(CheckName::LowFitness, metrics.fitness.unwrap_or(0.0), 1.0),
        above(CheckName::LowTurnover, metrics.turnover, 0.01),
        below(CheckName::HighTurnover, metrics.turnover, 0.7),
        below(CheckName::ConcentratedWeight, largest_weight, 0.1),
    ];
    checks.extend(sub_universe.map(|[third, whole]| {
        above(CheckName::LowSubUniverseSharpe, third, 0.75 * (1f64 / 3.0).sqrt() * whole)
    }));
    checks
}
