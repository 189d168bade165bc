//! Fund data under review: the field rules, the ledger of edits, and lookups with edits laid over.
//!
//! [`Funds`] is the entry point, and each use case is one of its methods, in a module of its own.

mod edit;
mod error;
mod evidence;
mod filing;
mod findings;
mod funds;
mod import;
mod ledger;
mod lookup;
mod materials;
mod person;
mod propose;
mod review;
mod rules;
mod same_row;
mod schema;
mod script;
mod send;
mod sync;
mod view;

pub use alpha_documents::{Picture, View};
pub use alpha_facts::{Clipping, Match, Rect};
pub use edit::{Attention, Can, EditId, Finding, Kind, State, Verdict};
pub use error::FundsError;
pub use evidence::{Evidence, EvidenceOutcome, FillScope, Filled, Search, Sighting};
pub use filing::*;
pub use funds::Funds;
pub use import::Imported;
#[doc(hidden)]
pub use import::fuzz_python_sql;
pub use lookup::{
    Check, FindRows, FoundRow, FoundRows, GetRow, ListEdits, ListedEdits, SearchRows, Tables,
};
pub use materials::{
    Contents, FoundPassages, MaterialPage, Materials, PageContent, PageSize, ReadMaterial,
    SaveMaterial, SavedMaterial, SearchMaterials,
};
pub use person::{Person, Via};
pub use propose::{CellChange, FundUpdate, Proposed, ProviderStamped};
pub use review::{Decided, Seen, Selection};
pub use rules::{BadField, FUND_COLUMNS, ResponseSchema, Rule};
pub use send::{Applied, Pending, PublishPlan, Published, Skipped};
pub use sync::{SyncRequest, Synced};
pub use view::{
    AttentionView, Decision, EditCounts, EditView, Event, FundPage, History, Provider, Standing,
};

pub type Result<T, E = FundsError> = std::result::Result<T, E>;
