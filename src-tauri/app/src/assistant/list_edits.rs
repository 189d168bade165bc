//! `list_edits`: what became of proposals, so that an assistant can correct itself.

use alpha_base::Problem;
use alpha_replica::read::Value;
use alpha_review::words::excerpt;
use alpha_review::{
    EditFilter, EditId, EditPage, EditUid, EditView, Evidence, EvidenceOutcome, Result, Review,
    ReviewError, RowKey, Sighting, State,
};
use serde::{Deserialize, Serialize};

use super::page::{PAGE_CHARS, json_chars};
use super::rows::WhichRow;
use super::{Answer, Assistant, Call};

/// No more than these fit into a page.
const MOST_ON_A_PAGE: u32 = 50;
const VALUE_CHARS: usize = 200;
const FILES_NAMED: usize = 3;

#[derive(Debug, Clone, Default, Deserialize)]
pub struct ListEdits {
    pub state: Option<String>,
    pub provider: Option<String>,
    #[serde(flatten)]
    pub row: WhichRow,
    pub limit: u32,
    pub offset: u64,
}

#[derive(Debug, Serialize)]
pub struct ListedEdits {
    /// The newest first.
    pub result: Vec<ListedEdit>,
    pub total: u32,
    pub truncated: bool,
    pub next_offset: Option<u32>,
}

#[derive(Debug, Serialize)]
pub struct ListedEdit {
    id: EditId,
    uid: EditUid,
    table: String,
    key: RowKey,
    /// The row's label, in whatever table.
    fund: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    new_row: bool,
    column: String,
    before: Value,
    after: Value,
    /// Whether a value is shown only in part.
    clipped: bool,
    state: State,
    client: String,
    /// The reviewer's, for a rejection.
    reason: Option<String>,
    /// The colleague who has it, or has been asked to take it.
    #[serde(skip_serializing_if = "Option::is_none")]
    holder: Option<String>,
    /// The colleague who approved or rejected it.
    #[serde(skip_serializing_if = "Option::is_none")]
    decided_by: Option<String>,
    findings: Vec<String>,
    evidence: Option<&'static str>,
    #[serde(flatten)]
    check: Option<Check>,
}

/// An edit's evidence, as an assistant is told of it.
#[derive(Debug, Clone, Serialize)]
pub(super) struct Check {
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

impl Assistant {
    pub fn list_edits(
        &self,
        call: &Call,
        request: &ListEdits,
    ) -> Result<Answer<ListedEdits>, Problem> {
        self.answer_from(call, |review| list(review, request))
    }
}

fn list(review: &Review, request: &ListEdits) -> Result<ListedEdits> {
    let states = Vec::from_iter(request.state.as_deref().map(parse_state).transpose()?);
    let (table, key) = request.row.parts(review)?;
    let group = request.provider.clone();
    let filter = EditFilter { states, table, key, group, ..EditFilter::default() };
    let offset = u32::try_from(request.offset).unwrap_or(u32::MAX);
    let EditPage { edits, total } =
        review.edits().page(&filter, offset, request.limit.min(MOST_ON_A_PAGE))?;
    let mut chars = 0;
    let fits = |edit: &ListedEdit| {
        let is_first = chars == 0;
        chars += json_chars(edit);
        is_first || chars <= PAGE_CHARS
    };
    let result = Vec::from_iter(edits.into_iter().map(ListedEdit::from).take_while(fits));
    let next_offset = Some(offset.saturating_add(result.len() as u32)).filter(|&next| next < total);
    Ok(ListedEdits { result, total, truncated: next_offset.is_some(), next_offset })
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
            uid: edit.uid,
            table: edit.table,
            key: edit.key,
            fund: edit.names.label,
            new_row: edit.new_row.is_some(),
            column: edit.column,
            before,
            after,
            clipped,
            state: edit.state,
            client: edit.client,
            decided_by: edit.holder.as_ref().and(edit.decision.as_ref()).map(|it| it.by.clone()),
            holder: edit.holder.filter(|_| edit.state.is_open()),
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
        ReviewError::BadArgument(format!(
            "`state` is {:?}, but must be one of: {known}",
            excerpt(name)
        ))
    })
}
