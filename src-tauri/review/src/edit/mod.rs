//! The life of an edit, as plain data and pure functions. `docs/reference/edits.md` gives the rules in prose.
//!
//! All that can happen to edits happens to one [`Row`] in memory. The ledger loads the row, lets
//! it change, and stores the difference.

mod chain;
mod custody;
mod decide;
mod finding;
mod identity;
mod ids;
mod new_row;
pub(crate) mod notes;
mod observe;
mod row;

use alpha_replica::read::Value;
pub(crate) use custody::Custody;
pub use decide::{Can, Verdict};
pub use finding::{Finding, FindingCode};
pub use ids::{EditId, EditUid};
use jiff::Timestamp;
pub(crate) use observe::Occasion;
pub(crate) use row::{Draft, MAX_SOURCES, Presence, Row};
use serde::{Deserialize, Serialize};

/// A change to one cell.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Edit {
    pub id: EditId,
    pub uid: EditUid,
    pub revision: u32,
    /// The origin that this edit is meant for, if one was known.
    pub origin: Option<String>,
    pub column: String,
    pub kind: Kind,
    /// What the cell holds once the approved edits ahead of this one have landed.
    pub before: Value,
    pub after: Value,
    /// What the cell held when the replica was last looked at.
    pub at_origin: Value,
    pub state: State,
    pub attention: Option<Attention>,
    /// It has been in a script, which someone may run at any later time.
    pub once_approved: bool,
    pub sent: bool,
    pub custody: Custody,
    /// The edit that is decided and guarded as one with this.
    pub partner: Option<EditId>,
    /// For a cell of a new row, the first edit of those that add it.
    pub new_row: Option<EditId>,
    pub provenance: Provenance,
    pub findings: Vec<Finding>,
}

/// Who sent an edit, when, and on what grounds.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Provenance {
    pub client: String,
    /// A person typed the value, and no assistant, import or document gave it.
    pub by_person: bool,
    /// The colleague in whose home it was proposed, if that was not this one.
    pub proposer: Option<String>,
    pub at: Timestamp,
    pub sources: Vec<String>,
}

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    specta::Type,
    strum::Display,
    strum::EnumIter,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum State {
    Proposed,
    Approved,
    Landed,
    Conflict,
    Rejected,
    Superseded,
    Discarded,
}

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    specta::Type,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    Set,
    /// `after` holds only the lines to add.
    Append,
    /// Sets a column that is usually appended to.
    ReplaceNotes,
    /// Sets a cell that only a new row can set, such as its key.
    SetOnce,
}

/// Why an edit is in conflict, or has come back to a person.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    specta::Type,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Attention {
    ThirdValue,
    RowChanged,
    ColumnGone,
    ValueTaken,
    OtherOrigin,
    Linked,
    ChainChanged,
    NotApplied,
    UndoneAtOrigin,
    RowExists,
    SeveralRows,
    TableChanged,
    TakenOver,
    NeedsSecondApprover,
    RejectedByColleague,
}

impl State {
    /// On its way to the origin, and so laid over lookups.
    pub(crate) fn is_waiting(self) -> bool {
        matches!(self, Self::Proposed | Self::Approved)
    }

    pub fn is_open(self) -> bool {
        self.is_waiting() || self == Self::Conflict
    }
}

impl Attention {
    pub(crate) fn message(self, column: &str) -> String {
        match self {
            Self::ThirdValue => "Someone changed this value in the team's database after this edit was proposed.",
            Self::RowChanged => {
                "The team's database no longer has this row, or its key now belongs to a different row."
            }
            Self::ColumnGone => {
                return format!("The team's database no longer has a column named {column}.");
            }
            Self::ValueTaken => {
                "Another row in the team's database now has this value. Writing it would have deleted that row."
            }
            Self::OtherOrigin => "This was proposed for a different database.",
            Self::Linked => "This depended on a value that has changed in the team's database.",
            Self::ChainChanged => "An edit that this one builds on was decided differently.",
            Self::NotApplied => "This was sent, but the team's database does not have it.",
            Self::UndoneAtOrigin => {
                "This reached the team's database, and was then undone or overwritten there."
            }
            Self::RowExists => "Someone has added this row to the team's database, with other values.",
            Self::SeveralRows => "Several rows in the team's database have this row's key or identity.",
            Self::TableChanged => "The table no longer has every column of this new row.",
            Self::TakenOver => "A colleague has taken this over.",
            Self::NeedsSecondApprover => "Your team now requires a colleague to approve this.",
            Self::RejectedByColleague => {
                "A colleague rejected this value after it was approved here."
            }
        }
        .into()
    }
}

impl Edit {
    /// What a cell that holds `value` holds after this edit.
    pub(crate) fn applied_to(&self, value: &Value) -> Value {
        if self.is_append() { notes::append(value, &self.after) } else { self.after.clone() }
    }

    /// What the cell holds after this edit if all goes as the reviewer expects.
    pub(crate) fn result(&self) -> Value {
        self.applied_to(&self.before)
    }

    /// Like SQLite, this ignores the case of ASCII letters.
    pub(crate) fn is_in(&self, column: &str) -> bool {
        self.column.eq_ignore_ascii_case(column)
    }

    /// It was published, and the origin no longer holds it.
    pub(crate) fn is_lost(&self) -> bool {
        self.attention == Some(Attention::UndoneAtOrigin)
    }

    pub(crate) fn is_undecided(&self) -> bool {
        matches!(self.state, State::Proposed | State::Conflict) || self.is_lost()
    }

    /// The origin may hold it, so only another edit can take it back.
    pub(crate) fn has_left(&self) -> bool {
        self.sent || self.state == State::Landed
    }

    pub(crate) fn is_append(&self) -> bool {
        self.kind == Kind::Append
    }

    /// Whether a decision made on seeing `earlier` no longer stands.
    pub(crate) fn has_moved_since(&self, earlier: &Self) -> bool {
        let facts =
            |edit: &Self| (edit.state, edit.attention, edit.sent, edit.partner, edit.is_away());
        let shows_theirs = self.state == State::Conflict || self.is_lost();
        let overwrites_other = !self.before.same_as(&earlier.before)
            || (shows_theirs && !self.at_origin.same_as(&earlier.at_origin));
        facts(self) != facts(earlier) || (overwrites_other && !self.is_append())
    }

    /// Whether it gives the value that `other` does, as a person would see it.
    pub(crate) fn repeats(&self, other: &Self) -> bool {
        let plain = |edit: &Self| edit.after.to_string().trim().to_lowercase();
        self.kind == other.kind && plain(self) == plain(other)
    }

    fn is_held_by(&self, value: &Value) -> bool {
        if self.is_append() {
            notes::contains(value, &self.after)
        } else {
            self.after.same_as(value)
        }
    }

    fn enter(&mut self, state: State, attention: Option<Attention>) {
        self.state = state;
        self.attention = attention;
        self.once_approved |= state == State::Approved;
        // Only a landed edit keeps the mark: any other move starts the edit's journey afresh.
        self.sent &= state == State::Landed;
        if self.custody == Custody::Cleared {
            self.custody = Custody::Shared;
        }
    }
}
