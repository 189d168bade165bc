//! The states, gates and classes, under the names that ledgers and scripts know them by.

mod ids;
mod named;
mod reason;
mod state;
mod stop;

pub use ids::{AlphaId, CandidateId, CardId, DecisionId, RunId, SimulationId, SourceId};
pub(crate) use ids::{AttemptId, CheckId, ModelRequestId};
use named::named;
pub use reason::ReasonCode;
pub use state::CandidateState;
pub(crate) use state::Gate;
pub use stop::{StopCause, StopReason};

named! {
    "SCREAMING_SNAKE_CASE",
    enum RunStatus { Created, Running, Stopped, Completed }
    enum DataType { Matrix, Vector }
    enum AttemptState { Pending, Completed, RetryableError, TerminalError, Cancelled }
    enum Outcome { Pass, Fail, Pending, Error, Warning, Reused, Strong, Weak, Discard }
    #[derive(PartialOrd, Ord)]
    enum ErrorClass {
        Authentication, HumanVerificationRequired, RateLimit, Timeout, Network, Authorization, Cancelled,
        InvalidExpression, InvalidField, InvalidOperator, InvalidSetting, PlatformTerminalFailure, Pending, Unknown,
    }
    /// In the order in which they count against a candidate.
    #[derive(PartialOrd, Ord)]
    enum CheckStatus { Pass, Warning, Pending, Error, Fail }
    enum RequestStatus { Pending, Accepted, Rejected, Error }
    enum RepairAction { Repair, Stop }
    enum Exclusion { CredentialOrAccountDataDetected, CompleteAlphaExpressionDetected }
}

named! {
    "snake_case",
    enum AdapterMode { Replay, Live, Local }
    enum Proposer { Adapter, Person, Model, Assistant }
    /// A limit that can leave a proposal out, by its key in the limit policy.
    #[derive(PartialOrd, Ord)]
    enum LimitKey {
        ChildrenPerParentPerGeneration, MaximumDistinctCandidates, MaximumGenerations,
        StructuralRepairsPerCandidate,
    }
    enum Role { Generator, RepairPlanner }
    /// In the order of a card's life.
    #[derive(PartialOrd, Ord)]
    enum CardStatus { Draft, Approved, Retired }
    /// A source's type is also its cards' level of evidence.
    enum SourceType { Official, Training, ForumExperience, Unverified }
}

impl AdapterMode {
    /// As it follows "this run is".
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Replay => "a replay",
            Self::Live => "live",
            Self::Local => "local",
        }
    }
}
