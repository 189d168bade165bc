//! Replaying recorded results from a fixture.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Adapter, Creation, Polled, Request, SimulationResult};
use crate::input::{self, MIB};
use crate::{AdapterMode, ErrorClass, Proposal, ResearchError, Result, Snapshot};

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
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Scenario {
    /// Matched as raw text, whatever the settings.
    pub expression: String,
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
    name: String,
    status: String,
    message: Option<String>,
}

pub(crate) struct Replay<'a> {
    fixture: &'a Fixture,
    by_id: HashMap<String, &'a Scenario>,
}

impl Fixture {
    pub fn read(file: &Path) -> Result<Self> {
        let mut fixture: Self = input::read_json(file, 128 * MIB)?;
        if fixture.pace_ms > MAX_PACE_MS {
            return Err(ResearchError::bad(
                file.display(),
                format!("pace_ms is over {MAX_PACE_MS}"),
            ));
        }
        for (number, proposal) in (1..).zip(&fixture.candidates) {
            proposal.check().map_err(|fault| {
                ResearchError::bad(file.display(), format!("candidate {number} {fault}"))
            })?;
        }
        // It is stored whole, and a recorded error may quote a request.
        fixture.scenarios.iter_mut().for_each(|scenario| scenario.result.redact());
        Ok(fixture)
    }

    pub fn paced(self, pace_ms: u32) -> Self {
        Self { pace_ms, ..self }
    }
}

impl SimulationResult {
    pub(crate) fn redact(&mut self) {
        for text in [&mut self.error_message, &mut self.raw_artifact_ref].into_iter().flatten() {
            *text = alpha_base::secrets::redact(text).into();
        }
        self.metrics
            .iter_mut()
            .for_each(|metrics| alpha_base::secrets::redact_object(&mut metrics.extra));
    }
}

impl<'a> Replay<'a> {
    /// Of two scenarios for one text, the last counts.
    pub(crate) fn new(fixture: &'a Fixture) -> Self {
        Self {
            fixture,
            by_id: fixture
                .scenarios
                .iter()
                .map(|scenario| (id_of(&scenario.expression), scenario))
                .collect(),
        }
    }

    pub(crate) fn result_for(&self, expression: &str) -> Option<&'a SimulationResult> {
        self.by_id.get(&id_of(expression)).map(|scenario| &scenario.result)
    }
}

impl Adapter for Replay<'_> {
    fn mode(&self) -> AdapterMode {
        AdapterMode::Replay
    }

    fn snapshot(&self) -> &Snapshot {
        &self.fixture.metadata
    }

    fn proposals(&self) -> &[Proposal] {
        &self.fixture.candidates
    }

    fn is_instant(&self) -> bool {
        self.fixture.pace_ms == 0
    }

    fn can_simulate(&self, expression: &str) -> bool {
        self.result_for(expression).is_some()
    }

    /// Errors go by the attempt's number, so a run that is killed and resumed meets the same ones.
    fn create(&mut self, request: &Request) -> Creation {
        let external_id = id_of(request.expression);
        let errors = self.by_id.get(&external_id).map(|scenario| &scenario.create_errors);
        match errors.and_then(|errors| errors.get(request.attempt as usize - 1)) {
            Some(&class) => Creation::Failed(class),
            None => Creation::Started { external_id },
        }
    }

    fn recover(&mut self, request: &Request) -> Creation {
        self.create(request)
    }

    fn poll(&mut self, external_id: &str) -> Polled {
        std::thread::sleep(Duration::from_millis(self.fixture.pace_ms.into()));
        let recorded = self.by_id.get(external_id).map(|scenario| scenario.result.clone());
        Polled::Answered(recorded.unwrap_or_else(|| SimulationResult::failed(ErrorClass::Unknown)))
    }
}

fn id_of(expression: &str) -> String {
    format!("replay-{:.20}", input::hash(expression))
}
