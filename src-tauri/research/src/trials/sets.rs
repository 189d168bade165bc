//! A price set, as someone who is about to write an expression needs to know it.

use alpha_backtest::DAYS_A_YEAR;
use alpha_prices::{SetName, Snapshot, VersionId};
use alpha_search::statistics::sharpe_of_luck;
use jiff::civil::Date;
use serde::Serialize;

/// Its newest version, without the sealed days.
#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
pub struct BacktestSet {
    pub name: SetName,
    pub version: VersionId,
    pub synthetic: bool,
    pub symbols: u32,
    pub first_day: Date,
    pub last_day: Date,
    pub fields: Vec<String>,
    pub groups: Vec<String>,
    /// Every one ever made on the set, in any of its versions.
    pub trials: u32,
    /// What the best of that many would reach over all these days, if they were pure noise.
    pub luck_sharpe: f64,
    /// How often its hold-out has been opened.
    pub openings: u32,
}

impl BacktestSet {
    pub(super) fn of(snapshot: &Snapshot, trials: u32) -> Self {
        let schema = snapshot.schema();
        let luck = sharpe_of_luck(trials.into(), snapshot.dates().len() as f64 / DAYS_A_YEAR);
        Self {
            name: snapshot.name().clone(),
            version: snapshot.id().clone(),
            synthetic: snapshot.is_synthetic(),
            symbols: snapshot.symbols().len() as u32,
            first_day: snapshot.first_day(),
            last_day: snapshot.last_day(),
            fields: schema.fields().map(Into::into).collect(),
            groups: schema.groups().map(Into::into).collect(),
            trials,
            luck_sharpe: (luck * 100.0).round() / 100.0,
            openings: snapshot.openings(),
        }
    }
}
