//! Bounded experiments on trading signals. Deterministic code owns identity, validation, limits,
//! routing and lineage, and every result stops at a person: nothing here can submit an alpha.
//!
//! [`Lab`] is the entry point. It hands out a handle for each concern, such as [`Runs`] and [`Cards`].

pub mod adapter;
mod candidates;
mod cards;
mod error;
mod input;
mod lab;
mod ledger;
mod library;
mod local;
mod memory;
mod metadata;
mod policy;
mod report;
mod roles;
mod run;
pub mod sample;
mod search;
mod setting_shapes;
mod short_list;
mod trials;
mod vocabulary;

pub use adapter::Fixture;
pub use alpha_fastexpr::Finding;
pub use candidates::{
    Added, CandidateList, Candidates, Checked, Checker, ListCheck, Proposal, Skipped, Suggested,
};
pub use cards::{
    Card, CardChoice, CardContent, CardHit, CardQuery, Cards, CardsImported, Corpus, Inventory,
    Source,
};
pub use error::ResearchError;
pub use lab::Lab;
pub use library::{Library, LibraryColumn, LibraryEntry, LibraryQuery, Note, ResultsFrom};
pub use local::{Basis, Finalists, LocalForm, LocalOrigin};
pub use memory::{Memory, Origin};
pub use metadata::{Allowed, Field, FieldNote, Metadata, Settings, is_same, read_settings};
pub use policy::{Limits, Policies, PolicyFiles};
pub use report::{
    CandidateColumn, CandidateDetail, CandidateGroup, CandidateQuery, CandidateRow, CandidateView,
    Chart, Format, LineageRow, ReportPage, Reports, RowRange, RunReport, SettingPhrases,
    metrics_in_words, percent,
};
pub use roles::{
    Brief, Generator, Ideas, Model, ModelError, Repair, RepairBrief, Repairs, Reply, Tokens,
    Unusable,
};
pub use run::{
    Budget, Cell, CheckReport, Checkable, Contract, DatasetChoices, Execution, Executor, Fixtures,
    FrozenPrices, LiveForm, NewRun, PlatformChecks, ReplayForm, Resolution, ResultSource, RunKind,
    RunName, RunSummary, Runs, Thresholds, ThresholdsChoice, Verified,
};
pub use search::{
    Finalist, HoldOut, HoldOutResult, Judgement, NewSearch, Recompute, SearchForm, SearchReport,
    SearchStatus, SearchVerdict, Searches,
};
pub use short_list::{Alike, List, ShortList, Shortlisted, SubmittedAlpha};
pub use trials::{
    BacktestOutcome, BacktestSet, Backtests, Batch, Measured, OperatorHelp, SettingsForm, Trial,
    TrialId, TrialOrder, TrialOrigin, TrialPage, TrialQuery, TrialReport, TrialRow, TrialSetup,
    Trials,
};
pub use vocabulary::{
    AdapterMode, AlphaId, CandidateId, CandidateState, CardId, CardStatus, CheckStatus, DataType,
    DecisionId, ErrorClass, LimitKey, ReasonCode, RunId, RunStatus, SimulationId, SourceId,
    SourceType, StopCause, StopReason,
};

pub type Result<T, E = ResearchError> = std::result::Result<T, E>;
