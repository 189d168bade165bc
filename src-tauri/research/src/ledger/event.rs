//! Everything that can happen to a run. Stored events must keep their meaning in every release.

use alpha_fastexpr::Finding;
use serde::{Deserialize, Serialize};

use crate::adapter::{Check, Metrics, SimulationResult};
use crate::roles::{RequestClosed, RequestOpened};
use crate::vocabulary::{AttemptState, Gate, Outcome, Proposer};
use crate::{CandidateState, Contract, Proposal, Settings};

#[derive(Debug, Clone, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub(crate) enum Event {
    RunCreated {
        contract: Box<Contract>,
    },
    SnapshotFrozen {
        snapshot: String,
        fixture: Option<String>,
    },
    RunRunning {},
    RunStopped {
        reason: String,
    },
    RunCompleted {},
    CandidateProposed {
        id: String,
        by: Proposer,
        proposal: Box<Proposal>,
        identity: Identity,
    },
    /// The run's defaults were not known until it had a snapshot.
    CandidateSettingsResolved {
        id: String,
        identity: Identity,
    },
    DuplicateReused {
        id: String,
        by: Proposer,
        decision: Decision,
    },
    CandidateTransition {
        id: String,
        from: CandidateState,
        to: CandidateState,
        decision: Decision,
    },
    SimulationAttemptStarted {
        id: String,
        candidate_id: String,
        number: u32,
        key: String,
    },
    /// Says whether a request may now be on its way, and gives its ID once that is known.
    SimulationRequestNoted {
        id: String,
        in_doubt: bool,
        external_id: Option<String>,
    },
    SimulationAttemptEnded {
        id: String,
        state: AttemptState,
        result: SimulationResult,
    },
    /// A decision that moves nothing.
    CandidateNoted {
        id: String,
        decision: Decision,
    },
    PlatformChecksRecorded {
        id: String,
        candidate_id: String,
        checks: Vec<Check>,
    },
    LlmRequestOpened(Box<RequestOpened>),
    LlmRequestClosed(Box<RequestClosed>),
}

/// What is simulated, and the hashes that tell it from any other.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub version: String,
    pub settings: Settings,
    pub fingerprint: String,
    pub content_hash: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Decision {
    pub id: String,
    pub gate: Gate,
    pub gate_version: String,
    pub outcome: Outcome,
    pub reason_codes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metrics: Option<Metrics>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
    /// The service's own words, or the text of a duplicate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}
