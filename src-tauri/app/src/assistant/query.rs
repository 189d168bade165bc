//! `query`: any question that one SELECT can answer.

use alpha_base::Problem;
use alpha_base::cancel::Limits;
use alpha_replica::query::{Query, QueryPage};
use alpha_review::{EditFilter, State};
use serde::{Deserialize, Serialize};

use super::page::PAGE_CHARS;
use super::{Answer, Assistant, Call};
use crate::Desk;

/// The command line has no client that would cut a result, but it holds the page in memory.
const COMMAND_CHARS: usize = 32 << 20;
/// Enough for a result's keys, its columns' names and a note.
const RESERVED_CHARS: usize = 500;

#[derive(Debug, Clone, Deserialize)]
pub struct QueryRequest {
    pub sql: String,
    pub limit: usize,
    pub offset: u64,
}

#[derive(Debug, Serialize)]
pub struct QueryResult {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<serde_json::Value>>,
    pub truncated: bool,
    pub next_offset: Option<u64>,
    /// The tables that were read and have open edits, which the rows do not show.
    #[serde(skip_serializing_if = "serde_json::Map::is_empty")]
    pub open_edits: serde_json::Map<String, serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

impl Assistant {
    pub fn query(
        &self,
        call: &Call,
        request: &QueryRequest,
    ) -> Result<Answer<QueryResult>, Problem> {
        let Answer { warnings, stale_replica, .. } = self.answer(call, |_| Ok(()))?;
        let result = self.desk.query_within(request, PAGE_CHARS - RESERVED_CHARS, call.limits)?;
        Ok(Answer { result, warnings, stale_replica })
    }
}

impl Desk {
    /// As an assistant's, but on the replica as it is, and with pages of any ordinary size.
    pub fn query(&self, request: &QueryRequest, limits: &Limits) -> Result<QueryResult, Problem> {
        self.query_within(request, COMMAND_CHARS, limits)
    }

    fn query_within(
        &self,
        request: &QueryRequest,
        max_chars: usize,
        limits: &Limits,
    ) -> Result<QueryResult, Problem> {
        let (review, &QueryRequest { ref sql, limit, offset }) = (self.review(), request);
        let query = Query {
            sql: sql.clone(),
            limit,
            offset,
            max_chars,
            permitted: self.settings().tables.clone(),
        };
        let QueryPage { columns, rows, next_offset, cut_columns, tables_read } =
            review.replica().query(&query, limits)?;

        let mut open_edits = serde_json::Map::new();
        for table in tables_read {
            let states = vec![State::Proposed, State::Approved, State::Conflict];
            let filter = EditFilter { states, table: Some(table.clone()), ..EditFilter::default() };
            let total = review.edits().page(&filter, 0, 0)?.total;
            open_edits.extend((total > 0).then(|| (table, total.into())));
        }
        let notes = [
            (!open_edits.is_empty())
                .then(|| "These are the origin's values, without the open edits.".into()),
            (!cut_columns.is_empty()).then(|| {
                format!(
                    "Only the start of {} is shown; read on with substr().",
                    cut_columns.join(", ")
                )
            }),
        ];
        let note = Some(Vec::from_iter(notes.into_iter().flatten()).join(" "))
            .filter(|note| !note.is_empty());
        Ok(QueryResult {
            columns,
            rows,
            truncated: next_offset.is_some(),
            next_offset,
            open_edits,
            note,
        })
    }
}
