//! `list_edits`: what became of proposals, so that an assistant can correct itself.

use alpha_replica::read::Value;
use serde::{Deserialize, Serialize};

use super::page::{PAGE_CHARS, json_chars};
use crate::rules::excerpt;
use crate::schema::Subject;
use crate::{
    EditId, EditView, Evidence, EvidenceOutcome, Funds, FundsError, Result, Sighting, State,
};

const VALUE_CHARS: usize = 200;
const FILES_NAMED: usize = 3;

#[derive(Debug, Clone, Default, Deserialize)]
pub struct ListEdits {
    pub state: Option<String>,
    pub provider: Option<String>,
    pub fund_id: Option<i64>,
    pub limit: usize,
    pub offset: usize,
}

#[derive(Debug, Serialize)]
pub struct ListedEdits {
    /// The newest first.
    pub result: Vec<ListedEdit>,
    pub total: usize,
    pub truncated: bool,
    pub next_offset: Option<usize>,
}

#[derive(Debug, Serialize)]
pub struct ListedEdit {
    id: EditId,
    table: String,
    key: i64,
    fund: String,
    column: String,
    before: Value,
    after: Value,
    /// Whether a value is shown only in part.
    clipped: bool,
    state: State,
    client: String,
    /// The reviewer's, for a rejection.
    reason: Option<String>,
    findings: Vec<String>,
    evidence: Option<&'static str>,
    #[serde(flatten)]
    check: Option<Check>,
}

/// An edit's evidence, as an assistant is told of it.
#[derive(Debug, Clone, Serialize)]
pub struct Check {
    outcome: EvidenceOutcome,
    explanation: String,
    /// The file and page that the explanation speaks of.
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    document_value: Option<String>,
    /// The files that may hold the value where it could not be read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    not_read: Vec<String>,
}

impl Funds {
    pub fn list_edits(&self, request: &ListEdits) -> Result<ListedEdits> {
        let state = request.state.as_deref().map(parse_state).transpose()?;
        let mut edits = self.edits(state.as_slice())?;
        let is_fund =
            |edit: &EditView, id| edit.key == id && edit.table == <&str>::from(Subject::Fund);
        edits.retain(|edit| {
            request.fund_id.is_none_or(|id| is_fund(edit, id))
                && request.provider.as_ref().is_none_or(|name| {
                    name.trim().to_lowercase() == edit.provider.trim().to_lowercase()
                })
        });
        let total = edits.len();
        let mut chars = 0;
        let page =
            edits.into_iter().rev().skip(request.offset).take(request.limit).map(ListedEdit::from);
        let result: Vec<_> = page
            .take_while(|edit| {
                let is_first = chars == 0;
                chars += json_chars(edit);
                is_first || chars <= PAGE_CHARS
            })
            .collect();
        let next_offset = Some(request.offset + result.len()).filter(|&next| next < total);
        Ok(ListedEdits { result, total, truncated: next_offset.is_some(), next_offset })
    }
}

impl From<EditView> for ListedEdit {
    fn from(edit: EditView) -> Self {
        let mut clipped = false;
        let [before, after] = [edit.before, edit.after].map(|value| {
            let text = value.to_string();
            let Some((end, _)) = text.char_indices().nth(VALUE_CHARS) else { return value };
            clipped = true;
            text[..end].into()
        });
        let findings = edit.findings.into_iter().map(|finding| finding.message);
        Self {
            id: edit.id,
            table: edit.table,
            key: edit.key,
            fund: edit.fund,
            column: edit.column,
            before,
            after,
            clipped,
            state: edit.state,
            client: edit.client,
            reason: edit.decision.and_then(|decision| decision.reason),
            findings: edit.attention.map(|why| why.message).into_iter().chain(findings).collect(),
            evidence: edit.evidence.as_ref().map(Evidence::summary),
            check: edit.evidence.map(Check::from),
        }
    }
}

impl From<Evidence> for Check {
    fn from(evidence: Evidence) -> Self {
        let mut not_read: Vec<_> =
            evidence.unreadable().iter().map(|part| part.file.clone()).collect();
        not_read.dedup();
        not_read.truncate(FILES_NAMED);
        Self {
            outcome: evidence.outcome,
            place: evidence.place().map(Sighting::reference),
            document_value: evidence.otherwise.map(|other| other.value),
            explanation: evidence.explanation,
            not_read,
        }
    }
}

fn parse_state(name: &str) -> Result<State> {
    name.trim().parse().map_err(|_| {
        let known = <State as strum::VariantNames>::VARIANTS.join(", ");
        FundsError::BadArgument(format!(
            "`state` is {:?}, but must be one of: {known}",
            excerpt(name)
        ))
    })
}
