//! `search_materials`: passages of the stored documents, for an assistant.

use std::time::Duration;

use alpha_base::cancel::Limits;
use alpha_documents::Reading;
use serde::{Deserialize, Serialize};

use super::DATA_NOTE;
use crate::evidence::{Unreadable, unread_parts};
use crate::lookup::page::{PAGE_CHARS, json_chars};
use crate::{Funds, FundsError, Result};

const MAX_TEXT_CHARS: usize = 200;
/// Each is at most about 200 characters, and the passages keep the rest of a result.
const UNSEARCHED_NAMED: usize = 10;
const PASSAGES_CHARS: usize = PAGE_CHARS * 7 / 10;
/// The strictest clients give up on a call after a minute.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Debug, Clone, Deserialize)]
pub struct SearchMaterials {
    pub text: String,
    pub fund_id: Option<i64>,
    pub provider: Option<String>,
    pub limit: usize,
    pub offset: usize,
}

#[derive(Debug, Default, Serialize)]
pub struct FoundPassages {
    pub note: &'static str,
    /// By fund, file and page.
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
    pub fund_id: i64,
    pub fund: String,
    pub file: String,
    pub page: u32,
    pub passage: String,
}

#[derive(Debug, Serialize)]
pub struct Unsearched {
    pub fund_id: i64,
    #[serde(flatten)]
    pub part: Unreadable,
}

impl Funds {
    pub fn search_materials(
        &self,
        request: &SearchMaterials,
        limits: &Limits,
    ) -> Result<FoundPassages> {
        let SearchMaterials { text, fund_id, provider, limit, offset } = request;
        if !text.contains(char::is_alphanumeric) || text.chars().count() > MAX_TEXT_CHARS {
            let rule = format!(
                "`text` must have a letter or a digit, and at most {MAX_TEXT_CHARS} characters"
            );
            return Err(FundsError::BadArgument(rule));
        }
        let funds = match (fund_id, provider) {
            (&Some(key), _) => vec![(key, self.fund_record(key)?)],
            (None, provider) => self.fund_records(provider.as_deref())?,
        };
        if let Some(name) = provider.as_ref().filter(|_| funds.is_empty()) {
            return Err(FundsError::NoFunds(name.clone()));
        }
        let mut found = FoundPassages { note: DATA_NOTE, ..FoundPassages::default() };
        let (mut to_skip, mut chars) = (*offset, 0);
        for (fund_id, record) in funds {
            limits.check()?;
            let folder = self.folder_of(&record);
            let entries = self.library.entries(&folder)?;
            self.library.read_first(&entries, PATIENCE.saturating_sub(limits.elapsed()));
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
                        fund_id,
                        [passed_over("it is a link that leads out of the documents' folder")],
                    );
                    continue;
                }
                let waiting = (entry.reading() == Reading::Waiting)
                    .then(|| passed_over("it is still being read"));
                found.pass_over(fund_id, unread_parts(&entry).into_iter().chain(waiting));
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
                        fund_id,
                        fund: record.ticker(),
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
}

impl FoundPassages {
    fn pass_over(&mut self, fund_id: i64, parts: impl IntoIterator<Item = Unreadable>) {
        for mut part in parts {
            self.not_searched_total += 1;
            if self.not_searched.len() < UNSEARCHED_NAMED {
                part.pages.truncate(UNSEARCHED_NAMED);
                self.not_searched.push(Unsearched { fund_id, part });
            }
        }
    }
}
