//! Edits as the front ends show them.

use alpha_replica::read::Value;
use jiff::Timestamp;
use serde::Serialize;

use crate::edit::{Edit, Row};
use crate::ledger::{Reader, Scope};
use crate::{Attention, Can, EditId, Finding, Funds, Kind, Result, State, Via};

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
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, specta::Type)]
pub struct AttentionView {
    pub code: Attention,
    pub message: &'static str,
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
        let is_wanted = |edit: &&Edit| states.is_empty() || states.contains(&edit.state);
        self.with_ledger(|ledger| {
            ledger.read(|ledger| {
                let mut views = Vec::new();
                for row in ledger.rows(scope)? {
                    for edit in row.edits.iter().filter(is_wanted) {
                        views.push(EditView::of(ledger, &row, edit)?);
                    }
                }
                views.sort_by_key(|view| view.id);
                Ok(views)
            })
        })
    }

    pub fn counts(&self) -> Result<EditCounts> {
        self.with_ledger(|ledger| ledger.read(|ledger| ledger.counts()))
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
    pub(crate) fn of(ledger: &Reader, row: &Row, edit: &Edit) -> Result<Self> {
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
            findings: edit.findings.clone(),
            kind: edit.kind,
            provider: row.identity.provider.to_string(),
            fund: row.identity.label(),
            fund_name: Some(row.identity.name.to_string()).filter(|name| !name.is_empty()),
            client: edit.provenance.client.clone(),
            proposed_at: edit.provenance.at,
            at_origin: edit.at_origin.clone(),
            attention: edit.attention.map(|code| AttentionView { code, message: code.message() }),
            sent: edit.sent,
            partner: edit.partner,
            decision: if is_undecided { None } else { ledger.decision(edit.id)? },
            can: row.can(edit),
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
