//! Where a run's results come from, with what only that kind of run freezes.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::{AdapterMode, Cell, Contract, DataType, Policies, Settings};

#[derive(Debug, Clone, PartialEq)]
pub enum RunKind {
    /// Results that a fixture has recorded.
    Replay,
    /// Simulations on BRAIN.
    Live {
        /// Each strong candidate gets a platform check as the run goes.
        check_strong: bool,
    },
    /// Backtests on the price set that the contract names as its dataset.
    Local(FrozenPrices),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FrozenPrices {
    pub version: String,
    pub synthetic: bool,
    pub first_day: Date,
    /// The last that was unsealed when the run was created. It never sees a later one.
    pub last_day: Date,
    /// The version of the engine's rules.
    pub engine: String,
}

impl RunKind {
    pub fn mode(&self) -> AdapterMode {
        match self {
            Self::Replay => AdapterMode::Replay,
            Self::Live { .. } => AdapterMode::Live,
            Self::Local(_) => AdapterMode::Local,
        }
    }

    pub(crate) fn checks_strong(&self) -> bool {
        match self {
            Self::Live { check_strong } => *check_strong,
            Self::Replay | Self::Local(_) => false,
        }
    }
}

/// A contract as ledgers hold it. `verify` compares its text, so the keys keep this order.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredContract {
    dataset: String,
    cell: Cell,
    data_type: DataType,
    adapter_mode: AdapterMode,
    field_snapshot: String,
    operator_snapshot: String,
    setting_snapshot: String,
    generator_prompt: String,
    repair_prompt: String,
    policies: Policies,
    defaults: Settings,
    sample_years: f64,
    #[serde(default)]
    check_strong: bool,
    #[serde(default)]
    repair: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    prices: Option<FrozenPrices>,
}

impl From<Contract> for StoredContract {
    fn from(contract: Contract) -> Self {
        Self {
            dataset: contract.dataset,
            cell: contract.cell,
            data_type: contract.data_type,
            adapter_mode: contract.kind.mode(),
            field_snapshot: contract.field_snapshot,
            operator_snapshot: contract.operator_snapshot,
            setting_snapshot: contract.setting_snapshot,
            generator_prompt: contract.generator_prompt,
            repair_prompt: contract.repair_prompt,
            policies: contract.policies,
            defaults: contract.defaults,
            sample_years: contract.sample_years,
            check_strong: contract.kind.checks_strong(),
            repair: contract.repair,
            prices: match contract.kind {
                RunKind::Local(prices) => Some(prices),
                RunKind::Replay | RunKind::Live { .. } => None,
            },
        }
    }
}

impl TryFrom<StoredContract> for Contract {
    type Error = &'static str;

    fn try_from(stored: StoredContract) -> Result<Self, Self::Error> {
        Ok(Self {
            kind: match stored.adapter_mode {
                AdapterMode::Replay => RunKind::Replay,
                AdapterMode::Live => RunKind::Live { check_strong: stored.check_strong },
                AdapterMode::Local => {
                    RunKind::Local(stored.prices.ok_or("a local run names no prices")?)
                }
            },
            dataset: stored.dataset,
            cell: stored.cell,
            data_type: stored.data_type,
            field_snapshot: stored.field_snapshot,
            operator_snapshot: stored.operator_snapshot,
            setting_snapshot: stored.setting_snapshot,
            generator_prompt: stored.generator_prompt,
            repair_prompt: stored.repair_prompt,
            policies: stored.policies,
            defaults: stored.defaults,
            sample_years: stored.sample_years,
            repair: stored.repair,
        })
    }
}
