//! Edits to any table, from their proposal to the origin. It knows no table or column by name:
//! a [`profile`] says what may be edited.
//!
//! [`Review`] is the entry point. Each concern is a type of its own, which it hands out.

mod batch;
mod dates;
mod decisions;
mod documents;
mod edit;
mod error;
mod evidence;
mod filing;
mod findings;
mod form;
mod grid;
mod health;
mod import;
mod ledger;
mod lookup;
mod memo;
mod observer;
mod person;
pub mod profile;
mod profile_draft;
mod propose;
mod review;
mod row_page;
mod rules;
mod script;
mod send;
mod sheet;
mod sync;
mod table;
mod table_settings;
mod tables;
mod team;
mod view;
pub mod words;
mod work;

pub use alpha_documents::{Picture, View};
pub use alpha_facts::{Clipping, Match, Rect};
pub use batch::{
    Batch, BatchId, BatchKind, BatchOutcome, Batches, CellProposal, RefusedCell, Reverted,
};
pub use dates::DateOrder;
pub use decisions::{Decided, Decisions, Seen, Selection};
pub use documents::{
    Contents, DocumentView, Documents, PageSize, RowDocuments, document_of, page_of,
};
pub use edit::{Attention, Can, EditId, EditUid, Finding, FindingCode, Kind, State, Verdict};
pub use error::ReviewError;
pub use evidence::{
    Evidence, EvidenceOutcome, FillScope, Filled, Search, Sighting, Unreadable, unread_parts,
};
pub use filing::*;
pub use form::{Forms, NewRowField, NewRowForm, Submitted, ValueField, ValueOption};
pub use grid::{CellFilter, CellTest, Facet, Grid, GridRow, GridTable, GridView, Sort};
pub use health::{
    DataHealth, FindingRef, HealthCode, HealthFilter, HealthFinding, HealthPage, HealthReport,
};
pub use import::{Exchange, ForeignChange, ForeignScript, Imported};
pub use lookup::{FoundRow, LaidOver, Lookup, Matching, NamedRow, Rows, ShownRow, TableSummary};
pub use person::{Person, Via};
pub use profile::RuleName;
pub use propose::{
    BeforeAfter, CellChange, NewEdit, NewRow, Proposals, Proposed, Proposer, RowUpdate,
};
pub use review::Review;
pub use row_page::{Cell, RowPage, WaitingValue};
pub use rules::{BadField, ResponseSchema};
pub use send::{Applied, Pending, PublishPlan, Published, Publishing, Skipped};
pub use sheet::{
    ChangeKind, LineFault, SheetChange, SheetExported, SheetImport, SheetOptions, SheetPreview,
    Sheets,
};
pub use sync::{SyncRequest, Synced, Syncing};
pub use table::{Names, Record, RowKey, RowRef};
pub use table_settings::{
    Concern, ProfileVersion, TableChoices, TableForm, TableList, TableSettings,
};
pub use tables::{ColumnDescription, EditableTable, TableDescription, Tables, ValueRule};
#[doc(hidden)]
pub use team::fuzz_entry;
pub use team::{
    Addressed, Consent, DocumentPlace, GroupReview, HandOver, HandedCell, Handling, Obstacle,
    Offered, ProfileOffer, ProfileTable, Rules, SharedDocument, Taken, Team, TeamDetails,
    TeamError, TeamStatus, TeamSynced, Wanted,
};
pub use view::{
    AttentionView, Decision, EditCounts, EditFacet, EditFilter, EditPage, EditView, Edits, Event,
    History, HistoryPage, Rating,
};
pub use work::{Work, WorkList, WorkRow};

pub type Result<T, E = ReviewError> = std::result::Result<T, E>;
