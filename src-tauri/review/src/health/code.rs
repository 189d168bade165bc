//! The kinds of finding about a stored value. Programs read their spellings, so none is renamed.

use serde::{Deserialize, Serialize};

/// In the order in which they are listed, the gravest first.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    specta::Type,
    strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum HealthCode {
    ContradictedByDocuments,
    BadCheckDigit,
    /// It has the wrong length or characters.
    BadIdentifier,
    SharedIdentifier,
    IsinDisagreesWithCusip,
    ImpossibleDate,
    ClosedBeforeInception,
    DateInFuture,
    MisspeltDate,
    BrokenReference,
    NearDuplicate,
    /// It is out of range, not a choice or not a web address, say.
    BreaksRule,
    /// It is right but for its letter case or the space around it.
    Untidy,
    HiddenCharacters,
}
