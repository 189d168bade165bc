//! The versioned policies. A run freezes their content, and no method card can change a gate.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use alpha_base::files::{self, MIB};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::adapter::Metrics;
use crate::vocabulary::Outcome;
use crate::{ErrorClass, ReasonCode, ResearchError, Result};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Policies {
    pub routing: Routing,
    pub limits: Limits,
    pub taxonomy: Taxonomy,
}

/// The files that a person has named.
#[derive(Debug, Clone, Default)]
pub struct PolicyFiles {
    pub routing: Option<PathBuf>,
    pub limits: Option<PathBuf>,
    pub taxonomy: Option<PathBuf>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Routing {
    pub version: String,
    pub strong: Floor,
    pub weak: Floor,
    pub discard: Ceiling,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Floor {
    pub minimum_sharpe: f64,
    pub minimum_fitness: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ceiling {
    pub maximum_turnover: f64,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limits {
    pub version: String,
    pub maximum_distinct_candidates: NonZeroU32,
    pub maximum_simulation_result_rows: NonZeroU32,
    pub maximum_pending_candidates: NonZeroU32,
    pub maximum_llm_requests: u32,
    pub maximum_wall_clock_seconds: NonZeroU32,
    pub initial_candidates: NonZeroU32,
    pub maximum_generations: NonZeroU32,
    pub children_per_parent_per_generation: NonZeroU32,
    pub structural_repairs_per_candidate: u32,
    pub transient_retries_per_external_request: u32,
    crossover_enabled: bool,
    automatic_submission_available: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Taxonomy {
    pub version: String,
    pub retryable: Vec<ErrorClass>,
    pub terminal: Vec<ErrorClass>,
    pub unresolved: Vec<ErrorClass>,
}

trait Policy: DeserializeOwned + PartialEq + Clone {
    const NAME: &str;
    const FILE: &str;
    const BUILT_IN: &str;

    fn fault(&self) -> Option<&'static str>;

    fn read(file: &Path) -> Result<Self> {
        let bad = |fault: &dyn ToString| ResearchError::bad(file.display(), fault.to_string());
        let policy: Self =
            serde_norway::from_str(&files::read_input(file, MIB)?).map_err(|error| bad(&error))?;
        policy.fault().map_or(Ok(policy), |fault| Err(bad(&fault)))
    }

    fn built_in() -> Self {
        serde_norway::from_str(Self::BUILT_IN).expect("a valid built-in policy")
    }

    fn find(named: &Option<PathBuf>, recorded: Option<&Self>, folder: &Path) -> Result<Self> {
        let nearby = folder.join(Self::FILE);
        match (named, recorded) {
            (Some(file), _) => Self::read(file),
            (None, Some(policy)) => Ok(policy.clone()),
            (None, None) if nearby.exists() => Self::read(&nearby),
            (None, None) => Ok(Self::built_in()),
        }
    }

    fn require_same(&self, named: &Option<PathBuf>) -> Result<()> {
        match named {
            Some(file) if Self::read(file)? != *self => Err(ResearchError::NotAsFrozen(Self::NAME)),
            _ => Ok(()),
        }
    }
}

impl Default for Policies {
    fn default() -> Self {
        Self {
            routing: Routing::built_in(),
            limits: Limits::built_in(),
            taxonomy: Taxonomy::built_in(),
        }
    }
}

impl Policies {
    /// For each: the file that is named, or else the one that a fixture has `recorded`, or else the
    /// one in `folder`, or else the built-in one.
    pub fn find(named: &PolicyFiles, recorded: Option<&Self>, folder: &Path) -> Result<Self> {
        Ok(Self {
            routing: Routing::find(&named.routing, recorded.map(|all| &all.routing), folder)?,
            limits: Limits::find(&named.limits, recorded.map(|all| &all.limits), folder)?,
            taxonomy: Taxonomy::find(&named.taxonomy, recorded.map(|all| &all.taxonomy), folder)?,
        })
    }

    pub(crate) fn fault(&self) -> Option<&'static str> {
        self.routing.fault().or(self.limits.fault()).or(self.taxonomy.fault())
    }

    pub(crate) fn require_same(&self, named: &PolicyFiles) -> Result<()> {
        self.routing.require_same(&named.routing)?;
        self.limits.require_same(&named.limits)?;
        self.taxonomy.require_same(&named.taxonomy)
    }
}

impl Limits {
    /// The same limits with room for this many candidates, under a version that says so.
    pub(crate) fn sized_for(self, candidates: NonZeroU32) -> Self {
        let attempts = NonZeroU32::MIN.saturating_add(self.transient_retries_per_external_request);
        Self {
            version: format!("{}+{candidates}", self.version.split('+').next().unwrap_or_default()),
            maximum_distinct_candidates: candidates,
            initial_candidates: candidates,
            maximum_simulation_result_rows: candidates.saturating_mul(attempts),
            ..self
        }
    }
}

impl Routing {
    /// The first match wins, and a missing metric meets no test.
    pub(crate) fn route(&self, metrics: Option<&Metrics>) -> (Outcome, ReasonCode) {
        let Some(metrics) = metrics else {
            return (Outcome::Discard, ReasonCode::NoCompletedResult);
        };
        let meets = |floor: &Floor| {
            [
                metrics.sharpe >= Some(floor.minimum_sharpe),
                metrics.fitness >= Some(floor.minimum_fitness),
            ]
        };
        if metrics.turnover > Some(self.discard.maximum_turnover) {
            (Outcome::Discard, ReasonCode::TurnoverAboveRoutingCeiling)
        } else if meets(&self.strong) == [true; 2] {
            (Outcome::Strong, ReasonCode::RoutingStrong)
        } else if meets(&self.weak).contains(&true) {
            (Outcome::Weak, ReasonCode::RoutingWeak)
        } else {
            (Outcome::Discard, ReasonCode::MetricsBelowRoutingFloor)
        }
    }
}

impl Policy for Routing {
    const NAME: &str = "routing policy";
    const FILE: &str = "routing.v1.yaml";
    const BUILT_IN: &str = include_str!("../policies/routing.v1.yaml");

    fn fault(&self) -> Option<&'static str> {
        let floors =
            [&self.strong, &self.weak].map(|floor| [floor.minimum_sharpe, floor.minimum_fitness]);
        let mut numbers = floors.into_iter().flatten().chain([self.discard.maximum_turnover]);
        (!numbers.all(f64::is_finite)).then_some("every threshold must be a finite number")
    }
}

impl Policy for Limits {
    const NAME: &str = "limit policy";
    const FILE: &str = "limits.v1.yaml";
    const BUILT_IN: &str = include_str!("../policies/limits.v1.yaml");

    fn fault(&self) -> Option<&'static str> {
        (self.crossover_enabled || self.automatic_submission_available)
            .then_some("crossover_enabled and automatic_submission_available must be false")
    }
}

impl Policy for Taxonomy {
    const NAME: &str = "error taxonomy";
    const FILE: &str = "error-taxonomy.v1.yaml";
    const BUILT_IN: &str = include_str!("../policies/error-taxonomy.v1.yaml");

    fn fault(&self) -> Option<&'static str> {
        let mut listed = [&self.retryable[..], &self.terminal, &self.unresolved].concat();
        listed.sort();
        (listed != ErrorClass::VARIANTS).then_some("each error class must be in exactly one list")
    }
}
