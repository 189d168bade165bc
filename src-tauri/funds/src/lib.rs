//! Fund data under review: the field rules, the ledger of edits, and lookups with edits laid over.
//!
//! [`Funds`] is the entry point, and each use case is one of its methods, in a module of its own.

mod apply;
mod edit;
mod error;
mod funds;
mod ledger;
mod lookup;
mod pending;
mod person;
mod propose;
mod review;
mod rules;
mod schema;
mod script;
mod sync;
mod view;

pub use apply::{Applied, Skipped};
pub use edit::{Attention, Can, EditId, Finding, Kind, State, Verdict};
pub use error::FundsError;
pub use funds::Funds;
pub use lookup::{FindRows, FoundRow, FoundRows, GetRow, Tables};
pub use pending::Pending;
pub use person::{Person, Via};
pub use propose::{FundUpdate, Proposed};
pub use review::{Decided, Seen, Selection};
pub use rules::{BadField, FUND_COLUMNS, ResponseSchema, Rule};
pub use sync::{SyncRequest, Synced};
pub use view::{AttentionView, Decision, EditCounts, EditView};

pub type Result<T, E = FundsError> = std::result::Result<T, E>;
