//! What a person's decision does to a row's edits.

use serde::{Deserialize, Serialize};

use super::chain::Cause;
use super::{Attention, Custody, Draft, Edit, EditId, Kind, Provenance, Row, State, notes};

#[derive(Debug, Clone, PartialEq, Eq, Deserialize, specta::Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Verdict {
    /// In a conflict: keep ours.
    Approve,
    /// In a conflict: take theirs. For an edit that was undone at the origin: leave it so.
    Reject { reason: Option<String> },
    /// Takes a decision back. For an edit that was sent or has landed, proposes the reverse.
    Undo,
}

/// The verdicts that an edit is open to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, specta::Type)]
pub struct Can {
    pub approve: bool,
    pub reject: bool,
    pub undo: bool,
    /// A person can put another value in its place.
    pub correct: bool,
    /// It can be sent to a colleague for approval.
    pub send: bool,
}

impl Can {
    pub(crate) fn allows(self, verdict: &Verdict) -> bool {
        match verdict {
            Verdict::Approve => self.approve,
            Verdict::Reject { .. } => self.reject,
            Verdict::Undo => self.undo,
        }
    }
}

impl Row {
    pub(crate) fn can(&self, edit: &Edit) -> Can {
        let can = if self.is_new() { self.can_while_new(edit) } else { self.can_once_added(edit) };
        let is_held = !edit.is_away();
        let waits = edit.custody == Custody::Own && self.waits_for_a_colleague(edit);
        Can {
            approve: can.approve && is_held && !waits,
            reject: can.reject && is_held,
            undo: can.undo && (is_held || edit.has_left()),
            correct: can.correct && is_held,
            send: self.can_offer(edit),
        }
    }

    fn can_once_added(&self, edit: &Edit) -> Can {
        let undecided = edit.is_undecided();
        let undo = match edit.state {
            _ if edit.new_row.is_some() => false,
            _ if edit.has_left() => self.reverse_of(edit).is_some(),
            State::Approved | State::Rejected => true,
            _ => false,
        };
        let has_cell = self.is_present() && edit.attention != Some(Attention::ColumnGone);
        Can {
            approve: undecided && has_cell,
            reject: undecided,
            undo: undo && self.is_present(),
            correct: undecided && has_cell && edit.state != State::Landed,
            ..Can::default()
        }
    }

    /// `ids` in order, with each linked edit that is open to the same verdict.
    pub(crate) fn with_linked(&self, ids: &[EditId], verdict: &Verdict) -> Vec<EditId> {
        let linked = ids.iter().flat_map(|&id| self.linked_to(&self[id]));
        let willing = linked.filter(|&id| self.can(&self[id]).allows(verdict));
        let mut all: Vec<_> = ids.iter().copied().chain(willing).collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    /// `ids` must be in order, so that each edit builds on those approved ahead of it.
    pub(crate) fn approve(&mut self, ids: &[EditId]) {
        let joins = self.shape.obstacle == Some(Attention::RowExists);
        for id in if joins { self.join_existing_row() } else { ids.into() } {
            self.reopen(id, State::Approved);
            self.supersede_ahead_of(&self[id].clone());
        }
        self.relink(Cause::Decision);
    }

    pub(crate) fn reject(&mut self, ids: &[EditId]) {
        for &id in ids {
            let edit = self[id].clone();
            self[id].enter(
                if edit.state == State::Landed { State::Landed } else { State::Rejected },
                None,
            );
            if edit.attention == Some(Attention::ThirdValue) {
                self.take_theirs(&edit);
            }
        }
        self.relink(Cause::Decision);
    }

    /// No later edit may overwrite their value unasked, least of all a repeat of ours.
    fn take_theirs(&mut self, conflict: &Edit) {
        let is_later = |edit: &&mut Edit| {
            let is_here = !edit.sent && !edit.is_away();
            edit.id > conflict.id && edit.state.is_waiting() && is_here && !edit.is_append()
        };
        for edit in self.cell_mut(&conflict.column).filter(is_later) {
            if edit.after.same_as(&conflict.after) {
                edit.enter(State::Rejected, None);
            } else if edit.state == State::Approved {
                edit.enter(State::Proposed, Some(Attention::ChainChanged));
            }
        }
    }

    /// Returns the edits that now await a decision.
    pub(crate) fn undo(
        &mut self,
        ids: &[EditId],
        provenance: &Provenance,
        mut next_id: EditId,
    ) -> Vec<EditId> {
        let mut reopened = Vec::new();
        let mut reversals: Vec<Draft> = Vec::new();
        for &id in ids {
            if !self[id].has_left() {
                self.return_to_review(id);
                reopened.push(id);
            } else if let Some(earlier) = reversals.iter_mut().find(|r| self[id].is_in(&r.column)) {
                // One replacement takes back all of a cell's appends.
                if self[id].is_append() {
                    earlier.value = notes::remove(&earlier.value, &self[id].after);
                }
            } else {
                reversals.extend(self.reverse_of(&self[id]));
            }
        }
        self.relink(Cause::Decision);
        let known = self.edits.len();
        for draft in reversals {
            let at_origin = self.cell(&draft.column).next().map(|edit| edit.at_origin.clone());
            self.propose(&mut next_id, draft, &at_origin.unwrap_or_default(), provenance);
        }
        self.pair_stamps();
        reopened.extend(self.edits[known..].iter().map(|edit| edit.id));
        reopened
    }

    /// Makes way for a correction. A stamped value takes its stamp along.
    pub(crate) fn withdraw(&mut self, id: EditId) {
        let stamp = self[id]
            .partner
            .filter(|&stamp| self.is_stamp(&self[stamp].column) && self.can(&self[stamp]).correct);
        for id in [id].into_iter().chain(stamp) {
            self[id].enter(State::Superseded, None);
        }
    }

    /// Takes back a correction: the edits that it `made` give way to the one that it withdrew.
    pub(crate) fn restore(&mut self, corrected: EditId, made: &[EditId]) {
        for &id in made {
            self[id].enter(State::Superseded, None);
        }
        let stamp = self[corrected].partner.filter(|&stamp| self[stamp].state == State::Superseded);
        [corrected].into_iter().chain(stamp).for_each(|id| self.return_to_review(id));
        self.relink(Cause::Decision);
    }

    /// Sets every approved edit aside.
    pub(crate) fn discard_approved(&mut self) {
        for edit in self.edits.iter_mut().filter(|edit| edit.state == State::Approved) {
            edit.enter(State::Discarded, None);
        }
        self.relink(Cause::Decision);
    }

    /// Marks the edits that can leave, and returns those that had not been sent before.
    pub(crate) fn mark_sent(&mut self) -> Vec<EditId> {
        let leaving = self.edits.iter().filter(|edit| !edit.sent && self.can_leave(edit));
        let marked = Vec::from_iter(leaving.map(|edit| edit.id));
        marked.iter().for_each(|&id| self[id].sent = true);
        marked
    }

    pub(crate) fn unmark_sent(&mut self, ids: &[EditId]) {
        for edit in self.edits.iter_mut().filter(|edit| ids.contains(&edit.id)) {
            edit.sent = false;
        }
    }

    /// What was set aside as a conflict comes back as one.
    fn return_to_review(&mut self, id: EditId) {
        if !self.is_new() && self.was_refused_in_conflict(&self[id]) {
            self[id].enter(State::Conflict, None);
            self.relink(Cause::Origin);
            self.explain_conflicts(|_| true);
        } else {
            self.reopen(id, State::Proposed);
        }
    }

    /// Puts an edit into its cell's chain, on top of what is there now.
    pub(super) fn reopen(&mut self, id: EditId, state: State) {
        let before = self.value_ahead_of(id, &self[id].column, &self[id].at_origin);
        let (origin, is_new) = (self.origin.clone(), self.is_new());
        let edit = &mut self[id];
        edit.new_row = edit.new_row.filter(|_| is_new);
        (edit.before, edit.origin) = (before, origin);
        edit.enter(state, None);
    }

    /// Whether the value that a withdrawn edit would overwrite is the origin's doing, and not ours.
    fn was_refused_in_conflict(&self, edit: &Edit) -> bool {
        let is_ours = |earlier: &Edit| {
            earlier.id < edit.id
                && earlier.state != State::Landed
                && earlier.result().same_as(&edit.before)
        };
        let has_changed = !edit.is_append()
            && !edit.before.same_as(&edit.at_origin)
            && !self.cell(&edit.column).any(is_ours);
        edit.state != State::Approved && (has_changed || edit.origin != self.origin)
    }

    /// The first of the edits to a cell that left together, whose `before` the origin really held.
    fn first_sent_with<'a>(&'a self, edit: &'a Edit) -> &'a Edit {
        let is_on_its_way =
            |other: &&Edit| other.id < edit.id && other.sent && other.state == State::Approved;
        self.cell(&edit.column).find(is_on_its_way).unwrap_or(edit)
    }

    /// `None` once the cell has moved on, or while a proposal for it is open.
    fn reverse_of(&self, edit: &Edit) -> Option<Draft> {
        let current = self.value_ahead_of(EditId::MAX, &edit.column, &edit.at_origin);
        let contested = self.cell(&edit.column).any(|other| other.state == State::Proposed);
        let (kind, value) = match edit.kind {
            Kind::Append => (Kind::ReplaceNotes, notes::remove(&current, &edit.after)),
            kind => (kind, self.first_sent_with(edit).before.clone()),
        };
        let reversible = edit.is_held_by(&current) && !contested && !value.same_as(&current);
        reversible.then(|| Draft::new(&edit.column, kind, value))
    }
}
