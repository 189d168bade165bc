use std::path::PathBuf;

use alpha_base::files::FileError;
use alpha_base::ledger::LedgerError;
use alpha_base::sqlite::SqliteError;

use crate::{AdapterMode, CandidateId, CandidateState, CardId, RunId, SourceId, StopReason};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum ResearchError {
    #[error("{place} cannot be used: {fault}")]
    #[diagnostic(
        code(bad_input),
        severity(Warning),
        help("Correct it and try again; nothing was stored")
    )]
    BadInput { place: String, fault: String },

    #[error("There is no run {0:.80}")]
    #[diagnostic(
        code(unknown_run),
        severity(Warning),
        help("`alpha-lab run list` gives the IDs in this ledger")
    )]
    UnknownRun(RunId),

    #[error("There is no candidate {0:.80}")]
    #[diagnostic(
        code(unknown_candidate),
        severity(Warning),
        help("`alpha-lab candidates list RUN` gives their IDs")
    )]
    UnknownCandidate(CandidateId),

    #[error("The {0} differs from the one that this run froze")]
    #[diagnostic(
        code(frozen_contract),
        severity(Warning),
        help("Leave it out to use the frozen one, or create a new run")
    )]
    NotAsFrozen(&'static str),

    #[error("The run is on the dataset {run}, but the fixture is for {fixture}")]
    #[diagnostic(
        code(frozen_contract),
        severity(Warning),
        help("Use a fixture for that dataset, or create a new run")
    )]
    OtherDataset { run: String, fixture: String },

    #[error("The run is on {run}, but the fixture's results are from {fixture}")]
    #[diagnostic(
        code(frozen_contract),
        severity(Warning),
        help("Create the run with the fixture's region, universe and delay")
    )]
    OtherCell { run: String, fixture: String },

    #[error("This run has no fixture yet")]
    #[diagnostic(
        code(no_fixture),
        severity(Warning),
        help("Give one with --fixture; for an assistant, set ALPHA_LAB_MCP_REPLAY_FIXTURE")
    )]
    NoFixture,

    #[error("{0} needs a live run, and this one is {kind}", kind = .1.in_words())]
    #[diagnostic(code(not_live), severity(Warning), help("Only a live run reaches the platform"))]
    NotLive(&'static str, AdapterMode),

    #[error("{0} needs a local run, and this one is {kind}", kind = .1.in_words())]
    #[diagnostic(code(not_local), severity(Warning), help("Choose a run on your own prices"))]
    NotLocal(&'static str, AdapterMode),

    #[error("This run has no survivors")]
    #[diagnostic(code(not_strong), severity(Warning), help("Choose its candidates one by one"))]
    NoSurvivors,

    #[error("This run's results are from the engine {0:.40}, which this release does not have")]
    #[diagnostic(
        code(frozen_contract),
        severity(Warning),
        help("Its report stays as it is, but to go on you need a new run")
    )]
    OtherEngine(String),

    #[error("This run uses days after {0}, which have been sealed since it was created")]
    #[diagnostic(
        code(sealed),
        severity(Warning),
        help("Its report stays as it is, but to go on you need a new run")
    )]
    SealedSince(jiff::civil::Date),

    #[error("This run is a search, whose only candidates are its finalists")]
    #[diagnostic(
        code(bad_input),
        severity(Warning),
        help("Try other expressions in a local run of their own; nothing was stored")
    )]
    IsASearch,

    #[error("The run {0:.80} is not a search")]
    #[diagnostic(
        code(unknown_run),
        severity(Warning),
        help("`alpha-lab run list` gives the IDs in this ledger")
    )]
    NotASearch(RunId),

    #[error("This search was begun by another release, whose trials this one cannot repeat")]
    #[diagnostic(
        code(frozen_contract),
        severity(Warning),
        help("Its trials still count, but to go on you need a new search")
    )]
    OtherSearchRules,

    #[error("The hold-out was not opened, because {0}")]
    #[diagnostic(
        code(bad_input),
        severity(Warning),
        help("The search's report shows its finalists, and those that have been tested")
    )]
    NotOpened(String),

    #[error("{0} needs a live or a local run, and this one is a replay")]
    #[diagnostic(code(not_live), severity(Warning), help("Create another replay of its fixture"))]
    OnlyAReplay(&'static str),

    #[error("This run is {0}, and only a replay can be executed here")]
    #[diagnostic(
        code(live_run),
        severity(Warning),
        help("A person starts it, in Alpha Desk or with alpha-lab")
    )]
    NotAReplay(AdapterMode),

    #[error("A {0} run simulates its own results, and cannot have a fixture")]
    #[diagnostic(
        code(frozen_contract),
        severity(Warning),
        help("Leave the fixture out, or create a replay")
    )]
    TakesNoFixture(AdapterMode),

    #[error("Only a strong candidate can be checked, and this one is {0}")]
    #[diagnostic(
        code(not_strong),
        severity(Warning),
        help("`alpha-lab short-list` gives the strong ones")
    )]
    NotStrong(CandidateState),

    #[error("A candidate that is {0} has no failure to repair")]
    #[diagnostic(
        code(not_repairable),
        severity(Warning),
        help("Choose one that is archived or invalid")
    )]
    NotRepairable(CandidateState),

    #[error("The model was not asked. {}", .0.in_words())]
    #[diagnostic(
        code(limit_reached),
        severity(Warning),
        help("Go on in a new run, with wider limits")
    )]
    LimitReached(StopReason),

    #[error("The model's reply was rejected, and nothing was added: {0}")]
    #[diagnostic(
        code(reply_rejected),
        severity(Warning),
        help("Ask again, or use a more capable model")
    )]
    ReplyRejected(String),

    #[error("The prompt {0} differs from the one that this ledger has under that version")]
    #[diagnostic(code(prompt_changed), help("Use the release of Alpha Desk that made this ledger"))]
    PromptChanged(&'static str),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Model(#[from] crate::ModelError),

    #[error("Another process is executing this run")]
    #[diagnostic(code(run_busy), severity(Warning), help("Wait for it, or stop the run first"))]
    RunBusy,

    #[error("The run is complete, so there is nothing to stop")]
    #[diagnostic(code(run_completed), severity(Warning), help("Read its report"))]
    AlreadyCompleted,

    #[error("Candidate {id} cannot go from {from} to {to}")]
    #[diagnostic(code(illegal_move), help("Run `alpha-lab verify` on this run"))]
    IllegalMove { id: CandidateId, from: CandidateState, to: CandidateState },

    #[error("The ledger does not agree with the run's events: {0}")]
    #[diagnostic(
        code(verification_failed),
        help("Do not rely on this run; restore the ledger from a backup")
    )]
    Unverified(String),

    #[error("There is no source {0:.80}")]
    #[diagnostic(
        code(unknown_source),
        severity(Warning),
        help("Take an inventory of its folder first")
    )]
    UnknownSource(SourceId),

    #[error("No card was taken from {file}, because {why}")]
    #[diagnostic(
        code(not_extracted),
        severity(Warning),
        help("Correct the file, and take the inventory again")
    )]
    NotExtracted { file: String, why: String },

    #[error("There is no card {0:.200}")]
    #[diagnostic(
        code(unknown_card),
        severity(Warning),
        help("`alpha-lab cards list` gives their IDs and versions")
    )]
    UnknownCard(String),

    #[error("Version {version} of {card} was approved or retired, and cannot change")]
    #[diagnostic(code(card_immutable), severity(Warning), help("Give the card a new version"))]
    CardImmutable { card: CardId, version: String },

    #[error("There is already a version {version} of {card}")]
    #[diagnostic(
        code(card_exists),
        severity(Warning),
        help("Give this card another ID or version, or edit that one")
    )]
    CardExists { card: CardId, version: String },

    #[error("The card has changed since you read it")]
    #[diagnostic(code(stale), severity(Warning), help("Read it again, then decide"))]
    CardChanged,

    #[error("{} is not a research ledger of Alpha Desk, and was left untouched", .0.display())]
    #[diagnostic(
        code(ledger_foreign),
        help(
            "If it is the Python tool's, use another ledger and `alpha-lab cards import --from` this one"
        )
    )]
    ForeignLedger(PathBuf),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Ledger(LedgerError),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Prices(#[from] alpha_prices::PricesError),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Stopped(#[from] alpha_base::cancel::Stopped),

    #[error(transparent)]
    #[diagnostic(transparent)]
    File(#[from] FileError),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Sqlite(#[from] SqliteError),
}

impl ResearchError {
    /// The fault may quote the input, so it is redacted.
    pub(crate) fn bad(place: impl ToString, fault: impl ToString) -> Self {
        let fault: String = fault.to_string().chars().take(600).collect();
        Self::BadInput {
            place: place.to_string(),
            fault: alpha_base::secrets::redact(&fault).into(),
        }
    }
}

impl From<LedgerError> for ResearchError {
    fn from(error: LedgerError) -> Self {
        match error {
            LedgerError::Foreign(path) => Self::ForeignLedger(path),
            other => Self::Ledger(other),
        }
    }
}

impl From<rusqlite::Error> for ResearchError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sqlite(error.into())
    }
}
