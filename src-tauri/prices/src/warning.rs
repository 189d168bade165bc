//! What an import found that a person should know.

use alpha_base::words;
use serde::{Deserialize, Serialize};

/// How many examples a warning keeps.
pub(crate) const EXAMPLES: usize = 20;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "PriceWarning")]
pub struct Warning {
    pub kind: WarningKind,
    pub count: u32,
    pub message: String,
    /// The first few cases.
    pub examples: Vec<String>,
}

/// In the order in which warnings are shown: those that can spoil a result come first.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type,
)]
#[serde(rename_all = "snake_case")]
#[serde(rename = "PriceWarningKind")]
pub enum WarningKind {
    Survivorship,
    Splits,
    Duplicates,
    StrayDays,
    Gaps,
    HighBelowLow,
    SimilarSymbols,
    Replaced,
    SealMoved,
    Unmatched,
    Skipped,
    BadPrices,
    EmptyValues,
    ZeroVolumes,
    LateStarts,
    EarlyEnds,
    /// A rule that was applied, such as a field that was derived or a unit that was converted.
    Assumed,
}

impl WarningKind {
    /// It tells how the files were read, so it cannot be found again from the stored prices.
    pub(crate) fn is_about_the_files(self) -> bool {
        matches!(self, Self::Duplicates | Self::Skipped | Self::BadPrices | Self::Assumed)
    }
}

impl Warning {
    /// Nothing, if there are no cases.
    pub(crate) fn about<T>(
        kind: WarningKind,
        cases: impl IntoIterator<Item = T>,
        example: impl Fn(T) -> String,
        message: impl FnOnce(usize) -> String,
    ) -> Option<Self> {
        let mut cases = cases.into_iter();
        let examples = Vec::from_iter(cases.by_ref().take(EXAMPLES).map(example));
        let count = examples.len() + cases.count();
        (count > 0).then(|| Self { kind, count: count as u32, message: message(count), examples })
    }

    pub(crate) fn one(kind: WarningKind, message: impl Into<String>) -> Self {
        Self { kind, count: 1, message: message.into(), examples: Vec::new() }
    }
}

/// `1 day`, or `1,259 days`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    words::count(words::grouped(count as u64), noun)
}
