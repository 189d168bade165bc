//! What a row's stored documents say of a proposed value. No model is involved.

mod dossier;
mod fill;
mod words;

use alpha_facts::{Clipping, Genre, Passage};
use serde::Serialize;

pub(crate) use self::dossier::Dossier;
pub use self::dossier::unread_parts;
pub(crate) use self::fill::GivenValue;
pub use self::fill::{FillScope, Filled};

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
pub struct Evidence {
    #[serde(flatten)]
    pub search: Search,
    pub outcome: EvidenceOutcome,
    /// A sentence or two, for a person or an assistant.
    pub explanation: String,
    /// The one other value that the row's documents give for this column.
    pub otherwise: Option<OtherValue>,
}

/// Whether the value is printed anywhere in the documents.
#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
#[serde(tag = "result", rename_all = "snake_case")]
pub enum Search {
    Found(Sighting),
    /// `searched` names the documents of which any page was read.
    NotFound {
        searched: Vec<String>,
        unreadable: Vec<Unreadable>,
    },
    NoDocument {
        unreadable: Vec<Unreadable>,
    },
    /// A document has yet to be read.
    Reading,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum EvidenceOutcome {
    /// The row's own document gives this value, under a label that means this column.
    Confirmed,
    /// The same, but the edit has a warning.
    Agrees,
    SaysOtherwise,
    PrintedAsOther,
    Weaker,
    NotFound,
    NoDocument,
    Reading,
}

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
pub struct Sighting {
    pub file: String,
    pub genre: Genre,
    /// A web page has none.
    pub page: Option<u32>,
    pub passage: Passage,
    /// Why this place does not confirm the value.
    pub doubt: Option<&'static str>,
    /// As it is printed.
    pub label: Option<String>,
    pub clipping: Clipping,
}

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
pub struct OtherValue {
    /// As the column would hold it.
    pub value: String,
    #[serde(flatten)]
    pub sighting: Sighting,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, specta::Type)]
pub struct Unreadable {
    pub file: String,
    /// In words that follow "because".
    pub reason: String,
    /// The pages that it is said of, or none if it is said of the whole file.
    pub pages: Vec<u32>,
}
