//! Everything that can go wrong here, each with its code and next step.

use std::path::PathBuf;

use alpha_base::cancel::Stopped;
use alpha_base::files::FileError;
use alpha_base::ledger::LedgerError;
use alpha_base::sqlite::SqliteError;
use alpha_documents::DocumentError;
use alpha_replica::SyncError;
use alpha_replica::read::ReadError;

use crate::edit::Edit;
use crate::person::MAX_NAME_CHARS;
use crate::profile::Mistake;
use crate::{BadField, EditId, State};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum ReviewError {
    #[error("Nothing was stored, because of these fields:{}", bullets(.0))]
    #[diagnostic(
        code(bad_fields),
        severity(Warning),
        help("Correct them or leave them out, and send the whole call again")
    )]
    BadFields(Vec<BadField>),

    #[error("`fields` is empty")]
    #[diagnostic(code(no_fields), severity(Warning), help("Name a column and its new value"))]
    NoFields,

    #[error("That is more than the limit of {limit} {what}")]
    #[diagnostic(code(over_limit), severity(Warning), help("Try again with less at a time"))]
    TooMuch { what: &'static str, limit: usize },

    #[error("There is no {noun} with {key}")]
    #[diagnostic(
        code(unknown_row),
        severity(Warning),
        help("Find the {noun}'s key with find_rows on {table}")
    )]
    UnknownRow { table: String, noun: String, key: String },

    #[error("Several rows of {table} have {key}, so an edit could not say which it means")]
    #[diagnostic(
        code(repeated_key),
        severity(Warning),
        help("Someone must first give each of those rows a different key in the database")
    )]
    RepeatedKey { table: String, key: String },

    #[error("The table {table:?} cannot be edited")]
    #[diagnostic(code(not_editable), severity(Warning), help("{}", editable_hint(known)))]
    NotEditable { table: String, known: Vec<String> },

    #[error("{0} has no primary key, so nothing tells its rows apart")]
    #[diagnostic(
        code(no_key),
        severity(Warning),
        help("A person can choose its key under Settings, in Tables")
    )]
    NoKey(String),

    #[error("Rows cannot be added to {0}")]
    #[diagnostic(
        code(no_new_rows),
        severity(Warning),
        help("A person can allow that under Settings, in Tables")
    )]
    NoNewRows(String),

    #[error("A new row needs a value that identifies it, in {}", .0.join(" or "))]
    #[diagnostic(
        code(no_identity),
        severity(Warning),
        help("Give a value for one of those columns")
    )]
    NoIdentity(Vec<String>),

    #[error("The database has this {noun} already, under {key}; nothing was stored")]
    #[diagnostic(
        code(row_exists),
        severity(Warning),
        help("Propose changes to that {noun} instead")
    )]
    RowExists { noun: String, key: String },

    #[error("{} has a mistake on {mistake}", file.display())]
    #[diagnostic(code(bad_profile), help("Correct that line; until then no edit can be proposed"))]
    BadProfile { file: PathBuf, mistake: Mistake },

    #[error("The table settings have changed since you saw them; nothing was saved")]
    #[diagnostic(code(stale), severity(Warning), help("Look at them again, then make your change"))]
    ProfileChanged,

    #[error("Nothing was saved. {0}")]
    #[diagnostic(code(bad_choices), severity(Warning), help("Change that choice, then save again"))]
    BadChoices(String),

    #[error("No {noun} belongs to a {group_noun} named {name:?}")]
    #[diagnostic(code(no_funds), severity(Warning), help("Check the {group_noun}'s name"))]
    EmptyGroup { noun: String, group_noun: String, name: String },

    #[error("{0}")]
    #[diagnostic(
        code(bad_argument),
        severity(Warning),
        help("Correct that argument and call again")
    )]
    BadArgument(String),

    #[error("A reviewer's name must be one line of 1 to {MAX_NAME_CHARS} characters")]
    #[diagnostic(code(bad_reviewer), severity(Warning), help("Give the name that colleagues know"))]
    BadReviewer,

    #[error("There is no edit {0}; nothing was decided")]
    #[diagnostic(code(unknown_edit), severity(Warning), help("List the edits to see their IDs"))]
    UnknownEdit(EditId),

    #[error("No edit belongs to a provider or group named {name:?}")]
    #[diagnostic(code(unknown_provider), severity(Warning), help("{}", groups_hint(known)))]
    UnknownGroup { name: String, known: Vec<String> },

    #[error(
        "Edit {id} has changed since you saw it, and is now {state} at revision {revision}; \
         nothing was decided"
    )]
    #[diagnostic(code(stale), severity(Warning), help("Look at it again, then decide"))]
    Stale { id: EditId, revision: u32, state: State },

    #[error("Edit {0} has become a conflict since the edits were last listed; nothing was decided")]
    #[diagnostic(code(stale), severity(Warning), help("List the edits again, then decide"))]
    UnseenConflict(EditId),

    #[error("The row of edit {0} is not the one that was shown; nothing was changed")]
    #[diagnostic(code(stale), severity(Warning), help("Look at it again, then decide"))]
    NotThatRow(EditId),

    #[error("The {noun} with {key} cannot be told apart from the others, because its {} is missing or not unique", columns.join(" or "))]
    #[diagnostic(
        code(ambiguous_row),
        severity(Warning),
        help("Someone must first give it a unique value in the database")
    )]
    AmbiguousRow { noun: String, key: String, columns: Vec<String> },

    #[error("These edits are over the limit for one file, which is {0}; nothing was saved")]
    #[diagnostic(code(over_limit), severity(Warning), help("Publish or reject some of them first"))]
    TooMuchToExport(String),

    #[error("Edit {id} cannot be {done} while it is {state}; nothing was decided")]
    #[diagnostic(code(not_open), severity(Warning), help("{advice}"))]
    NotOpen { id: EditId, state: State, done: &'static str, advice: &'static str },

    #[error("Edit {id} {why}; nothing was sent")]
    #[diagnostic(code(not_open), severity(Warning), help("{advice}"))]
    NotSendable { id: EditId, why: String, advice: &'static str },

    #[error("No edit is approved")]
    #[diagnostic(code(nothing_approved), severity(Warning), help("Approve an edit first"))]
    NothingApproved,

    #[error("{} holds edits that Alpha Desk did not write, and was left untouched", .0.display())]
    #[diagnostic(
        code(foreign_pending_sql),
        severity(Warning),
        help(
            "Import them in the app or with `alpha-mcp pending import`, or set them aside with \
             `alpha-mcp pending --clear`"
        )
    )]
    ForeignScript(PathBuf),

    #[error("{} is the team's database or one of Alpha Desk's own files, and was left untouched", .0.display())]
    #[diagnostic(code(own_file), severity(Warning), help("Choose another file"))]
    OwnFile(PathBuf),

    #[error("There is no database file at {}", .0.display())]
    #[diagnostic(code(no_such_database), severity(Warning), help("Check the path"))]
    NoTarget(PathBuf),

    #[error("Nothing was written to {place}: {cause}")]
    #[diagnostic(
        code(apply_failed),
        help("Check that it is the team's database and that nobody has it locked, then try again")
    )]
    ApplyFailed { place: String, cause: String },

    #[error("Nothing was written, because the database refused {edit}: {cause}")]
    #[diagnostic(code(edit_refused), help("Undo or correct that edit, then send the others"))]
    EditRefused { edit: String, cause: String },

    #[error("It is not known whether the edits reached {place}: {cause}")]
    #[diagnostic(code(outcome_unknown), help("Sync to find out"))]
    OutcomeUnknown { place: String, cause: String },

    #[error("Publishing was cut off, and a sync shows that none of the edits reached the database")]
    #[diagnostic(
        code(not_published),
        help("They are back in review: approve and publish them again")
    )]
    NotPublished,

    #[error("Publishing is off")]
    #[diagnostic(
        code(publishing_off),
        severity(Warning),
        help("Turn it on in the app, under Publish, or set ALPHA_MCP_PUBLISH=on")
    )]
    PublishingOff,

    #[error("The approved edits have changed since you saw them; nothing was published")]
    #[diagnostic(
        code(stale),
        severity(Warning),
        help("Check what will change again, then publish")
    )]
    PlanChanged,

    #[error("Another program has {} open, or did not close it properly", .0.display())]
    #[diagnostic(
        code(file_in_use),
        severity(Warning),
        help("Close that program, or choose another name")
    )]
    FileInUse(PathBuf),

    #[error("Nothing was imported from {}, because {fault}", file.display())]
    #[diagnostic(code(bad_import), severity(Warning), help("Correct that file, or choose another"))]
    BadImport { file: PathBuf, fault: String },

    #[error("Nothing was saved, because {0}")]
    #[diagnostic(code(bad_export), severity(Warning), help("Change that, then export again"))]
    BadExport(String),

    #[error("There is no batch {0}")]
    #[diagnostic(
        code(unknown_edit),
        severity(Warning),
        help("List the batches to see their numbers")
    )]
    UnknownBatch(crate::BatchId),

    #[error("That value has changed since you saw it; nothing was dismissed")]
    #[diagnostic(code(stale), severity(Warning), help("Look at the findings again"))]
    FindingGone,

    #[error("The Python tool has left no pending edits beside your copy")]
    #[diagnostic(code(nothing_to_import), severity(Warning), help("There is nothing to do"))]
    NothingToImport,

    #[error("No edit is proposed or approved")]
    #[diagnostic(code(nothing_waiting), severity(Warning), help("There is nothing to hand over"))]
    NothingWaiting,

    #[error(transparent)]
    #[diagnostic(transparent)]
    Document(#[from] DocumentError),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Record(#[from] alpha_record::RecordError),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Team(#[from] crate::TeamError),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Sync(#[from] SyncError),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Read(#[from] ReadError),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Ledger(#[from] LedgerError),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Stopped(#[from] Stopped),

    #[error(transparent)]
    #[diagnostic(transparent)]
    File(#[from] FileError),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Sqlite(#[from] SqliteError),
}

impl ReviewError {
    /// Why one proposal among many cannot be taken. Any other error stops them all.
    pub(crate) fn into_fault(self) -> Result<String, Self> {
        use ReviewError::*;
        match self {
            BadFields(mut bad) => Ok(bad.remove(0).fault),
            BadArgument(_)
            | TooMuch { .. }
            | UnknownRow { .. }
            | AmbiguousRow { .. }
            | RepeatedKey { .. }
            | RowExists { .. }
            | NoNewRows(_)
            | NoIdentity(_) => Ok(self.to_string()),
            error => Err(error),
        }
    }

    pub(crate) fn stale(edit: &Edit) -> Self {
        Self::Stale { id: edit.id, revision: edit.revision, state: edit.state }
    }
}

impl From<rusqlite::Error> for ReviewError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sqlite(error.into())
    }
}

fn bullets(fields: &[BadField]) -> String {
    fields.iter().map(|field| format!("\n- {}: {}", field.column, field.fault)).collect()
}

fn editable_hint(known: &[String]) -> String {
    let more = "A person chooses what can be edited under Settings, in Tables";
    match known {
        [] => more.into(),
        _ => format!("Use one of: {}. {more}", known.join(", ")),
    }
}

fn groups_hint(known: &[String]) -> String {
    match known {
        [] => "There are no edits yet".into(),
        _ => format!("Use one of: {}", known.join(", ")),
    }
}
