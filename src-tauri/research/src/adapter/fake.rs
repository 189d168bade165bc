//! An adapter that a program scripts, and whose calls it can count.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use super::{Adapter, Creation, Polled, Request, SimulationResult};
use crate::{AdapterMode, Proposal, Snapshot};

/// Both scripts are keyed by expression, and used up from the front. Past its script, a create
/// succeeds and a poll completes with all three metrics 0.
#[derive(Debug, Default)]
pub struct Fake {
    pub snapshot: Snapshot,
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

    fn snapshot(&self) -> Option<&Snapshot> {
        Some(&self.snapshot)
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

    fn poll(&mut self, request: &Request, _: &str) -> Polled {
        let scripted = self.polls.get_mut(request.expression).and_then(VecDeque::pop_front);
        scripted.unwrap_or(Polled::Answered(SimulationResult::of(0.0, 0.0, 0.0)))
    }
}

/// One candidate has one key, so a repeat gets the same receipt.
fn start(request: &Request) -> Creation {
    let external_id = format!("fake-{}", request.candidate_id);
    Creation::Started { external_id, wait: Duration::ZERO }
}
