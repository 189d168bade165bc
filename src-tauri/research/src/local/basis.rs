//! What a local result rests on. Every view and export of one names it.

use std::fmt;

use alpha_backtest::Fill;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::ledger::RunReader;
use crate::report::fill_in_words;
use crate::{Contract, Result, RunKind, Settings};

const FILLS: [Fill; 3] = [Fill::SameClose, Fill::NextOpen, Fill::NextClose];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "LocalBasis", deny_unknown_fields)]
pub struct Basis {
    pub prices: String,
    pub version: String,
    pub synthetic: bool,
    pub from: Date,
    pub to: Date,
    /// A run has several if its candidates differ in theirs.
    pub fills: Vec<Fill>,
}

impl Basis {
    /// Of one result. None unless the run is local.
    pub(crate) fn of(contract: &Contract, settings: &Settings) -> Option<Self> {
        let prices = match &contract.kind {
            RunKind::Local(prices) => prices,
            RunKind::Replay | RunKind::Live { .. } => return None,
        };
        let date = |name| contract.defaults.get(name)?.as_str()?.parse::<Date>().ok();
        let fill = settings.get("fill").and_then(|fill| fill.as_str()?.parse().ok());
        Some(Self {
            prices: contract.dataset.clone(),
            version: prices.version.clone(),
            synthetic: prices.synthetic,
            from: date("from").map_or(prices.first_day, |from| from.max(prices.first_day)),
            to: date("to").map_or(prices.last_day, |to| to.min(prices.last_day)),
            fills: fill.into_iter().collect(),
        })
    }

    /// Of all a run's results together.
    pub(crate) fn of_run(reader: RunReader, contract: &Contract) -> Result<Option<Self>> {
        let Some(usual) = Self::of(contract, &contract.defaults) else { return Ok(None) };
        let mut is_used = reader.db.prepare_cached(
            "SELECT 1 FROM candidates WHERE run_id = ? AND settings ->> 'fill' = ? LIMIT 1",
        )?;
        let mut fills = Vec::new();
        for fill in FILLS {
            fills.extend(is_used.exists((reader.id, fill.to_string()))?.then_some(fill));
        }
        Ok(Some(if fills.is_empty() { usual } else { Self { fills, ..usual } }))
    }

    pub fn period(&self) -> String {
        format!("{} to {}", self.from, self.to)
    }

    pub fn fill(&self) -> String {
        self.fills.iter().map(Fill::to_string).collect::<Vec<_>>().join(" or ")
    }
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (prices, period, fill) = (&self.prices, self.period(), fill_in_words(&self.fill()));
        let kind = if self.synthetic { "synthetic price set" } else { "price set" };
        write!(f, "the {kind} {prices}, {period}, {fill}")
    }
}
