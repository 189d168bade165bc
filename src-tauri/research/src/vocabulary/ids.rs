//! One type for each kind of ID. In JSON and in SQL each is a plain string.

use std::fmt;

use rusqlite::types::{FromSql, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $vis:vis struct $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, specta::Type)]
        $vis struct $name(String);

        impl AsRef<str> for $name {
            fn as_ref(&self) -> &str {
                &self.0
            }
        }

        impl From<String> for $name {
            fn from(id: String) -> Self {
                Self(id)
            }
        }

        impl From<&str> for $name {
            fn from(id: &str) -> Self {
                Self(id.into())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }

        impl ToSql for $name {
            fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
                self.0.to_sql()
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                String::column_result(value).map(Self)
            }
        }
    )*};
}

ids! {
    pub struct RunId;
    pub struct CandidateId;
    pub struct DecisionId;
    /// All the versions of a method card share it.
    pub struct CardId;
    /// Of an inventoried file of notes.
    pub struct SourceId;
    /// The platform's ID of a result. Two candidates may share one.
    pub struct AlphaId;
    /// The platform's ID of a simulation that it has started.
    pub struct SimulationId;
    pub(crate) struct AttemptId;
    pub(crate) struct CheckId;
    pub(crate) struct ModelRequestId;
}
