//! Replaying recorded results from a fixture.

use std::collections::HashMap;
use std::time::Duration;

use super::{Adapter, Creation, Fixture, Polled, Request, Scenario, SimulationResult};
use crate::{AdapterMode, ErrorClass, Metadata, Proposal, Settings, SimulationId, input};

pub(crate) struct Replay<'a> {
    fixture: &'a Fixture,
    by_expression: HashMap<&'a str, Vec<&'a Scenario>>,
}

impl<'a> Replay<'a> {
    pub(crate) fn new(fixture: &'a Fixture) -> Self {
        let mut by_expression = HashMap::<_, Vec<_>>::new();
        for scenario in &fixture.scenarios {
            by_expression.entry(&*scenario.expression).or_default().push(scenario);
        }
        Self { fixture, by_expression }
    }

    /// Of two that match, the last counts.
    pub(crate) fn scenario(&self, expression: &str, settings: &Settings) -> Option<&'a Scenario> {
        let mut scenarios = self.by_expression.get(expression)?.iter().copied();
        scenarios.rfind(|scenario| scenario.settings.as_ref().is_none_or(|own| own == settings))
    }
}

impl Adapter for Replay<'_> {
    fn mode(&self) -> AdapterMode {
        AdapterMode::Replay
    }

    fn metadata(&self) -> Option<&Metadata> {
        Some(&self.fixture.metadata)
    }

    fn proposals(&self) -> &[Proposal] {
        &self.fixture.candidates
    }

    fn is_recording(&self) -> bool {
        self.fixture.recorded_policies.is_some()
    }

    fn is_instant(&self) -> bool {
        self.fixture.pace_ms == 0
    }

    fn can_simulate(&self, expression: &str, settings: &Settings) -> bool {
        self.scenario(expression, settings).is_some()
    }

    /// Errors go by the attempt's number, so a run that is killed and resumed meets the same ones.
    fn create(&mut self, request: &Request) -> Creation {
        let scenario = self.scenario(request.expression, request.settings);
        match scenario.and_then(|found| found.create_errors.get(request.attempt as usize - 1)) {
            Some(&class) => Creation::failed(class),
            None => Creation::Started {
                external_id: format!("replay-{:.20}", input::hash(request.expression)).into(),
                wait: Duration::ZERO,
            },
        }
    }

    fn recover(&mut self, request: &Request) -> Creation {
        self.create(request)
    }

    fn poll(&mut self, request: &Request, _: &SimulationId) -> Polled {
        std::thread::sleep(Duration::from_millis(self.fixture.pace_ms.into()));
        Polled::Answered(match self.scenario(request.expression, request.settings) {
            Some(scenario) => scenario.result.clone(),
            // Earlier releases started these, and left them simulating.
            None => SimulationResult::failed(ErrorClass::Cancelled)
                .saying("The fixture has no result for it."),
        })
    }
}
