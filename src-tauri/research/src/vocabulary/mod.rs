//! The states, gates and classes, under the names that ledgers and scripts know them by.

pub(crate) mod reason;
pub mod stop;

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSql, ToSqlOutput, ValueRef};

/// An enum that has one spelling in JSON, in SQL and on the command line.
macro_rules! named {
    ($case:literal, $($(#[$doc:meta])* enum $name:ident { $($(#[$about:meta])* $variant:ident),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize, specta::Type)]
        #[derive(strum::Display, strum::EnumString, strum::IntoStaticStr, strum::VariantArray, strum::VariantNames)]
        #[serde(rename_all = $case)]
        #[strum(serialize_all = $case, ascii_case_insensitive)]
        pub enum $name { $($(#[$about])* $variant),* }

        impl ToSql for $name {
            fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
                Ok(<&str>::from(self).into())
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                value.as_str()?.parse().map_err(FromSqlError::other)
            }
        }
    )*};
}

named! {
    "SCREAMING_SNAKE_CASE",
    enum RunStatus { Created, Running, Stopped, Completed }
    enum DataType { Matrix, Vector }
    enum CandidateState {
        Proposed, Validating, Ready, Queued, Simulating, RetryableError, Completed, Triaged,
        /// Local routing chose it. That says nothing of what the platform will say.
        ReadyForPlatformCheck,
        ReadyForHumanReview, Archived, Invalid, TerminalError,
        /// It was added before the run had a snapshot, whose defaults then made it another's twin.
        Duplicate,
    }
    enum AttemptState { Pending, Completed, RetryableError, TerminalError, Cancelled }
    enum Outcome { Pass, Fail, Pending, Error, Warning, Reused, Strong, Weak, Discard }
    enum ErrorClass {
        Authentication, HumanVerificationRequired, RateLimit, Timeout, Network, Authorization, Cancelled,
        InvalidExpression, InvalidField, InvalidOperator, InvalidSetting, PlatformTerminalFailure, Pending, Unknown,
    }
    /// In the order in which they count against a candidate.
    enum CheckStatus { Pass, Warning, Pending, Error, Fail }
    enum RequestStatus { Pending, Accepted, Rejected, Error }
    enum Exclusion { CredentialOrAccountDataDetected, CompleteAlphaExpressionDetected }
    enum Gate {
        G1StructuralValidity, G2Deduplication, G3ExecutionValidity, G4EarlyRouting, G5SearchControl,
        G6PlatformReadiness,
    }
}

named! {
    "snake_case",
    enum AdapterMode { Replay, Live }
    enum Proposer { Adapter, Person, Model }
    enum Role { Generator, RepairPlanner }
    enum CardStatus { Draft, Approved, Retired }
    /// A source's type is also its cards' level of evidence.
    enum SourceType { Official, Training, ForumExperience, Unverified }
}

impl CandidateState {
    /// The gate that decides this move. There is none for a move that is not allowed.
    pub(crate) fn gate_to(self, next: Self) -> Option<Gate> {
        use CandidateState::*;
        Some(match (self, next) {
            (Proposed, Validating) | (Validating, Ready | Invalid) => Gate::G1StructuralValidity,
            (Proposed, Duplicate) => Gate::G2Deduplication,
            (Ready, Queued) | (Ready | Queued, Archived) => Gate::G5SearchControl,
            (Queued, Simulating)
            | (Simulating, Completed | RetryableError | TerminalError)
            | (RetryableError, Queued | TerminalError) => Gate::G3ExecutionValidity,
            (Completed, Triaged) | (Triaged, ReadyForPlatformCheck | Archived) => {
                Gate::G4EarlyRouting
            }
            (ReadyForPlatformCheck, ReadyForHumanReview | Archived)
            | (ReadyForHumanReview, ReadyForPlatformCheck | Archived)
            | (Archived, ReadyForPlatformCheck | ReadyForHumanReview) => Gate::G6PlatformReadiness,
            _ => return None,
        })
    }

    pub fn is_unfinished(self) -> bool {
        self < Self::ReadyForPlatformCheck
    }

    pub fn survives(self) -> bool {
        matches!(self, Self::ReadyForPlatformCheck | Self::ReadyForHumanReview)
    }
}
