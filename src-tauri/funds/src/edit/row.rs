//! One row of the origin with every edit ever made to it, and how a proposal joins them.

use std::ops::RangeFrom;

use alpha_replica::read::Value;

use super::{Edit, EditId, Finding, Kind, Provenance, State};
use crate::schema::{Identity, RESPONSE, RESPONSE_STAMP, Subject};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Row {
    /// The ledger's number for this row, once it is stored.
    pub id: Option<i64>,
    pub subject: Subject,
    pub key: i64,
    pub identity: Identity,
    pub present: bool,
    pub origin: Option<String>,
    /// Oldest first, which is also the order of each cell's chain.
    pub edits: Vec<Edit>,
}

/// A value that has passed the rules.
#[derive(Debug, Clone)]
pub(crate) struct Draft {
    pub column: String,
    pub kind: Kind,
    pub value: Value,
    pub findings: Vec<Finding>,
}

impl Row {
    /// What a lookup shows for a cell in which the replica holds `stored`.
    pub(crate) fn overlaid(&self, column: &str, stored: &Value) -> Value {
        let waiting = self.cell(column).filter(|edit| edit.state.is_waiting());
        waiting.fold(stored.clone(), |value, edit| edit.applied_to(&value))
    }

    /// Adds an edit, unless lookups show its value already.
    ///
    /// Proposing the value that the cell would hold anyway only withdraws earlier proposals.
    pub(crate) fn propose(
        &mut self,
        unused_ids: &mut RangeFrom<EditId>,
        draft: Draft,
        stored: &Value,
        provenance: &Provenance,
    ) {
        let id = unused_ids.start;
        let edit = Edit {
            id,
            revision: 0,
            origin: self.origin.clone(),
            before: self.value_ahead_of(id, &draft.column, stored),
            column: draft.column,
            kind: draft.kind,
            after: draft.value,
            at_origin: stored.clone(),
            state: State::Proposed,
            attention: None,
            once_approved: false,
            sent: false,
            partner: None,
            provenance: provenance.clone(),
            findings: draft.findings,
        };
        let adds_nothing = edit.is_append() && edit.after.is_blank();
        if adds_nothing || edit.is_held_by(&self.overlaid(&edit.column, stored)) {
            return;
        }
        self.supersede_ahead_of(&edit);
        if edit.is_append() || !edit.after.same_as(&edit.before) {
            self.edits.push(edit);
            unused_ids.start += 1;
        }
    }

    /// Ties the newest proposed response to the newest proposed stamp. A stamp whose response was
    /// withdrawn goes with it.
    pub(crate) fn pair_response_with_stamp(&mut self) {
        let newest = |column| {
            let edit = self.cell(column).rfind(|edit| edit.state == State::Proposed)?;
            Some((edit.id, edit.partner))
        };
        match (newest(RESPONSE), newest(RESPONSE_STAMP)) {
            (Some((response, _)), Some((stamp, _))) => {
                for edit in &mut self.edits {
                    edit.partner = match edit.id {
                        id if id == response => Some(stamp),
                        id if id == stamp => Some(response),
                        _ => edit.partner.filter(|id| ![response, stamp].contains(id)),
                    };
                }
            }
            (None, Some((stamp, Some(response)))) if self[response].state == State::Superseded => {
                self[stamp].enter(State::Superseded, None);
            }
            _ => {}
        }
    }

    pub(crate) fn find(&self, id: EditId) -> Option<&Edit> {
        self.position(id).map(|index| &self.edits[index])
    }

    /// The edits to one column, oldest first.
    pub(crate) fn cell<'a, 'c>(
        &'a self,
        column: &'c str,
    ) -> impl DoubleEndedIterator<Item = &'a Edit> + use<'a, 'c> {
        self.edits.iter().filter(move |edit| edit.column == column)
    }

    pub(super) fn cell_mut<'a>(
        &'a mut self,
        column: &'a str,
    ) -> impl Iterator<Item = &'a mut Edit> {
        self.edits.iter_mut().filter(move |edit| edit.column == column)
    }

    pub(super) fn edited_columns(&self) -> Vec<String> {
        let mut columns: Vec<_> = self.edits.iter().map(|edit| edit.column.clone()).collect();
        columns.sort_unstable();
        columns.dedup();
        columns
    }

    /// What the cell holds once the approved edits older than `id` have landed.
    pub(super) fn value_ahead_of(&self, id: EditId, column: &str, at_origin: &Value) -> Value {
        let ahead = self.cell(column).filter(|edit| edit.id < id && edit.state == State::Approved);
        ahead.fold(at_origin.clone(), |value, edit| edit.applied_to(&value))
    }

    /// A newer value makes older proposals pointless. An append replaces nothing.
    pub(super) fn supersede_ahead_of(&mut self, newer: &Edit) {
        for edit in self.cell_mut(&newer.column) {
            if edit.id < newer.id && edit.state == State::Proposed && !newer.is_append() {
                edit.enter(State::Superseded, None);
            }
        }
    }

    fn position(&self, id: EditId) -> Option<usize> {
        self.edits.binary_search_by_key(&id, |edit| edit.id).ok()
    }
}

impl std::ops::Index<EditId> for Row {
    type Output = Edit;

    fn index(&self, id: EditId) -> &Edit {
        self.find(id).expect("the edit belongs to this row")
    }
}

impl std::ops::IndexMut<EditId> for Row {
    fn index_mut(&mut self, id: EditId) -> &mut Edit {
        let index = self.position(id).expect("the edit belongs to this row");
        &mut self.edits[index]
    }
}
