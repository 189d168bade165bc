//! `update_rows`: proposals for several rows in one call, and a result that says only what needs saying.

use alpha_base::Problem;
use alpha_review::{EvidenceOutcome, NewEdit, Proposed, Proposer, ReviewError, RowKey, RowUpdate};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::page::{PAGE_CHARS, json_chars};
use super::rows::readable;
use super::{Answer, Assistant, Call};

const MAX_ROWS: usize = 100;
const SHORTEST_REMARK: usize = 40;

#[derive(Debug, Clone, Deserialize)]
pub struct UpdateRows {
    pub table: String,
    /// Each is read by itself, so that one of the wrong shape fails alone.
    pub rows: Vec<Json>,
    pub sources: Vec<String>,
    pub append_notes: bool,
}

#[derive(Deserialize)]
struct OneRow {
    #[serde(alias = "fund_id", alias = "id")]
    key: RowKey,
    fields: Map<String, Json>,
    #[serde(default)]
    sources: Vec<String>,
}

#[derive(Debug, Default, Serialize)]
pub struct UpdatedRows {
    /// The keys of the rows that were taken.
    proposed: Vec<RowKey>,
    edits: usize,
    /// Nothing was stored for these.
    failed: Vec<Remark>,
    /// The findings and doubts about the rows that were taken.
    remarks: Vec<Remark>,
    pending_edits: u32,
}

#[derive(Debug, Serialize)]
struct Remark {
    key: Json,
    message: String,
}

impl Assistant {
    pub fn update_rows(
        &self,
        call: &Call,
        request: UpdateRows,
    ) -> Result<Answer<UpdatedRows>, Problem> {
        let UpdateRows { table, rows, sources, append_notes } = request;
        self.answer_from(call, |review| {
            if !(1..=MAX_ROWS).contains(&rows.len()) {
                return Err(ReviewError::BadArgument(format!(
                    "`rows` must have 1 to {MAX_ROWS} entries"
                )));
            }
            // A fault of the table is the whole call's.
            review.tables().require_editable(&readable(review, &table)?)?;
            let (proposals, mut result) =
                (review.proposals(Proposer::Assistant(call.client)), UpdatedRows::default());
            for row in rows {
                let given_key = row["key"].clone();
                let propose = || {
                    call.limits
                        .check()
                        .map_err(|why| format!("{why} before this row; send it again"))?;
                    let OneRow { key, fields, sources: own } = serde_json::from_value(row)
                        .map_err(|error| format!("A row needs `key` and `fields`: {error}"))?;
                    let sources = [own, sources.clone()].concat();
                    let update =
                        RowUpdate { table: table.clone(), key, fields, sources, append_notes };
                    proposals.update_row(&update).map_err(|error| error.to_string())
                };
                match propose() {
                    Ok(proposed) => result.add(proposed),
                    Err(message) => result.failed.push(Remark { key: given_key, message }),
                }
            }
            result.pending_edits = review.edits().counts()?.pending();
            result.fit_to_page();
            Ok(result)
        })
    }
}

impl UpdatedRows {
    fn add(&mut self, Proposed { key, edits, warnings, .. }: Proposed) {
        let doubt = |NewEdit { column, evidence, .. }: &NewEdit| {
            use EvidenceOutcome::{Agrees, Confirmed};
            let evidence = evidence
                .as_ref()
                .filter(|evidence| !matches!(evidence.outcome, Confirmed | Agrees))?;
            Some(format!("{column}: {}", evidence.explanation))
        };
        let lines = Vec::from_iter(warnings.into_iter().chain(edits.iter().filter_map(doubt)));
        if !lines.is_empty() {
            self.remarks.push(Remark { key: serde_json::json!(key), message: lines.join("\n") });
        }
        self.edits += edits.len();
        self.proposed.push(key);
    }

    /// Every row keeps its place, and the longest messages lose their ends.
    fn fit_to_page(&mut self) {
        let mut most = PAGE_CHARS;
        while json_chars(self) > PAGE_CHARS && most > SHORTEST_REMARK {
            most = most * 3 / 4;
            for Remark { message, .. } in self.failed.iter_mut().chain(&mut self.remarks) {
                if let Some((end, _)) = message.char_indices().nth(most) {
                    message.replace_range(end.., "…");
                }
            }
        }
    }
}
