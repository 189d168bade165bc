//! Policies that a person picks by name, in place of a file.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::policy::{Ceiling, Floor, Routing};
use crate::{Contract, Policies};

#[derive(Debug, Clone, Copy, Serialize, Deserialize, specta::Type, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Thresholds {
    /// Strong means the Sharpe and fitness that the platform's checks usually ask for.
    Platform,
    Consultant,
    /// The built-in routing policy.
    Wide,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize, specta::Type, VariantArray)]
pub enum Budget {
    Trial,
    Evening,
    Night,
    Weekend,
}

#[derive(Serialize, specta::Type)]
pub struct ThresholdsChoice {
    name: Thresholds,
    /// What strong means under them.
    label: String,
}

#[derive(Serialize, specta::Type)]
pub(super) struct BudgetChoice {
    name: Budget,
    simulations: NonZeroU32,
    hours: u32,
    model_requests: u32,
}

impl Thresholds {
    pub fn choices() -> Vec<ThresholdsChoice> {
        let choice = |&name: &Self| {
            let Floor { minimum_sharpe, minimum_fitness } = name.routing().strong;
            let purpose = match name {
                Self::Platform => "as the platform asks",
                Self::Consultant => "for consultants",
                Self::Wide => "a low bar for exploring",
            };
            let label = format!("Sharpe {minimum_sharpe} and fitness {minimum_fitness}, {purpose}");
            ThresholdsChoice { name, label }
        };
        Self::VARIANTS.iter().map(choice).collect()
    }

    pub(crate) fn routing(self) -> Routing {
        let floor = |minimum_sharpe, minimum_fitness| Floor { minimum_sharpe, minimum_fitness };
        let routing = |name: &str, strong, weak| Routing {
            version: format!("routing.{name}.v1"),
            strong,
            weak,
            discard: Ceiling { maximum_turnover: 0.9 },
        };
        match self {
            Self::Platform => routing("platform", floor(1.25, 1.0), floor(0.8, 0.5)),
            Self::Consultant => routing("consultant", floor(1.58, 1.0), floor(1.0, 0.6)),
            Self::Wide => Policies::default().routing,
        }
    }
}

impl Budget {
    pub(super) fn choices() -> Vec<BudgetChoice> {
        Self::VARIANTS.iter().map(|budget| budget.amounts()).collect()
    }

    fn amounts(self) -> BudgetChoice {
        let (simulations, hours, model_requests) = match self {
            Self::Trial => (20, 1, 5),
            Self::Evening => (200, 6, 30),
            Self::Night => (1000, 14, 100),
            Self::Weekend => (5000, 60, 300),
        };
        let simulations = NonZeroU32::new(simulations).expect("not 0");
        BudgetChoice { name: self, simulations, hours, model_requests }
    }
}

impl Contract {
    pub(super) fn with_presets(mut self, thresholds: Thresholds, budget: Budget) -> Self {
        let BudgetChoice { simulations, hours, model_requests, .. } = budget.amounts();
        let mut limits = self.policies.limits.sized_for(simulations);
        limits.maximum_wall_clock_seconds = NonZeroU32::new(hours * 3600).expect("not 0");
        limits.maximum_llm_requests = model_requests;
        // The form promises a number of simulations, and a retry is one.
        limits.maximum_simulation_result_rows = simulations;
        (self.policies.routing, self.policies.limits) = (thresholds.routing(), limits);
        self
    }
}
