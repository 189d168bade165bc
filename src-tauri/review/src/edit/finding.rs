//! Something that a reviewer should weigh. It never stops an edit.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Finding {
    pub code: FindingCode,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum FindingCode {
    BreaksForeignKey,
    ChangedSinceExport,
    ClearsValue,
    ClosedBeforeInception,
    DateInFuture,
    DiffersFromCorrection,
    /// Programs know it by its first name.
    #[serde(rename = "held_by_another_fund")]
    HeldByAnotherRow,
    HiddenCharacters,
    IsinDisagreesWithCusip,
    NewVocabulary,
    NoSource,
    OpenWithColleague,
    OverwritesValue,
    RefersToNewRow,
    RejectedBefore,
    ReplacesApproved,
    ReplacesNotes,
    UnknownIsinPrefix,
}

impl Finding {
    pub(crate) fn new(code: FindingCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }
}
