//! The boundary between the engine and whatever simulates. It has no way to submit an alpha.
//!
//! The real service has no idempotency key and loses answers. So an adapter says what it knows
//! (started, not started, or unknown), and the engine never repeats a request that is in doubt.

mod fixture;
mod replay;
mod results;

use std::time::Duration;

pub use fixture::Fixture;
pub(crate) use fixture::{RecordedCheck, Scenario};
use jiff::Timestamp;
pub(crate) use replay::Replay;
pub use results::{Check, Metrics, Pnl, SimulationResult};

use crate::{
    AdapterMode, AlphaId, CandidateId, ErrorClass, Metadata, Proposal, Settings, SimulationId,
    StopReason,
};

pub trait Adapter {
    fn mode(&self) -> AdapterMode;

    /// None for one that relies on what the run froze when it was created.
    fn metadata(&self) -> Option<&Metadata> {
        None
    }

    /// The same list at every call, since the engine remembers how far it has got.
    fn proposals(&self) -> &[Proposal] {
        &[]
    }

    /// Whether its proposals are all the candidates of an earlier run, to be taken as they were.
    fn is_recording(&self) -> bool {
        false
    }

    /// Whether it answers at once and has no effect outside this process. If not, all that came
    /// before a call is committed first.
    fn is_instant(&self) -> bool {
        false
    }

    /// Whether it has any way of getting a result for this.
    fn can_simulate(&self, _expression: &str, _settings: &Settings) -> bool {
        true
    }

    fn create(&mut self, request: &Request) -> Creation;

    /// For a request that may have been sent already. Only an adapter that honours the request's
    /// key may simply send it again.
    fn recover(&mut self, request: &Request) -> Creation;

    fn poll(&mut self, request: &Request, external_id: &SimulationId) -> Polled;

    /// Only the platform itself can answer this.
    fn check(&mut self, _alpha_id: &AlphaId) -> Polled<Vec<Check>> {
        Polled::Answered(Vec::new())
    }

    /// None if it cannot be had just now.
    fn pnl(&mut self, _alpha_id: &AlphaId) -> Option<Pnl> {
        None
    }

    /// For an adapter that can work it out itself. It counts as no simulation.
    fn backtest_pnl(&mut self, _expression: &str, _settings: &Settings) -> Option<Pnl> {
        None
    }
}

#[derive(Debug)]
pub struct Request<'a> {
    pub candidate_id: &'a CandidateId,
    /// The author's own text.
    pub expression: &'a str,
    pub settings: &'a Settings,
    /// The same for every attempt of a candidate.
    pub key: &'a str,
    /// From 1.
    pub attempt: u32,
    pub sent_at: Timestamp,
}

#[derive(Debug, Clone)]
pub enum Creation {
    Started {
        external_id: SimulationId,
        /// Before the first poll.
        wait: Duration,
    },
    /// It was refused, or has been found finished. The run's taxonomy says whether an error is
    /// retried, final, or leaves the outcome unknown.
    Ended(SimulationResult),
    /// Nothing started, and there may be room after this long.
    Busy(Duration),
    /// Nothing started, for a reason that is no candidate's fault. The run stops with it.
    Paused(StopReason),
}

#[derive(Debug, Clone)]
pub enum Polled<T = SimulationResult> {
    Answered(T),
    /// Look again after this long.
    Working(Duration),
    /// It could not be looked at, which says nothing about it.
    Paused(StopReason),
}

impl Creation {
    pub fn failed(class: ErrorClass) -> Self {
        Self::Ended(SimulationResult::failed(class))
    }
}
