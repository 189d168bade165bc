//! An adapter that a test scripts, and whose calls it can count.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use alpha_research::adapter::{Adapter, Creation, Polled, Request, SimulationResult};
use alpha_research::{AdapterMode, Metadata, Proposal, SimulationId};

/// Both scripts are keyed by expression, and used up from the front. Past its script, a create
/// succeeds and a poll completes with all three metrics 0.
#[derive(Debug, Default)]
pub(crate) struct Fake {
    pub metadata: Metadata,
    pub proposals: Vec<Proposal>,
    pub creations: HashMap<String, VecDeque<Creation>>,
    pub polls: HashMap<String, VecDeque<Polled>>,
    /// The key of each create call so far.
    pub creates: Vec<String>,
    pub recoveries: u32,
}

impl Adapter for Fake {
    fn mode(&self) -> AdapterMode {
        AdapterMode::Replay
    }

    fn metadata(&self) -> Option<&Metadata> {
        Some(&self.metadata)
    }

    fn proposals(&self) -> &[Proposal] {
        &self.proposals
    }

    fn create(&mut self, request: &Request) -> Creation {
        self.creates.push(request.key.into());
        self.creations
            .get_mut(request.expression)
            .and_then(VecDeque::pop_front)
            .unwrap_or_else(|| start(request))
    }

    fn recover(&mut self, request: &Request) -> Creation {
        self.recoveries += 1;
        start(request)
    }

    fn poll(&mut self, request: &Request, _: &SimulationId) -> Polled {
        let scripted = self.polls.get_mut(request.expression).and_then(VecDeque::pop_front);
        scripted.unwrap_or(Polled::Answered(SimulationResult::of(0.0, 0.0, 0.0)))
    }
}

/// One candidate has one key, so a repeat gets the same receipt.
fn start(request: &Request) -> Creation {
    let external_id = format!("fake-{}", request.candidate_id).into();
    Creation::Started { external_id, wait: Duration::ZERO }
}
