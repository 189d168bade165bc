//! `update_fund`, and the keys that its `ChatGPTResponse` needs.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::{Proposal, Proposed};
use crate::ledger::{Action, Scope};
use crate::schema::Subject;
use crate::{Check, Funds, ResponseSchema, Result};

/// How long a proposal waits for documents that have only just been stored.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FundUpdate {
    pub fund_id: i64,
    pub fields: Map<String, Json>,
    pub sources: Vec<String>,
    #[serde(default = "by_default")]
    pub append_notes: bool,
}

impl Funds {
    /// Stores every field as an edit, or none if any is bad.
    pub fn update_fund(&self, client: &str, update: &FundUpdate) -> Result<Proposed> {
        let &FundUpdate { fund_id: key, ref fields, ref sources, append_notes } = update;
        let proposal = Proposal { subject: Subject::Fund, key, fields, sources, append_notes };
        let action = Action::proposal_from(client);
        let mut proposed = self.write_proposal(action, |change| self.propose(change, &proposal))?;
        // The edits are stored by now, so a failure here must not read as a refusal.
        if let Err(error) = self.add_checks(&mut proposed) {
            proposed.warnings.push(format!("The fund's documents were not checked: {error}"));
        }
        Ok(proposed.fit_into_a_page())
    }

    fn add_checks(&self, proposed: &mut Proposed) -> Result<()> {
        if self.label_and_folder(proposed.id)?.1.files()?.is_empty() {
            return Ok(());
        }
        let ids: Vec<_> = proposed.edits.iter().map(|edit| edit.id).collect();
        for view in
            self.views_within(PATIENCE, Scope::WithEdits(&ids), |edit| ids.contains(&edit.id))?
        {
            if let Some(edit) = proposed.edits.iter_mut().find(|edit| edit.id == view.id) {
                edit.check = view.evidence.map(Check::from);
            }
        }
        Ok(())
    }

    pub fn response_schema(&self) -> Result<ResponseSchema> {
        let snapshot = self.replica.read()?;
        ResponseSchema::derive(&snapshot, &*Subject::Fund.table(&snapshot)?)
    }
}

fn by_default() -> bool {
    true
}
