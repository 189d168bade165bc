//! The boundary between the engine and whatever simulates. It has no way to submit an alpha.
//!
//! The real service has no idempotency key and loses answers. So an adapter says what it knows
//! (started, not started, or unknown), and the engine never repeats a request that is in doubt.

mod fake;
mod replay;

pub use fake::Fake;
pub use replay::Fixture;
pub(crate) use replay::{Replay, Scenario};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{AdapterMode, ErrorClass, Proposal, Settings, Snapshot};

pub trait Adapter {
    fn mode(&self) -> AdapterMode;

    fn snapshot(&self) -> &Snapshot;

    /// The same list at every call, since the engine remembers how far it has got.
    fn proposals(&self) -> &[Proposal];

    /// Whether it answers at once and has no effect outside this process. If not, all that came
    /// before a call is committed first.
    fn is_instant(&self) -> bool;

    /// Whether it has any way of getting a result for this expression.
    fn can_simulate(&self, _expression: &str) -> bool {
        true
    }

    fn create(&mut self, request: &Request) -> Creation;

    /// For a request that may have been sent already. Only an adapter that honours the request's
    /// key may simply send it again.
    fn recover(&mut self, request: &Request) -> Creation;

    fn poll(&mut self, external_id: &str) -> Polled;
}

#[derive(Debug)]
pub struct Request<'a> {
    pub candidate_id: &'a str,
    /// The author's own text.
    pub expression: &'a str,
    pub settings: &'a Settings,
    /// The same for every attempt of a candidate.
    pub key: &'a str,
    /// From 1.
    pub attempt: u32,
}

#[derive(Debug, Clone)]
pub enum Creation {
    Started {
        external_id: String,
    },
    /// The run's taxonomy says whether the class is retried, final, or leaves the outcome unknown.
    Failed(ErrorClass),
    /// Nothing started, for a reason that is no candidate's fault. The run stops with it.
    Paused(String),
}

#[derive(Debug, Clone)]
pub enum Polled {
    Answered(SimulationResult),
    /// The simulation could not be looked at, which says nothing about it.
    Paused(String),
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SimulationResult {
    pub completed: bool,
    pub metrics: Option<Metrics>,
    pub external_alpha_id: Option<String>,
    /// If it is not completed and has none, its outcome is unknown.
    pub error_class: Option<ErrorClass>,
    pub error_message: Option<String>,
    pub raw_artifact_ref: Option<String>,
}

/// A missing metric is not 0.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(deny_unknown_fields)]
pub struct Metrics {
    pub sharpe: Option<f64>,
    pub fitness: Option<f64>,
    pub turnover: Option<f64>,
    #[serde(default)]
    #[specta(skip)]
    pub extra: Map<String, Value>,
}

impl SimulationResult {
    pub fn of(sharpe: f64, fitness: f64, turnover: f64) -> Self {
        let [sharpe, fitness, turnover] = [sharpe, fitness, turnover].map(Some);
        let metrics = Metrics { sharpe, fitness, turnover, extra: Map::new() };
        Self { completed: true, metrics: Some(metrics), ..Self::default() }
    }

    pub fn failed(class: ErrorClass) -> Self {
        Self { error_class: Some(class), ..Self::default() }
    }
}
