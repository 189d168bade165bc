//! Edits as the front ends show them.

mod history;
mod providers;

use std::collections::HashSet;
use std::time::Duration;

use alpha_replica::read::Value;
pub use history::{Event, History};
use jiff::Timestamp;
pub use providers::{FundPage, Provider};
use serde::Serialize;

use crate::edit::{Edit, Row};
use crate::findings::Inspector;
use crate::ledger::{Reader, Scope};
use crate::{
    Attention, Can, EditId, Evidence, EvidenceOutcome, Finding, Funds, Kind, Result, State, Via,
};

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
pub struct EditView {
    pub id: EditId,
    pub revision: u32,
    pub table: String,
    pub key: i64,
    pub column: String,
    pub before: Value,
    /// For an append, only the added lines.
    pub after: Value,
    pub state: State,
    pub sources: Vec<String>,
    pub findings: Vec<Finding>,
    pub kind: Kind,
    pub provider: String,
    pub fund: String,
    pub fund_name: Option<String>,
    pub client: String,
    pub proposed_at: Timestamp,
    /// What the last sync saw in the cell: "theirs" in a conflict.
    pub at_origin: Value,
    pub attention: Option<AttentionView>,
    pub sent: bool,
    /// The edit that is decided as one with this.
    pub partner: Option<EditId>,
    pub decision: Option<Decision>,
    pub can: Can,
    /// Whether the origin still has the row that this edit meant.
    pub row_present: bool,
    /// What it has under that row's ID instead, if anything.
    pub row_now: Option<String>,
    /// Only for an open edit of an identifier, a date, a name or a domicile.
    pub evidence: Option<Evidence>,
    pub standing: Standing,
}

/// How much of a reviewer's attention an edit needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// It has a finding, or the fund's documents do not bear it out.
    Doubtful,
    /// Nothing speaks for it or against it.
    Unchecked,
    /// The fund's own document gives it under the column's label, and it has no finding.
    Confirmed,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, specta::Type)]
pub struct AttentionView {
    pub code: Attention,
    pub message: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, specta::Type)]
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
}

impl Funds {
    /// The edits in any of `states`, or all of them if none is named, oldest first.
    pub fn edits(&self, states: &[State]) -> Result<Vec<EditView>> {
        let scope = if let &[state] = states { Scope::InState(state) } else { Scope::All };
        self.views(scope, |edit| states.is_empty() || states.contains(&edit.state))
    }

    /// The same, for a command that has no later chance to look: it waits for unread documents.
    pub fn edits_once_read(&self, states: &[State]) -> Result<Vec<EditView>> {
        let edits = self.edits(states)?;
        if !edits.iter().any(EditView::awaits_documents) {
            return Ok(edits);
        }
        self.library.finish_reading();
        self.edits(states)
    }

    pub(crate) fn views(
        &self,
        scope: Scope,
        is_wanted: impl Fn(&Edit) -> bool,
    ) -> Result<Vec<EditView>> {
        self.views_within(Duration::ZERO, scope, is_wanted)
    }

    /// `patience` is how long to wait for each fund's unread documents.
    pub(crate) fn views_within(
        &self,
        patience: Duration,
        scope: Scope,
        is_wanted: impl Fn(&Edit) -> bool,
    ) -> Result<Vec<EditView>> {
        let (mut views, snapshot) = self.with_ledger(|ledger| {
            ledger.read(|ledger| {
                // Edits can be listed while the replica is missing or damaged.
                let snapshot = self.replica.read().ok();
                let inspector = Inspector::new(ledger, snapshot.as_ref());
                let mut views = Vec::new();
                for row in ledger.rows(scope)? {
                    for edit in row.edits.iter().filter(|edit| is_wanted(edit)) {
                        views.push(EditView::of(ledger, &inspector, &row, edit)?);
                    }
                }
                drop(inspector);
                Ok((views, snapshot))
            })
        })?;
        // The documents may be on a slow share, so the ledger has been let go of.
        if let Some(snapshot) = snapshot {
            self.add_evidence(&mut views, &snapshot, patience)?;
        }
        views.iter_mut().for_each(EditView::judge);
        // Approving one partner approves the other, so a doubt about either sets both apart.
        let doubtful = views.iter().filter(|view| view.standing == Standing::Doubtful);
        let partners: HashSet<_> = doubtful.filter_map(|view| view.partner).collect();
        for view in views.iter_mut().filter(|view| partners.contains(&view.id)) {
            view.standing = Standing::Doubtful;
        }
        views.sort_by_key(|view| view.id);
        Ok(views)
    }

    /// When the edit that has waited longest for the origin was approved.
    pub fn oldest_approval(&self) -> Result<Option<Timestamp>> {
        self.with_ledger(|ledger| ledger.read(|ledger| ledger.oldest_approval()))
    }

    pub fn counts(&self) -> Result<EditCounts> {
        self.with_ledger(|ledger| ledger.counts())
    }

    /// How many published values the origin has lost, that no person has decided on.
    pub fn lost_values(&self) -> Result<u32> {
        self.with_ledger(|ledger| ledger.read(|ledger| ledger.lost_values()))
    }

    /// Why the script or the audit log is behind the ledger, if it is.
    pub fn file_warning(&self) -> Result<Option<String>> {
        self.with_ledger(|ledger| Ok(ledger.file_warning()))
    }

    /// A number that changes whenever any process changes an edit.
    pub fn version(&self) -> Result<i64> {
        self.with_ledger(|ledger| ledger.read(|ledger| ledger.last_action()))
    }
}

impl EditView {
    fn judge(&mut self) {
        self.standing = match self.evidence.as_ref().map(|evidence| evidence.outcome) {
            _ if self.attention.is_some() => Standing::Doubtful,
            _ if !self.state.is_open() => Standing::Unchecked,
            _ if !self.findings.is_empty() => Standing::Doubtful,
            Some(EvidenceOutcome::Confirmed) => Standing::Confirmed,
            Some(EvidenceOutcome::NoDocument | EvidenceOutcome::Reading) | None => {
                Standing::Unchecked
            }
            Some(_) => Standing::Doubtful,
        };
    }

    fn of(ledger: &Reader, inspector: &Inspector, row: &Row, edit: &Edit) -> Result<Self> {
        let is_undecided = matches!(edit.state, State::Proposed | State::Superseded);
        Ok(Self {
            id: edit.id,
            revision: edit.revision,
            table: row.subject.to_string(),
            key: row.key,
            column: edit.column.clone(),
            before: edit.before.clone(),
            after: edit.after.clone(),
            state: edit.state,
            sources: edit.provenance.sources.clone(),
            findings: inspector.findings(row, edit)?,
            kind: edit.kind,
            provider: row.identity.provider.to_string(),
            fund: row.identity.label(),
            fund_name: Some(row.identity.name.to_string()).filter(|name| !name.is_empty()),
            client: edit.provenance.client.clone(),
            proposed_at: edit.provenance.at,
            at_origin: edit.at_origin.clone(),
            attention: edit
                .attention
                .map(|code| AttentionView { code, message: code.message(&edit.column) }),
            sent: edit.sent,
            partner: edit.partner,
            decision: if is_undecided { None } else { ledger.decision(edit.id)? },
            can: row.can(edit),
            row_present: row.present,
            row_now: inspector.successor(row).map(|record| record.description(row.subject)),
            evidence: None,
            standing: Standing::Unchecked,
        })
    }
}

impl EditCounts {
    /// The edits on their way to the origin.
    pub fn pending(&self) -> u32 {
        self.proposed + self.approved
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
