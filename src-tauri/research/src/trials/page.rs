//! The trials that people and assistants have made on a set. Runs and searches list their own.

use alpha_backtest::Metrics;
use alpha_prices::PriceSet;
use jiff::Timestamp;
use jiff::civil::Date;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::log::{SELECT_TRIALS, read_trial};
use super::{SettingsForm, Trial, TrialId, TrialOrigin};
use crate::Result;

const MOST_ROWS: u32 = 1000;

/// The latest of each repeat. A trial that saw days which have been sealed since is left out.
const LISTED: &str = "
    SELECT max(trials.id) FROM trials INDEXED BY trials_outside_runs
    CROSS JOIN trial_setups ON trial_setups.id = setup
    WHERE run_id IS NULL AND prices = ?1 AND last_day <= ?2 GROUP BY setup, identity";

#[derive(Debug, Clone, Deserialize, specta::Type)]
pub struct TrialQuery {
    pub prices: String,
    pub order: TrialOrder,
    pub offset: u32,
    /// No more than 1,000 are given.
    pub limit: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum TrialOrder {
    Newest,
    /// The highest first.
    Sharpe,
    Fitness,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct TrialPage {
    pub trials: Vec<TrialRow>,
    /// On all pages together.
    pub total: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
pub struct TrialRow {
    pub id: TrialId,
    pub at: Timestamp,
    pub expression: String,
    pub settings: SettingsForm,
    pub origin: TrialOrigin,
    pub version: String,
    pub metrics: Option<Metrics>,
}

pub(super) fn read(db: &Connection, set: &PriceSet, query: &TrialQuery) -> Result<TrialPage> {
    let (prices, last_unsealed) = (set.name.as_str(), set.seal.unwrap_or(Date::MAX));
    let mut count = db.prepare_cached(&format!("SELECT count(*) FROM ({LISTED})"))?;
    let total = count.query_one((prices, last_unsealed), |row| row.get(0))?;
    let order = match query.order {
        TrialOrder::Newest => "",
        TrialOrder::Sharpe => "sharpe DESC,",
        TrialOrder::Fitness => "fitness DESC,",
    };
    let mut select = db.prepare_cached(&format!(
        "{SELECT_TRIALS} WHERE trials.id IN ({LISTED})
         ORDER BY {order} trials.id DESC LIMIT ?3 OFFSET ?4"
    ))?;
    let values = (prices, last_unsealed, query.limit.min(MOST_ROWS), query.offset);
    let trials = select.query_map(values, read_trial)?.map(|trial| Ok(trial?.into()));
    Ok(TrialPage { trials: trials.collect::<Result<_>>()?, total })
}

impl From<Trial> for TrialRow {
    fn from(Trial { id, at, expression, setup, origin, metrics }: Trial) -> Self {
        let (settings, version) = ((&setup.settings).into(), setup.version);
        Self { id, at, expression, settings, origin, version, metrics }
    }
}
