//! Everything that can happen to a run. Stored events must keep their meaning in every release.

use alpha_fastexpr::Finding;
use serde::{Deserialize, Serialize};

use crate::adapter::{Check, Metrics, SimulationResult};
use crate::roles::{RequestClosed, RequestOpened};
use crate::search::SearchEvent;
use crate::vocabulary::{AttemptId, AttemptState, CheckId, Gate, Outcome, Proposer};
use crate::{
    CandidateId, CandidateState, Contract, DecisionId, Origin, Proposal, ReasonCode, Settings,
    SimulationId, StopCause,
};

#[derive(Debug, Clone, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub(crate) enum Event {
    RunCreated {
        contract: Box<Contract>,
    },
    #[serde(rename = "SNAPSHOT_FROZEN")]
    #[strum(serialize = "SNAPSHOT_FROZEN")]
    MetadataFrozen {
        #[serde(rename = "snapshot")]
        metadata: String,
        fixture: Option<String>,
    },
    RunRunning {},
    RunStopped {
        reason: StopCause,
    },
    RunCompleted {},
    CandidateProposed {
        id: CandidateId,
        by: Proposer,
        proposal: Box<Proposal>,
        identity: Identity,
    },
    /// The run's defaults were not known until it had its metadata.
    CandidateSettingsResolved {
        id: CandidateId,
        identity: Identity,
    },
    DuplicateReused {
        id: CandidateId,
        by: Proposer,
        decision: Decision,
    },
    CandidateTransition {
        id: CandidateId,
        from: CandidateState,
        to: CandidateState,
        decision: Decision,
    },
    SimulationAttemptStarted {
        id: AttemptId,
        candidate_id: CandidateId,
        number: u32,
        key: String,
    },
    /// Says whether a request may now be on its way, and gives its ID once that is known.
    SimulationRequestNoted {
        id: AttemptId,
        in_doubt: bool,
        external_id: Option<SimulationId>,
    },
    SimulationAttemptEnded {
        id: AttemptId,
        state: AttemptState,
        result: SimulationResult,
    },
    /// It stands in for an attempt, and spends none.
    ResultReused {
        id: AttemptId,
        candidate_id: CandidateId,
        origin: Origin,
        result: SimulationResult,
    },
    /// A decision that moves nothing.
    CandidateNoted {
        id: CandidateId,
        decision: Decision,
    },
    PlatformChecksRecorded {
        id: CheckId,
        candidate_id: CandidateId,
        checks: Vec<Check>,
    },
    LlmRequestOpened(Box<RequestOpened>),
    LlmRequestClosed(Box<RequestClosed>),
    Search(Box<SearchEvent>),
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
    pub id: DecisionId,
    pub gate: Gate,
    pub gate_version: String,
    pub outcome: Outcome,
    pub reason_codes: Vec<ReasonCode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metrics: Option<Metrics>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
    /// The service's own words, or the text of a duplicate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}
