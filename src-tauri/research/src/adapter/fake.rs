//! An adapter that a program scripts, and whose calls it can count.

use std::collections::{HashMap, VecDeque};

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
    /// The expression of each simulation that has started, by its ID.
    pub started: HashMap<String, String>,
}

impl Adapter for Fake {
    fn mode(&self) -> AdapterMode {
        AdapterMode::Replay
    }

    fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    fn proposals(&self) -> &[Proposal] {
        &self.proposals
    }

    fn is_instant(&self) -> bool {
        false
    }

    fn create(&mut self, request: &Request) -> Creation {
        self.creates.push(request.key.into());
        self.creations
            .get_mut(request.expression)
            .and_then(VecDeque::pop_front)
            .unwrap_or_else(|| self.start(request))
    }

    fn recover(&mut self, request: &Request) -> Creation {
        self.recoveries += 1;
        self.start(request)
    }

    fn poll(&mut self, external_id: &str) -> Polled {
        let scripted = self
            .started
            .get(external_id)
            .and_then(|expression| self.polls.get_mut(expression)?.pop_front());
        scripted.unwrap_or(Polled::Answered(SimulationResult::of(0.0, 0.0, 0.0)))
    }
}

impl Fake {
    /// One candidate has one key, so a repeat gets the same receipt.
    fn start(&mut self, request: &Request) -> Creation {
        let external_id = format!("fake-{}", request.candidate_id);
        self.started.insert(external_id.clone(), request.expression.into());
        Creation::Started { external_id }
    }
}
