//! What is kept of one local backtest.

use alpha_backtest::{Metrics, Settings};
use jiff::Timestamp;
use jiff::civil::Date;
use rusqlite::types::{FromSql, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use serde::{Deserialize, Serialize};

use crate::RunId;

#[derive(Debug, Clone, PartialEq)]
pub struct Trial {
    pub id: TrialId,
    pub at: Timestamp,
    pub expression: String,
    pub setup: TrialSetup,
    pub origin: TrialOrigin,
    pub metrics: Option<Metrics>,
}

/// A later trial has a larger one.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, specta::Type,
)]
pub struct TrialId(pub(crate) u32);

/// All that a result depends on but its expression.
#[derive(Debug, Clone, PartialEq)]
pub struct TrialSetup {
    /// The price set's name.
    pub prices: String,
    pub version: String,
    pub synthetic: bool,
    /// The last day that the engine was given.
    pub last_day: Date,
    pub settings: Settings,
    /// The version of the engine's rules.
    pub engine: String,
}

/// Who asked for a trial.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, specta::Type, strum::IntoStaticStr)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum TrialOrigin {
    Workbench,
    Command,
    Assistant,
    /// The ordinal is the candidate's number.
    Run {
        run: RunId,
        ordinal: u32,
    },
    Search {
        run: RunId,
        ordinal: u32,
    },
}

impl TrialOrigin {
    pub(super) fn from_columns(kind: &str, place: Option<(RunId, u32)>) -> Option<Self> {
        Some(match (kind, place) {
            ("workbench", None) => Self::Workbench,
            ("command", None) => Self::Command,
            ("assistant", None) => Self::Assistant,
            ("run", Some((run, ordinal))) => Self::Run { run, ordinal },
            ("search", Some((run, ordinal))) => Self::Search { run, ordinal },
            _ => return None,
        })
    }

    pub(super) fn place(&self) -> Option<(&RunId, u32)> {
        match self {
            Self::Workbench | Self::Command | Self::Assistant => None,
            Self::Run { run, ordinal } | Self::Search { run, ordinal } => Some((run, *ordinal)),
        }
    }
}

impl std::fmt::Display for TrialId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl ToSql for TrialId {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        self.0.to_sql()
    }
}

impl FromSql for TrialId {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        u32::column_result(value).map(Self)
    }
}
