//! One row of the origin with every edit ever made to it, and how a proposal joins them.

use alpha_replica::read::Value;

use super::{Custody, Edit, EditId, EditUid, Finding, Kind, Provenance, State};
use crate::table::{Identity, Key, Names, RowKey, Shape};

pub(crate) const MAX_SOURCES: usize = 100;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Row {
    /// The ledger's number for this row, once it is stored.
    pub id: Option<i64>,
    pub table: String,
    pub key: Key,
    pub identity: Identity,
    pub names: Names,
    pub shape: Shape,
    pub presence: Presence,
    pub origin: Option<String>,
    /// Oldest first, which is also the order of each cell's chain.
    pub edits: Vec<Edit>,
}

/// What the origin had, when the replica was last looked at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Presence {
    Present,
    /// Under its key is another row, or none.
    Gone,
    /// Its edits would add it.
    New,
}

/// A value that has passed the rules.
#[derive(Debug, Clone)]
pub(crate) struct Draft {
    pub column: String,
    pub kind: Kind,
    pub value: Value,
    pub findings: Vec<Finding>,
    pub uid: EditUid,
    pub new_row: Option<EditId>,
    /// It has been taken from a colleague, who awaits a decision on this very edit.
    pub is_taken: bool,
}

impl Draft {
    pub(crate) fn new(column: &str, kind: Kind, value: Value) -> Self {
        let (column, uid) = (column.into(), EditUid::random());
        Self { column, kind, value, findings: Vec::new(), uid, new_row: None, is_taken: false }
    }
}

impl Row {
    pub(crate) fn is_present(&self) -> bool {
        self.presence == Presence::Present
    }

    pub(crate) fn is_gone(&self) -> bool {
        self.presence == Presence::Gone
    }

    /// What callers address it by.
    pub(crate) fn public_key(&self) -> RowKey {
        match self.edits.first().filter(|_| self.is_new()) {
            Some(first) => first.uid.into(),
            None => RowKey::from(&self.key),
        }
    }

    /// The other edits that a decision on this one also decides.
    pub(crate) fn linked_to(&self, edit: &Edit) -> Vec<EditId> {
        let cells = self.new_cells().filter(|cell| self.is_new() && cell.new_row == edit.new_row);
        cells.map(|cell| cell.id).chain(edit.partner).collect()
    }

    pub(crate) fn is_stamp(&self, column: &str) -> bool {
        self.shape.stamps.iter().any(|(_, stamp)| stamp.eq_ignore_ascii_case(column))
    }

    /// What a lookup shows for a cell in which the replica holds `stored`.
    pub(crate) fn overlaid(&self, column: &str, stored: &Value) -> Value {
        let waiting = self
            .cell(column)
            .filter(|edit| edit.state.is_waiting() && self.overruled_by(edit).is_none());
        waiting.fold(stored.clone(), |value, edit| edit.applied_to(&value))
    }

    /// The person's waiting value that a machine's later proposal would replace.
    pub(crate) fn overruled_by(&self, edit: &Edit) -> Option<&Edit> {
        let is_machines =
            edit.state == State::Proposed && !edit.provenance.by_person && !edit.is_append();
        self.persons_value(&edit.column).filter(|persons| is_machines && persons.id < edit.id)
    }

    /// The latest waiting value of a cell, if a person typed it.
    pub(crate) fn persons_value(&self, column: &str) -> Option<&Edit> {
        let has_last_word = |edit: &&Edit| {
            !edit.is_append()
                && (edit.state == State::Approved
                    || edit.state == State::Proposed && edit.provenance.by_person)
        };
        // A stamp is bookkeeping, whoever caused it.
        self.cell(column)
            .rfind(has_last_word)
            .filter(|edit| edit.provenance.by_person && !self.is_stamp(column))
    }

    /// The earlier edit with the same value, if a person's last word on that value was to reject it.
    pub(crate) fn rejected_twin(&self, edit: &Edit) -> Option<&Edit> {
        let is_decided = |other: &&Edit| {
            matches!(other.state, State::Rejected | State::Approved | State::Landed)
        };
        let mut twins =
            self.cell(&edit.column).filter(|other| other.id < edit.id).filter(is_decided);
        twins.rfind(|other| other.repeats(edit)).filter(|twin| twin.state == State::Rejected)
    }

    /// Adds an edit, unless lookups show its value already: then the waiting edit gains its sources.
    ///
    /// Proposing the value that the cell would hold anyway only withdraws earlier proposals.
    pub(crate) fn propose(
        &mut self,
        next_id: &mut EditId,
        draft: Draft,
        stored: &Value,
        provenance: &Provenance,
    ) {
        let id = *next_id;
        let edit = Edit {
            id,
            uid: draft.uid,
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
            custody: Custody::Own,
            partner: None,
            new_row: draft.new_row,
            provenance: provenance.clone(),
            findings: draft.findings,
        };
        let adds_nothing = edit.is_append() && edit.after.is_blank();
        let shown =
            if draft.is_taken { edit.before.clone() } else { self.overlaid(&edit.column, stored) };
        if adds_nothing || edit.is_held_by(&shown) {
            return self.second(&edit);
        }
        self.supersede_ahead_of(&edit);
        if edit.is_append() || !edit.after.same_as(&edit.before) {
            self.edits.push(edit);
            next_id.0 += 1;
        }
    }

    pub(crate) fn pair_stamps(&mut self) {
        for (stamped, stamp) in self.shape.stamps.clone() {
            self.pair(&stamped, &stamp);
        }
    }

    /// Ties the newest proposed value to the newest proposed stamp. A stamp whose value was
    /// withdrawn goes with it.
    fn pair(&mut self, stamped: &str, stamp: &str) {
        let newest = |column| {
            let edit =
                self.cell(column).rfind(|edit| edit.state == State::Proposed && !edit.is_away())?;
            Some((edit.id, edit.partner))
        };
        match (newest(stamped), newest(stamp)) {
            (Some((value, _)), Some((stamp, _))) => {
                for edit in &mut self.edits {
                    edit.partner = match edit.id {
                        id if id == value => Some(stamp),
                        id if id == stamp => Some(value),
                        _ => edit.partner.filter(|id| ![value, stamp].contains(id)),
                    };
                }
            }
            (None, Some((stamp, Some(value)))) if self[value].state == State::Superseded => {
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
        self.edits.iter().filter(move |edit| edit.is_in(column))
    }

    pub(super) fn cell_mut<'a>(
        &'a mut self,
        column: &'a str,
    ) -> impl Iterator<Item = &'a mut Edit> {
        self.edits.iter_mut().filter(move |edit| edit.is_in(column))
    }

    pub(super) fn edited_columns(&self) -> Vec<String> {
        let mut columns =
            Vec::from_iter(self.edits.iter().map(|edit| edit.column.to_ascii_lowercase()));
        columns.sort_unstable();
        columns.dedup();
        columns
    }

    /// What the cell holds once the approved edits older than `id` have landed.
    pub(crate) fn value_ahead_of(&self, id: EditId, column: &str, at_origin: &Value) -> Value {
        let ahead = self.cell(column).filter(|edit| edit.id < id && edit.state == State::Approved);
        ahead.fold(at_origin.clone(), |value, edit| edit.applied_to(&value))
    }

    /// A newer value makes older proposals pointless. An append replaces nothing, and a machine's
    /// value replaces a person's, or a colleague's, only once it is approved.
    pub(super) fn supersede_ahead_of(&mut self, newer: &Edit) {
        let is_persons_will = newer.provenance.by_person
            || newer.state == State::Approved
            || self.is_stamp(&newer.column);
        let gives_way = |edit: &&mut Edit| match edit.custody {
            Custody::Own => is_persons_will || !edit.provenance.by_person,
            Custody::Shared | Custody::Cleared => is_persons_will,
            Custody::Away => false,
        };
        for edit in self.cell_mut(&newer.column).filter(gives_way) {
            if edit.id < newer.id && edit.state == State::Proposed && !newer.is_append() {
                edit.enter(State::Superseded, None);
            }
        }
    }

    /// Gives the sources of a repeat to the edit that it repeats.
    fn second(&mut self, repeat: &Edit) {
        let same = self
            .cell_mut(&repeat.column)
            .filter(|edit| edit.state.is_waiting() && edit.after.same_as(&repeat.after));
        let Some(sources) = same.last().map(|edit| &mut edit.provenance.sources) else { return };
        for source in &repeat.provenance.sources {
            if !sources.contains(source) && sources.len() < MAX_SOURCES {
                sources.push(source.clone());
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
