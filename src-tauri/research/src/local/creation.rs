//! A new run on the newest version of a price set.

use std::num::NonZeroU32;

use alpha_backtest::{DAYS_A_YEAR, Schema, Settings};
use alpha_fastexpr::Finding;
use serde::Deserialize;

use super::rules;
use crate::trials::SettingsForm;
use crate::{
    Cell, Contract, DataType, FrozenPrices, Lab, NewRun, ResearchError, Result, ResultSource, Runs,
    Thresholds,
};

/// In place of a region, so that no local candidate is ever taken for one of BRAIN's.
const REGION: &str = "LOCAL";

#[derive(Deserialize, specta::Type)]
pub struct LocalForm {
    pub prices: String,
    pub settings: SettingsForm,
    pub thresholds: Thresholds,
    /// Candidates.
    pub most: NonZeroU32,
    pub repair: bool,
}

impl LocalForm {
    pub fn into_run(self, lab: &Lab) -> Result<NewRun> {
        let mut new = lab.runs().local(&self.prices, &self.settings.parse().map_err(refusal)?)?;
        new.contract = Contract { repair: self.repair, ..new.contract }.sized_for(self.most);
        new.contract.policies.routing = self.thresholds.routing();
        Ok(new)
    }
}

impl Runs<'_> {
    /// With the built-in policies. Nothing is stored until it is given to [`Self::create`].
    pub fn local(self, prices: &str, defaults: &Settings) -> Result<NewRun> {
        let contract = Contract::new(prices, Cell::default());
        self.on_prices(Contract { defaults: rules::spelt(defaults), ..contract })
    }

    /// The same under this contract, whose dataset names the price set. Its cell and the length of
    /// its sample are replaced by those of the prices and the default settings.
    pub fn on_prices(self, contract: Contract) -> Result<NewRun> {
        let defaults = rules::parse(&contract.defaults).map_err(refusal)?;
        let set = self.lab.prices().newest(&contract.dataset)?;
        let (prices, schema) = (FrozenPrices::from(&set), set.schema());
        require_usable(&defaults, &schema)?;
        let is_measured = |day: &&_| {
            defaults.from.is_none_or(|from| from <= **day)
                && defaults.to.is_none_or(|to| **day <= to)
        };
        let days = set.dates().iter().filter(is_measured).count();
        if days < 3 {
            let (first, last) = (prices.first_day, prices.last_day);
            let fault = format!(
                "it must hold at least 3 of the unsealed days, which are from {first} to {last}"
            );
            return Err(ResearchError::bad("The period", fault));
        }
        let contract = Contract {
            cell: Cell { region: REGION.into(), universe: defaults.universe.to_string(), delay: 1 },
            data_type: DataType::Matrix,
            field_snapshot: prices.version.clone(),
            operator_snapshot: prices.engine.clone(),
            setting_snapshot: prices.engine.clone(),
            defaults: rules::spelt(&defaults),
            sample_years: (days as f64 / DAYS_A_YEAR * 100.0).round() / 100.0,
            dataset: set.name().as_str().into(),
            ..contract
        };
        let metadata = rules::metadata(&contract.dataset, &schema).into();
        Ok(NewRun::new(contract, ResultSource::Local { metadata, prices }))
    }
}

/// One bad default would make every candidate invalid, and a frozen one cannot be corrected.
fn require_usable(defaults: &Settings, schema: &Schema) -> Result<()> {
    alpha_backtest::compile("close", schema, defaults).map(drop).map_err(refusal)
}

fn refusal(findings: Vec<Finding>) -> ResearchError {
    let faults: Vec<_> = findings.iter().map(Finding::to_string).collect();
    ResearchError::bad("A simulation setting", faults.join("; "))
}
