//! `update_fund`, and the keys that its `ChatGPTResponse` needs.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::{Proposal, Proposed};
use crate::ledger::Action;
use crate::schema::Subject;
use crate::{Funds, ResponseSchema, Result};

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
        self.write_proposal(Action::proposal_from(client), |change| self.propose(change, &proposal))
    }

    pub fn response_schema(&self) -> Result<ResponseSchema> {
        let snapshot = self.replica.read()?;
        ResponseSchema::derive(&snapshot, &*Subject::Fund.table(&snapshot)?)
    }
}

fn by_default() -> bool {
    true
}
