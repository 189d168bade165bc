//! What a fund's stored documents say of a proposed value. No model is involved.

mod dossier;
mod fill;
mod words;

use std::collections::HashMap;
use std::time::Duration;

use alpha_facts::{Clipping, Genre, Passage};
use alpha_replica::read::Snapshot;
use serde::Serialize;

pub(crate) use self::dossier::unread_parts;
use self::dossier::{Dossier, field_of};
pub use self::fill::{FillScope, Filled};
use crate::schema::{Record, Subject};
use crate::{EditView, Funds, Result};

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
pub struct Evidence {
    #[serde(flatten)]
    pub search: Search,
    pub outcome: EvidenceOutcome,
    /// A sentence or two, for a person or an assistant.
    pub explanation: String,
    /// The one other value that the fund's documents give for this column.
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
    /// The fund's own document gives this value, under a label that means this column.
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

impl Funds {
    /// For each open edit of a column that documents give. `patience` is for each fund's unread files.
    pub(crate) fn add_evidence(
        &self,
        edits: &mut [EditView],
        snapshot: &Snapshot,
        patience: Duration,
    ) -> Result<()> {
        let Ok(table) = Subject::Fund.table(snapshot) else { return Ok(()) };
        let mut by_fund = HashMap::<_, Vec<_>>::new();
        for edit in edits.iter_mut().filter(|edit| edit.state.is_open() && edit.row_present) {
            let is_checked = edit.table.parse() == Ok(Subject::Fund) && !edit.after.is_blank();
            if let Some(field) = field_of(&edit.column).filter(|_| is_checked) {
                by_fund.entry(edit.key).or_default().push((edit, field));
            }
        }
        let mut dossiers = Vec::new();
        for (key, edits) in by_fund {
            dossiers.extend(
                Record::fetch(snapshot, &table, key)?
                    .map(|record| (Dossier::of(self, &record), edits)),
            );
        }
        // Only now, so that the documents have had some time to be read. A dossier holds the
        // contents that it has opened, so each is dropped before the next is asked.
        let spellings = dossier::Spellings::new(snapshot, &table);
        for (dossier, edits) in dossiers {
            dossier.hurry(self, patience);
            for (edit, field) in edits {
                let has_warning = !edit.findings.is_empty() || edit.attention.is_some();
                edit.evidence = Some(dossier.evidence(field, &edit.after, has_warning, &spellings));
            }
        }
        Ok(())
    }
}

impl EditView {
    pub fn awaits_documents(&self) -> bool {
        self.evidence.as_ref().is_some_and(|evidence| evidence.outcome == EvidenceOutcome::Reading)
    }
}
