//! What is particular to funds: their profile, the review of a provider, and the edits that the
//! Python tool has left. All else is in `alpha_review`.

mod error;
mod finish_review;
mod providers;
mod python;
mod python_sql;

use std::sync::LazyLock;

use alpha_review::profile::{ColumnProfile, Profile};
use alpha_review::{Proposed, Proposer, ResponseSchema, Review, RowKey, RowUpdate};
pub use error::FundsError;
pub use providers::{FundSummary, Provider};
#[doc(hidden)]
pub use python_sql::fuzz as fuzz_python_sql;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

pub const FUNDS: &str = "FundsDataSets";
const PROVIDERS: &str = "PromptProviderFunds";
const RESPONSE: &str = "ChatGPTResponse";
const REVIEW_STAMP: &str = "LastReviewDate";
const NOTES: &str = "Notes";

pub type Result<T, E = FundsError> = std::result::Result<T, E>;

#[derive(Clone, Copy)]
pub struct Funds<'a> {
    review: &'a Review,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FundUpdate {
    pub fund_id: RowKey,
    pub fields: Map<String, Json>,
    pub sources: Vec<String>,
    #[serde(default = "by_default")]
    pub append_notes: bool,
}

pub fn profile() -> &'static Profile {
    static PROFILE: LazyLock<Profile> = LazyLock::new(|| {
        Profile::parse_built_in(include_str!("../profile.toml")).expect("the built-in profile")
    });
    &PROFILE
}

/// What `update_fund` accepts under the built-in profile.
pub fn fund_columns() -> impl Iterator<Item = &'static ColumnProfile> {
    let columns = profile().table(FUNDS).into_iter().flat_map(|table| &table.columns);
    columns.filter(|column| !column.new_only && !column.person_only)
}

impl<'a> Funds<'a> {
    pub fn of(review: &'a Review) -> Self {
        Self { review }
    }

    /// Whether the replica has the table of funds. Before the first sync it is taken to.
    pub fn are_in_database(self) -> bool {
        self.review.replica().read().map_or(true, |snapshot| snapshot.table(FUNDS).is_ok())
    }

    pub fn update(self, client: &str, update: FundUpdate) -> Result<Proposed> {
        let FundUpdate { fund_id: key, fields, sources, append_notes } = update;
        let update = RowUpdate { table: FUNDS.into(), key, fields, sources, append_notes };
        Ok(self.review.proposals(Proposer::Assistant(client)).update_row(&update)?)
    }

    pub fn response_schema(self) -> Result<ResponseSchema> {
        self.review.tables().response_schema(FUNDS, RESPONSE)?.ok_or(FundsError::NoResponseSchema)
    }
}

fn by_default() -> bool {
    true
}
