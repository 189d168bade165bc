//! Policies that a person picks by name, in place of a file.

use std::num::NonZeroU32;

use serde::Deserialize;

use crate::policy::{Ceiling, Floor, Routing};
use crate::{Contract, Policies};

#[derive(Debug, Clone, Copy, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Thresholds {
    /// The built-in routing policy.
    Wide,
    /// Strong means the Sharpe and fitness that the platform's checks usually ask for.
    Platform,
    Consultant,
}

#[derive(Debug, Clone, Copy, Deserialize, specta::Type)]
pub struct Budget {
    pub candidates: NonZeroU32,
    pub hours: NonZeroU32,
    pub model_requests: u32,
}

impl Contract {
    pub fn with_presets(mut self, thresholds: Thresholds, budget: Budget) -> Self {
        let floor = |minimum_sharpe, minimum_fitness| Floor { minimum_sharpe, minimum_fitness };
        let routing = |name: &str, strong, weak| Routing {
            version: format!("routing.{name}.v1"),
            strong,
            weak,
            discard: Ceiling { maximum_turnover: 0.9 },
        };
        self.policies.routing = match thresholds {
            Thresholds::Wide => Policies::default().routing,
            Thresholds::Platform => routing("platform", floor(1.25, 1.0), floor(0.8, 0.5)),
            Thresholds::Consultant => routing("consultant", floor(1.58, 1.0), floor(1.0, 0.6)),
        };
        let mut limits = self.policies.limits.sized_for(budget.candidates);
        let seconds = budget.hours.get().saturating_mul(3600);
        limits.maximum_wall_clock_seconds = NonZeroU32::new(seconds).unwrap_or(NonZeroU32::MAX);
        limits.maximum_llm_requests = budget.model_requests;
        // The form promises a number of simulations, and a retry is one.
        limits.maximum_simulation_result_rows = budget.candidates;
        self.policies.limits = limits;
        self
    }
}
