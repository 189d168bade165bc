//! The file that a replay reads.

use std::path::Path;

use alpha_base::files::MIB;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::SimulationResult;
use crate::input;
use crate::{ErrorClass, Policies, Proposal, ResearchError, Result, Settings, Snapshot};

const MAX_PACE_MS: u32 = 1000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fixture {
    pub fixture_version: String,
    pub metadata: Snapshot,
    pub candidates: Vec<Proposal>,
    pub(crate) scenarios: Vec<Scenario>,
    #[serde(default)]
    pub(crate) regression_cases: Vec<Value>,
    /// Its results are invented, and every view of the run says so.
    #[serde(default)]
    pub synthetic: bool,
    /// How long each simulation takes, for a run that is meant to be watched.
    #[serde(default)]
    pub pace_ms: u32,
    /// Those of the run that it was exported from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recorded_policies: Option<Policies>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Scenario {
    /// Matched as raw text.
    pub expression: String,
    /// With none, it matches whatever the settings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settings: Option<Settings>,
    pub result: SimulationResult,
    /// One for each attempt, from the first.
    #[serde(default)]
    pub create_errors: Vec<ErrorClass>,
    /// They are recorded ones, so they promote nothing.
    #[serde(default)]
    pub platform_checks: Vec<RecordedCheck>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RecordedCheck {
    pub name: String,
    pub status: String,
    pub message: Option<String>,
}

impl Fixture {
    pub fn read(file: &Path) -> Result<Self> {
        let mut fixture: Self = input::read_json(file, 128 * MIB)?;
        let bad = |fault: String| ResearchError::bad(file.display(), fault);
        if fixture.pace_ms > MAX_PACE_MS {
            return Err(bad(format!("pace_ms is over {MAX_PACE_MS}")));
        }
        if let Some(fault) = fixture.recorded_policies.as_ref().and_then(Policies::fault) {
            return Err(bad(fault.into()));
        }
        for (number, proposal) in (1..).zip(&fixture.candidates) {
            proposal.check().map_err(|fault| bad(format!("candidate {number} {fault}")))?;
            if proposal.parent_place().is_some_and(|parent| !(1..number).contains(&parent)) {
                return Err(bad(format!("candidate {number} must come after its parent")));
            }
        }
        // It is stored whole, and a recorded error may quote a request.
        fixture.scenarios.iter_mut().for_each(|scenario| scenario.result.redact());
        Ok(fixture)
    }

    pub fn paced(self, pace_ms: u32) -> Self {
        Self { pace_ms, ..self }
    }
}
