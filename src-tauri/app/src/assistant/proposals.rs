//! Proposing edits and new rows, and the results that say what became of them.

use alpha_base::Problem;
use alpha_funds::{FundUpdate, Funds};
use alpha_replica::read::Value;
use alpha_review::{
    BeforeAfter, EditId, EditUid, NewEdit, NewRow, Proposed, Proposer, ResponseSchema, RowKey,
    RowRef, RowUpdate, State,
};
use indexmap::IndexMap;
use serde::Serialize;

use super::list_edits::Check;
use super::page::{self, Clipped};
use super::rows::{RowHeading, readable};
use super::{Answer, Assistant, Call};

#[derive(Debug, Serialize)]
pub struct ProposalResult {
    #[serde(flatten)]
    row: RowHeading,
    /// What lookups showed before the call, and show now.
    updated: IndexMap<String, BeforeAfter>,
    unchanged: Vec<String>,
    pending_edits: u32,
    note: &'static str,
    edits: Vec<StoredEdit>,
    /// The values in `updated` that are shown only in part. They are stored whole.
    clipped: Vec<Clipped>,
}

#[derive(Debug, Serialize)]
pub struct ProviderStamped {
    provider: String,
    id: RowKey,
    /// What lookups now show.
    updated: IndexMap<String, Value>,
    pending_edits: u32,
    note: &'static str,
    edits: Vec<StoredEdit>,
}

#[derive(Debug, Serialize)]
struct StoredEdit {
    id: EditId,
    uid: EditUid,
    column: String,
    state: State,
    #[serde(flatten)]
    check: Option<Check>,
}

impl Assistant {
    pub fn update_fund(
        &self,
        call: &Call,
        update: FundUpdate,
    ) -> Result<Answer<ProposalResult>, Problem> {
        Ok(self.answer(call, |review| Funds::of(review).update(call.client, update))?.with_result())
    }

    pub fn update_row(
        &self,
        call: &Call,
        update: &RowUpdate,
    ) -> Result<Answer<ProposalResult>, Problem> {
        let answer = self.answer(call, |review| {
            readable(review, &update.table)?;
            Ok(review.proposals(Proposer::Assistant(call.client)).update_row(update)?)
        });
        Ok(answer?.with_result())
    }

    pub fn add_row(&self, call: &Call, row: &NewRow) -> Result<Answer<ProposalResult>, Problem> {
        let answer = self.answer(call, |review| {
            readable(review, &row.table)?;
            Ok(review.proposals(Proposer::Assistant(call.client)).add_row(row)?)
        });
        Ok(answer?.with_result())
    }

    pub fn finish_provider_review(
        &self,
        call: &Call,
        provider: &str,
        notes: Option<&str>,
    ) -> Result<Answer<ProviderStamped>, Problem> {
        let answer = self.answer(call, |review| {
            Funds::of(review).finish_provider_review(call.client, provider, notes)
        })?;
        let (provider, id) = (answer.result.label.clone(), answer.result.key.clone());
        let Answer { result, warnings, stale_replica } = answer.with_result();
        let ProposalResult { updated, pending_edits, note, edits, .. } = result;
        let updated = updated.into_iter().map(|(column, cell)| (column, cell.after)).collect();
        let result = ProviderStamped { provider, id, updated, pending_edits, note, edits };
        Ok(Answer { result, warnings, stale_replica })
    }

    pub fn chatgpt_response_schema(&self, call: &Call) -> Result<Answer<ResponseSchema>, Problem> {
        self.answer(call, |review| Funds::of(review).response_schema())
    }
}

impl Answer<Proposed> {
    /// The proposal's own warnings come first, and its values are cut to fit a page.
    fn with_result(self) -> Answer<ProposalResult> {
        let Proposed {
            table,
            key,
            label,
            updated,
            unchanged,
            mut warnings,
            pending_edits,
            note,
            edits,
        } = self.result;
        warnings.extend(self.warnings);
        let stored = |NewEdit { id, uid, column, state, evidence }| StoredEdit {
            id,
            uid,
            column,
            state,
            check: evidence.map(Check::from),
        };
        let mut result = ProposalResult {
            row: RowHeading::new(RowRef { table, key }, label),
            updated,
            unchanged,
            pending_edits,
            note,
            edits: edits.into_iter().map(stored).collect(),
            clipped: Vec::new(),
        };
        let spent = page::json_chars(&result) + page::json_chars(&warnings);
        if spent > page::PAGE_CHARS {
            let values = result.updated.iter_mut().flat_map(|(column, change)| {
                [(column, &mut change.before), (column, &mut change.after)]
            });
            result.clipped = page::clip(values, spent, 0);
        }
        Answer { result, warnings, stale_replica: self.stale_replica }
    }
}
