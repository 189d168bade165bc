//! One edit, with all that a reviewer needs to decide it.

use std::collections::HashSet;

use alpha_replica::read::Value;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use crate::{
    Attention, Can, EditId, EditUid, Evidence, EvidenceOutcome, Finding, Handling, Kind, Names,
    Obstacle, RowKey, RuleName, State, Via,
};

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
pub struct EditView {
    pub id: EditId,
    pub uid: EditUid,
    pub revision: u32,
    pub table: String,
    pub key: RowKey,
    pub column: String,
    /// None if the profile does not list the column.
    pub rule: Option<RuleName>,
    pub before: Value,
    /// For an append, only the added lines.
    pub after: Value,
    pub state: State,
    pub sources: Vec<String>,
    pub findings: Vec<Finding>,
    pub kind: Kind,
    #[serde(flatten)]
    pub names: Names,
    /// The word for a row of its table.
    pub noun: String,
    pub client: String,
    pub proposed_at: Timestamp,
    /// What the last sync saw in the cell: "theirs" in a conflict.
    pub at_origin: Value,
    pub attention: Option<AttentionView>,
    pub sent: bool,
    /// The origin may hold it, so only another edit can take it back.
    pub has_left: bool,
    /// The edit that is decided as one with this.
    pub partner: Option<EditId>,
    /// For a cell of a new row, the first edit of that row. They are all decided as one.
    pub new_row: Option<EditId>,
    pub decision: Option<Decision>,
    pub can: Can,
    /// The colleague in whose home it was proposed, if that was not this one.
    pub proposer: Option<String>,
    /// Who has it, or has been asked to take it, unless this home holds it.
    pub holder: Option<String>,
    pub handling: Option<Handling>,
    pub obstacle: Option<Obstacle>,
    /// False once the origin no longer has the row that this edit meant.
    pub row_present: bool,
    /// What it has in that row's place, if anything.
    pub row_now: Option<String>,
    /// Only for an open edit of an identifier, a date, a name or a domicile.
    pub evidence: Option<Evidence>,
    pub rating: Rating,
}

/// How much of a reviewer's attention an edit needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Rating {
    /// It has a finding, or the row's documents do not bear it out.
    Doubtful,
    /// Nothing speaks for it or against it.
    Unchecked,
    /// The row's own document gives it under the column's label, and it has no finding.
    Confirmed,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, specta::Type)]
pub struct AttentionView {
    pub code: Attention,
    pub message: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Decision {
    pub by: String,
    pub via: Via,
    pub at: Timestamp,
    pub reason: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, specta::Type)]
pub struct EditCounts {
    pub proposed: u32,
    pub approved: u32,
    pub landed: u32,
    pub conflict: u32,
    pub rejected: u32,
    pub superseded: u32,
    pub discarded: u32,
    /// The open edits that are with colleagues. They are counted under no state.
    pub offered: u32,
}

impl EditView {
    pub fn awaits_documents(&self) -> bool {
        self.evidence.as_ref().is_some_and(|evidence| evidence.outcome == EvidenceOutcome::Reading)
    }

    fn rate(&mut self) {
        self.rating = match self.evidence.as_ref().map(|evidence| evidence.outcome) {
            _ if self.attention.is_some() => Rating::Doubtful,
            _ if !self.state.is_open() => Rating::Unchecked,
            _ if !self.findings.is_empty() => Rating::Doubtful,
            Some(EvidenceOutcome::Confirmed) => Rating::Confirmed,
            Some(EvidenceOutcome::NoDocument | EvidenceOutcome::Reading) | None => {
                Rating::Unchecked
            }
            Some(_) => Rating::Doubtful,
        };
    }
}

/// Approving an edit approves those linked to it, so a doubt about one sets them all apart.
pub(super) fn rate_together(views: &mut [EditView]) {
    views.iter_mut().for_each(EditView::rate);
    let doubtful = views.iter().filter(|view| view.rating == Rating::Doubtful);
    let links = |view: &EditView| {
        view.partner.into_iter().chain(view.new_row.filter(|_| view.state.is_open()))
    };
    let doubted: HashSet<_> = doubtful.flat_map(links).collect();
    for view in views {
        if doubted.contains(&view.id) || view.new_row.is_some_and(|first| doubted.contains(&first))
        {
            view.rating = Rating::Doubtful;
        } else if view.new_row.is_some() {
            // A document's word for one cell must not approve a whole row.
            view.rating = Rating::Unchecked;
        }
    }
}

impl Decision {
    /// The sentence for someone who meets the rejected value again.
    pub(crate) fn as_earlier_rejection(&self) -> String {
        match &self.reason {
            Some(reason) => format!("{} rejected this value before: “{reason}”", self.by),
            None => format!("{} rejected this value before, and gave no reason.", self.by),
        }
    }
}

impl EditCounts {
    /// The edits on their way to the origin.
    pub fn pending(&self) -> u32 {
        self.proposed + self.approved + self.offered
    }

    /// Those in any of `states`, or all of them if none is named.
    pub(crate) fn among(mut self, states: &[State]) -> u32 {
        let wanted = State::iter().filter(|state| states.is_empty() || states.contains(state));
        wanted.map(|state| *self.of_mut(state)).sum()
    }

    pub(crate) fn of_mut(&mut self, state: State) -> &mut u32 {
        match state {
            State::Proposed => &mut self.proposed,
            State::Approved => &mut self.approved,
            State::Landed => &mut self.landed,
            State::Conflict => &mut self.conflict,
            State::Rejected => &mut self.rejected,
            State::Superseded => &mut self.superseded,
            State::Discarded => &mut self.discarded,
        }
    }
}
