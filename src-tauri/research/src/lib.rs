//! Bounded experiments on trading signals. Deterministic code owns identity, validation, limits,
//! routing and lineage, and every result stops at a person: nothing here can submit an alpha.
//!
//! [`Lab`] is the entry point, and each use case is one of its methods, in a module of its own.

pub mod adapter;
mod candidates;
mod cards;
mod error;
mod input;
mod ledger;
mod policy;
mod report;
mod roles;
mod run;
pub mod sample;
mod setting_shapes;
mod snapshot;
mod vocabulary;

pub use adapter::Fixture;
pub use candidates::{Added, CandidateList, Checked, Checker, ListCheck, Proposal, Skipped};
pub use cards::{
    Card, CardChoice, CardContent, CardHit, CardQuery, CardsImported, Inventory, Source,
};
pub use error::ResearchError;
pub use ledger::Lab;
pub use policy::{Limits, Policies, PolicyFiles};
pub use report::{CandidateView, Chart, Format, RunReport, Shortlisted, Timeline};
pub use roles::{Brief, Ideas, Model, ModelError, Repair, Reply, Tokens, Unusable};
pub use run::{
    Budget, Cell, CheckReport, Checkable, Contract, Execution, Resolution, RunName, RunSummary,
    Thresholds, Verified,
};
pub use snapshot::{Allowed, Field, FieldNote, Settings, Snapshot, is_same, read_settings};
pub use vocabulary::{
    AdapterMode, CandidateState, CardStatus, CheckStatus, DataType, ErrorClass, RunStatus,
    SourceType, stop,
};

pub type Result<T, E = ResearchError> = std::result::Result<T, E>;
