//! Looking for a proposed value in the fund's stored documents. No model is involved.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::LazyLock;

use alpha_documents::{Document, Genre, Hit, Needle, Passage, Reading, Text};
use alpha_replica::read::Snapshot;
use regex::Regex;
use serde::Serialize;

use crate::rules::{Rule, date_of};
use crate::schema::{Record, Subject};
use crate::{EditView, Funds, Result};

static ISIN_SHAPE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?-u)\b[A-Z]{2}[A-Z0-9]{9}\d\b").expect("a pattern"));

#[derive(Debug, Clone, PartialEq, Eq, Serialize, specta::Type)]
#[serde(tag = "result", rename_all = "snake_case")]
pub enum Evidence {
    Found(Sighting),
    /// `searched` names the documents whose text was read.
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

#[derive(Debug, Clone, PartialEq, Eq, Serialize, specta::Type)]
pub struct Sighting {
    pub file: String,
    pub genre: Genre,
    pub page: Option<u32>,
    pub passage: Passage,
    /// Why this proves less than a place in the fund's own fact sheet or KID would.
    pub doubt: Option<&'static str>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, specta::Type)]
pub struct Unreadable {
    pub file: String,
    /// In words that follow "because".
    pub reason: String,
}

/// A fund as the origin has it, and its documents.
struct Dossier {
    record: Record,
    documents: Result<Vec<Document>, Unreadable>,
}

impl Funds {
    /// For each open edit that proposes an identifier, a date or a name.
    pub(crate) fn add_evidence(&self, edits: &mut [EditView], snapshot: &Snapshot) -> Result<()> {
        let Ok(table) = Subject::Fund.table(snapshot) else { return Ok(()) };
        let (mut dossiers, mut sought) = (HashMap::new(), Vec::new());
        for edit in edits.iter_mut().filter(|edit| edit.state.is_open() && edit.row_present) {
            let Some(needle) = needle_of(edit) else { continue };
            if let Entry::Vacant(unknown) = dossiers.entry(edit.key) {
                let record = Record::fetch(snapshot, &table, edit.key)?;
                unknown.insert(record.map(|record| self.dossier(record)));
            }
            sought.push((edit, needle));
        }
        // Only now, so that the documents have had some time to be read.
        for (edit, needle) in sought {
            edit.evidence =
                dossiers[&edit.key].as_ref().map(|dossier| dossier.look_for(&needle, &edit.column));
        }
        Ok(())
    }

    /// A folder that cannot be listed, on a share that is down say, must not stop the review.
    fn dossier(&self, record: Record) -> Dossier {
        let documents = self.library.documents(&self.folder_of(&record));
        let unlisted = |error| Unreadable { file: "The folder".into(), reason: format!("{error}") };
        Dossier { record, documents: documents.map_err(unlisted) }
    }
}

impl Evidence {
    pub fn summary(&self) -> &'static str {
        match self {
            Self::Found(Sighting { doubt: None, .. }) => "found in the fund's own document",
            Self::Found(_) => "found, but only as weaker evidence",
            Self::NotFound { .. } => "not found in the fund's documents",
            Self::NoDocument { .. } => "no readable document",
            Self::Reading => "the documents are still being read",
        }
    }
}

fn needle_of(edit: &EditView) -> Option<Needle> {
    let text = edit.after.as_text().filter(|text| !text.is_empty())?.to_owned();
    match edit.table.parse::<Subject>().ok()?.rule_of(&edit.column)? {
        Rule::Cusip | Rule::Isin | Rule::Sedol | Rule::Lei | Rule::Figi => {
            Some(Needle::Identifier(text))
        }
        Rule::Mic | Rule::Ric => Some(Needle::Code(text)),
        Rule::Date => date_of(&edit.after).map(Needle::Date),
        Rule::Text => Some(Needle::Name(text)),
        _ => None,
    }
}

impl Dossier {
    fn look_for(&self, needle: &Needle, column: &str) -> Evidence {
        let documents = match &self.documents {
            Ok(documents) => documents,
            Err(unlisted) => return Evidence::NoDocument { unreadable: vec![unlisted.clone()] },
        };
        let (mut sightings, mut searched, mut unreadable) = (Vec::new(), Vec::new(), Vec::new());
        for document in documents {
            let file = document.stored.file.clone();
            match document.reading() {
                None => {}
                Some(Reading::Unreadable(reason)) => {
                    unreadable.push(Unreadable { file, reason: reason.clone() })
                }
                Some(Reading::Text(text)) => {
                    let genre = Genre::of(text, &file);
                    sightings.extend(document.find(needle).map(|hit| {
                        let doubt = self.doubt(document, text, genre, &hit, column);
                        Sighting {
                            file: file.clone(),
                            genre,
                            page: hit.page,
                            passage: hit.passage,
                            doubt,
                        }
                    }));
                    searched.push(file);
                }
            }
        }
        let is_complete = searched.len() + unreadable.len() == documents.len();
        let weakness = |seen: &Sighting| (seen.doubt.is_some(), !seen.genre.is_about_one_fund());
        match sightings.into_iter().min_by_key(weakness) {
            Some(best) if best.doubt.is_none() || is_complete => Evidence::Found(best),
            _ if !is_complete => Evidence::Reading,
            _ if searched.is_empty() => Evidence::NoDocument { unreadable },
            _ => Evidence::NotFound { searched, unreadable },
        }
    }

    fn doubt(
        &self,
        document: &Document,
        text: &Text,
        genre: Genre,
        hit: &Hit,
        column: &str,
    ) -> Option<&'static str> {
        let cell = |column| self.record.get(column).to_string().trim().to_owned();
        let names = [
            Needle::Code(cell("FundTicker")),
            Needle::Name(cell("FundName")),
            Needle::Code(cell("ISIN")),
        ];
        let names_the_fund =
            || names.iter().filter_map(|name| document.find(name)).any(|hit| hit.page <= Some(1));
        let isin = match column {
            "ISIN" => hit.passage.found.replace([' ', '-'], "").to_ascii_uppercase(),
            _ => cell("ISIN"),
        };
        if genre == Genre::Prospectus {
            Some("A prospectus also lists sibling funds, so the value may be another's.")
        } else if !genre.is_about_one_fund() {
            Some("This is not a fact sheet or a KID, and may cover other funds too.")
        } else if !names_the_fund() {
            Some("This document's first page does not name this fund, so it may be a sibling's.")
        } else if !isin.is_empty() && first_isin(text).is_some_and(|first| first != isin) {
            Some("This document gives another ISIN first, so this may be another share class's.")
        } else {
            hit.ambiguous
                .then_some("The document does not show whether the day or the month comes first.")
        }
    }
}

/// A FIGI has the same shape, and one in ten passes the same check.
fn first_isin(text: &Text) -> Option<&str> {
    let shapes = text.pages.iter().flat_map(|page| ISIN_SHAPE.find_iter(page));
    shapes
        .map(|found| found.as_str())
        .find(|code| !code.starts_with("BBG") && isin::validate(code).is_ok())
}
