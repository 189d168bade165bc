//! `search_materials`: passages of the stored documents, for an assistant.

use std::time::Duration;

use alpha_base::Problem;
use alpha_base::cancel::Limits;
use alpha_documents::Reading;
use alpha_funds::{FUNDS, Funds};
use alpha_review::{
    Result, Review, ReviewError, RowDocuments, RowKey, RowRef, Unreadable, unread_parts,
};
use serde::{Deserialize, Serialize};

use super::materials::DATA_NOTE;
use super::page::{PAGE_CHARS, json_chars};
use super::rows::{WhichRow, readable};
use super::{Answer, Assistant, Call};

const MAX_TEXT_CHARS: usize = 200;
/// Each is at most about 200 characters, and the passages keep the rest of a result.
const UNSEARCHED_NAMED: usize = 10;
const PASSAGES_CHARS: usize = PAGE_CHARS * 7 / 10;
/// The strictest clients give up on a call after a minute.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Debug, Clone, Deserialize)]
pub struct SearchMaterials {
    pub text: String,
    #[serde(flatten)]
    pub row: WhichRow,
    pub provider: Option<String>,
    pub limit: usize,
    pub offset: usize,
}

#[derive(Debug, Default, Serialize)]
pub struct FoundPassages {
    pub note: &'static str,
    /// By row, file and page.
    pub result: Vec<FoundPassage>,
    pub truncated: bool,
    pub next_offset: Option<usize>,
    /// The documents that were looked through, up to the last passage.
    pub documents_searched: usize,
    /// The first few files and pages among them that were not read, and how many there are.
    pub not_searched: Vec<Unsearched>,
    pub not_searched_total: usize,
}

#[derive(Debug, Serialize)]
pub struct FoundPassage {
    #[serde(flatten)]
    row: Place,
    /// The row's label, in whatever table.
    pub fund: String,
    pub file: String,
    pub page: u32,
    pub passage: String,
}

#[derive(Debug, Serialize)]
pub struct Unsearched {
    #[serde(flatten)]
    row: Place,
    #[serde(flatten)]
    pub part: Unreadable,
}

/// A row, in the terms that `read_material` takes.
#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
enum Place {
    Fund { fund_id: RowKey },
    Other(RowRef),
}

impl Assistant {
    pub fn search_materials(
        &self,
        call: &Call,
        request: &SearchMaterials,
    ) -> Result<Answer<FoundPassages>, Problem> {
        self.answer_from(call, |review| search(review, request, call.limits))
    }
}

/// With no table named: the funds, or in a database without them every editable table.
fn rows_to_search(review: &Review, request: &SearchMaterials) -> Result<Vec<RowDocuments>> {
    let tables = match request.row.parts(review)? {
        (Some(table), Some(key)) => {
            return Ok(vec![review.documents().of(&RowRef { table, key })?]);
        }
        (Some(table), None) => vec![table],
        _ if Funds::of(review).are_in_database() => vec![FUNDS.into()],
        _ => review
            .tables()
            .editable()?
            .iter()
            .filter_map(|table| readable(review, &table.name).ok())
            .collect(),
    };
    let mut rows = Vec::new();
    for table in &tables {
        match review.documents().of_group(table, request.provider.as_deref()) {
            Err(ReviewError::EmptyGroup { .. }) if tables.len() > 1 => {}
            found => rows.extend(found?),
        }
    }
    Ok(rows)
}

fn search(review: &Review, request: &SearchMaterials, limits: &Limits) -> Result<FoundPassages> {
    let SearchMaterials { text, limit, offset, .. } = request;
    if !text.contains(char::is_alphanumeric) || text.chars().count() > MAX_TEXT_CHARS {
        let rule = format!(
            "`text` must have a letter or a digit, and at most {MAX_TEXT_CHARS} characters"
        );
        return Err(ReviewError::BadArgument(rule));
    }
    let mut found = FoundPassages { note: DATA_NOTE, ..FoundPassages::default() };
    let (mut to_skip, mut chars) = (*offset, 0);
    for documents in rows_to_search(review, request)? {
        limits.check()?;
        let row = match documents.reference() {
            RowRef { table, key } if table.eq_ignore_ascii_case(FUNDS) => {
                Place::Fund { fund_id: key }
            }
            other => Place::Other(other),
        };
        let RowDocuments { folder, names, .. } = documents;
        let entries = review.library().entries(&folder)?;
        review.library().read_first(&entries, PATIENCE.saturating_sub(limits.elapsed()));
        for entry in entries {
            limits.check()?;
            let file = &entry.stored.file;
            let passed_over = |reason: &str| Unreadable {
                file: file.clone(),
                reason: reason.into(),
                pages: Vec::new(),
            };
            if folder.require_inside(&folder.path().join(file)).is_err() {
                found.pass_over(
                    &row,
                    [passed_over("it is a link that leads out of the documents' folder")],
                );
                continue;
            }
            let waiting = (entry.reading() == Reading::Waiting)
                .then(|| passed_over("it is still being read"));
            found.pass_over(&row, unread_parts(&entry).into_iter().chain(waiting));
            let Some(document) = entry.document() else { continue };
            found.documents_searched += 1;
            for place in document.find(text) {
                if to_skip > 0 {
                    to_skip -= 1;
                    continue;
                }
                let passage =
                    [place.passage.before, place.passage.found, place.passage.after].concat();
                let passage = FoundPassage {
                    row: row.clone(),
                    fund: names.label.clone(),
                    file: file.clone(),
                    page: place.page,
                    passage,
                };
                chars += json_chars(&passage);
                if found.result.len() == *limit
                    || chars > PASSAGES_CHARS && !found.result.is_empty()
                {
                    let next_offset = Some(offset + found.result.len());
                    return Ok(FoundPassages { truncated: true, next_offset, ..found });
                }
                found.result.push(passage);
            }
        }
    }
    Ok(found)
}

impl FoundPassages {
    fn pass_over(&mut self, row: &Place, parts: impl IntoIterator<Item = Unreadable>) {
        for mut part in parts {
            self.not_searched_total += 1;
            if self.not_searched.len() < UNSEARCHED_NAMED {
                part.pages.truncate(UNSEARCHED_NAMED);
                self.not_searched.push(Unsearched { row: row.clone(), part });
            }
        }
    }
}
