//! The file that a replay reads.

use std::num::NonZeroU32;
use std::path::Path;

use alpha_base::files::MIB;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::SimulationResult;
use crate::input;
use crate::{
    Allowed, Basis, Cell, Contract, ErrorClass, Metadata, Policies, Proposal, ResearchError,
    Result, Settings, is_same,
};

const MAX_PACE_MS: u32 = 1000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fixture {
    pub fixture_version: String,
    pub metadata: Metadata,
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
    /// What its results rest on, if that run was local.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub local: Option<Basis>,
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

    /// The cell that its results are from. Where it does not say, or allows several, `wanted` stands.
    pub fn cell(&self, wanted: &Cell) -> Cell {
        let [region, universe, delay] = wanted.settings().map(|(key, ours)| {
            let is_ours = |theirs: &&Value| match (theirs.as_str(), ours.as_str()) {
                (Some(theirs), Some(ours)) => theirs.eq_ignore_ascii_case(ours),
                _ => is_same(theirs, &ours),
            };
            let theirs = self.values_of(key);
            theirs.first().copied().filter(|_| !theirs.iter().any(is_ours))
        });
        let text = |theirs: Option<&Value>, ours: &str| {
            theirs.and_then(Value::as_str).unwrap_or(ours).to_owned()
        };
        Cell {
            region: text(region, &wanted.region),
            universe: text(universe, &wanted.universe),
            delay: delay.and_then(Value::as_f64).map_or(wanted.delay, |delay| delay as u32),
        }
    }

    /// Those that its candidates have, if all of them say, or else those that its metadata lists.
    fn values_of(&self, key: &str) -> Vec<&Value> {
        let allowed = self.metadata.settings.get(key);
        let stated: Option<Vec<_>> =
            self.candidates.iter().map(|one| one.settings.get(key)).collect();
        let mut stated = stated.unwrap_or_default();
        stated.retain(|value| allowed.is_none_or(|allowed| allowed.allows(value)));
        match allowed {
            Some(Allowed::Choices(choices)) if stated.is_empty() => choices.iter().collect(),
            _ => stated,
        }
    }

    /// A replay of it, under its recorded policies if it has any, with room for `most` candidates.
    pub(crate) fn contract(&self, cell: Cell, most: NonZeroU32) -> Contract {
        let policies = self.recorded_policies.clone().unwrap_or_default();
        Contract { policies, ..Contract::new(&self.metadata.dataset_id, cell) }.sized_for(most)
    }

    pub fn paced(self, pace_ms: u32) -> Self {
        Self { pace_ms, ..self }
    }
}
