//! Why a run stopped.

use std::fmt;

use rusqlite::types::{FromSql, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use serde::{Deserialize, Serialize};

/// Each variant is given once, with the code that ledgers and scripts know it by.
macro_rules! stop_reasons {
    ($($variant:ident = $code:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
        #[derive(strum::Display, strum::EnumString, strum::IntoStaticStr)]
        pub enum StopReason { $(#[serde(rename = $code)] #[strum(serialize = $code)] $variant,)* }
    };
}

stop_reasons! {
    CandidateLimit = "MAXIMUM_DISTINCT_CANDIDATES_REACHED",
    AttemptLimit = "MAXIMUM_SIMULATION_RESULT_ROWS_REACHED",
    PendingLimit = "MAXIMUM_PENDING_CANDIDATES_REACHED",
    ModelRequestLimit = "MAXIMUM_LLM_REQUESTS_REACHED",
    TimeLimit = "MAXIMUM_WALL_CLOCK_REACHED",
    InitialLimit = "INITIAL_CANDIDATE_LIMIT_REACHED",
    GenerationLimit = "MAXIMUM_GENERATIONS_REACHED",
    ChildLimit = "CHILDREN_PER_PARENT_LIMIT_REACHED",
    RepairLimit = "STRUCTURAL_REPAIR_LIMIT_REACHED",
    SimulationPending = "UNRESOLVED_PENDING_SIMULATION",
    SimulationUnknown = "UNRESOLVED_UNKNOWN_SIMULATION",
    CandidatesRemain = "UNFINISHED_CANDIDATES_REMAIN",
    CheckPending = "UNRESOLVED_PENDING_PLATFORM_CHECK",
    SlotsFull = "SIMULATION_SLOTS_FULL",
    SignInRequired = "AUTHENTICATION_REQUIRED",
    IdentityCheckRequired = "HUMAN_VERIFICATION_REQUIRED",
    AccountUnavailable = "ACCOUNT_UNAVAILABLE",
    NotPermitted = "SIMULATION_NOT_PERMITTED",
    QuotaSpent = "DAILY_SIMULATION_LIMIT_EXCEEDED",
    NetworkUnavailable = "NETWORK_UNAVAILABLE",
    ServiceUnavailable = "SERVICE_UNAVAILABLE",
    ModelUnavailable = "MODEL_UNAVAILABLE",
    PricesUnavailable = "PRICES_UNAVAILABLE",
    AppClosed = "APP_CLOSED",
    ByPerson = "HUMAN_REQUESTED_STOP",
    ByAssistant = "MCP_REQUESTED_STOP",
}

/// What a stop is recorded with. It is stored and printed as one string.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum StopCause {
    Known(StopReason),
    /// A person's own words.
    Other(String),
}

impl StopReason {
    /// The limits that are tested before each proposal.
    pub(crate) const OF_A_PROPOSAL: &[Self] = &[
        Self::CandidateLimit,
        Self::AttemptLimit,
        Self::PendingLimit,
        Self::ModelRequestLimit,
        Self::TimeLimit,
    ];

    /// Whether the cause lies with the service or the way to it, and may pass.
    pub(crate) fn is_pause(self) -> bool {
        matches!(
            self,
            Self::SignInRequired
                | Self::IdentityCheckRequired
                | Self::AccountUnavailable
                | Self::QuotaSpent
                | Self::NetworkUnavailable
                | Self::ServiceUnavailable
                | Self::AppClosed
        )
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::CandidateLimit => "It has as many distinct candidates as its limit allows.",
            Self::AttemptLimit => "It has made as many simulation attempts as its limit allows.",
            Self::PendingLimit => "As many simulations are pending as its limit allows.",
            Self::ModelRequestLimit => "It has made as many model requests as its limit allows.",
            Self::TimeLimit => "It has used up its time.",
            Self::InitialLimit => "More proposals were offered than its limit allows.",
            Self::GenerationLimit => "A proposal went past the last generation allowed.",
            Self::ChildLimit => "A parent has as many children as its limit allows.",
            Self::RepairLimit => {
                "An invalid candidate has been repaired as often as its limit allows."
            }
            Self::SimulationPending => "A simulation is still running. Resume to look again.",
            Self::SimulationUnknown => {
                "The outcome of a simulation is not known. Resume to look again."
            }
            Self::CandidatesRemain => {
                "Some candidates could not be simulated. A replay has results only for its own expressions."
            }
            Self::CheckPending => {
                "The platform is still checking a candidate. Resume to look again."
            }
            Self::SlotsFull => {
                "All of the account's simulation slots are in use. Resume to try again."
            }
            Self::SignInRequired => "BRAIN needs you to sign in. Nothing has been lost.",
            Self::IdentityCheckRequired => "BRAIN wants an identity check. Nothing has been lost.",
            Self::AccountUnavailable => {
                "BRAIN has locked or limited the account. Nothing has been lost."
            }
            Self::NotPermitted => {
                "BRAIN refused to start a simulation for this account. Every candidate is kept. Check on the \
                 platform that the account may simulate this dataset and these settings, then resume."
            }
            Self::QuotaSpent => {
                "Today's simulations are spent. The quota returns at midnight in New York."
            }
            Self::NetworkUnavailable => "BRAIN could not be reached. Nothing has been lost.",
            Self::ServiceUnavailable => "BRAIN is not answering properly. Nothing has been lost.",
            Self::ModelUnavailable => "Repairs are waiting for the model, which could not be used.",
            Self::PricesUnavailable => "Its prices could not be read. Nothing has been lost.",
            Self::AppClosed => "The app was closed while it ran.",
            Self::ByPerson => "A person stopped it.",
            Self::ByAssistant => "An assistant stopped it.",
        }
    }
}

impl StopCause {
    pub fn reason(&self) -> Option<StopReason> {
        match self {
            Self::Known(reason) => Some(*reason),
            Self::Other(_) => None,
        }
    }

    pub fn as_str(&self) -> &str {
        match self {
            Self::Known(reason) => reason.into(),
            Self::Other(words) => words,
        }
    }

    pub(crate) fn in_words(&self) -> &str {
        self.reason().map_or(self.as_str(), |reason| reason.in_words())
    }
}

impl From<StopReason> for StopCause {
    fn from(reason: StopReason) -> Self {
        Self::Known(reason)
    }
}

impl From<&str> for StopCause {
    fn from(text: &str) -> Self {
        text.parse().map_or_else(|_| Self::Other(text.into()), Self::Known)
    }
}

impl fmt::Display for StopCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl ToSql for StopCause {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(self.as_str().into())
    }
}

impl FromSql for StopCause {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str().map(Into::into)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_code_and_a_persons_words_are_each_stored_as_a_plain_string() {
        for (text, reason) in [
            ("DAILY_SIMULATION_LIMIT_EXCEEDED", Some(StopReason::QuotaSpent)),
            ("app_closed", None),
            ("Wrong dataset", None),
        ] {
            let cause = StopCause::from(text);
            assert_eq!((cause.reason(), json!(cause)), (reason, json!(text)));
            assert_eq!(serde_json::from_value::<StopCause>(json!(text)).unwrap(), cause);
        }
    }
}
