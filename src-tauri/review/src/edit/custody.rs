//! An edit has one holder at a time, and only the holder can decide it or let it leave.

use super::chain::Cause;
use super::{Attention, Edit, EditId, Row, State};

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Custody {
    /// It has never been offered, so no colleague can claim it.
    Own,
    /// This home holds it, and a colleague could take it over.
    Shared,
    /// Shared, and this home has announced in the record that it is sending it to the origin.
    Cleared,
    /// It is offered, or a colleague holds it.
    Away,
}

impl Edit {
    pub(crate) fn is_away(&self) -> bool {
        self.custody == Custody::Away
    }
}

impl Row {
    /// A colleague has yet to settle an edit to its cell, or to its partner's.
    pub(crate) fn waits_for_a_colleague(&self, edit: &Edit) -> bool {
        self.around(edit).any(|other| other.is_away() && other.state.is_open())
    }

    /// Whether it belongs in the script.
    pub(crate) fn can_leave(&self, edit: &Edit) -> bool {
        let lacks_clearance = |other: &Edit| {
            other.state == State::Approved
                && matches!(other.custody, Custody::Shared | Custody::Away)
        };
        edit.state == State::Approved && !self.around(edit).any(lacks_clearance)
    }

    pub(crate) fn can_offer(&self, edit: &Edit) -> bool {
        let is_on_its_way = |other: &Edit| other.sent && other.state.is_open();
        let can_be_approved = match edit.state {
            State::Conflict => self.is_present() && edit.attention != Some(Attention::ColumnGone),
            state => {
                state.is_waiting() && !self.is_gone() && (!self.is_new() || edit.new_row.is_some())
            }
        };
        can_be_approved
            && self.overruled_by(edit).is_none()
            && !self.waits_for_a_colleague(edit)
            && !self.around(edit).any(is_on_its_way)
    }

    /// Gives these edits up, with the rest of their cells and all that is linked to them, and
    /// withdraws their approvals. Returns those that a colleague needs: the last value of each cell,
    /// and the appends after it.
    pub(crate) fn offer(&mut self, chosen: &[EditId]) -> Vec<EditId> {
        let linked = chosen.iter().flat_map(|&id| self.linked_to(&self[id]));
        let named = Vec::from_iter(chosen.iter().copied().chain(linked));
        let is_wanted = |edit: &&Edit| {
            (edit.state.is_waiting() || named.contains(&edit.id))
                && self.can_offer(edit)
                && chosen.iter().any(|&id| self.around(&self[id]).any(|other| other.id == edit.id))
        };
        let unit = Vec::from_iter(self.edits.iter().filter(is_wanted).map(|edit| edit.id));
        for &id in &unit {
            let is_replaced = |&later: &EditId| {
                later > id && self[later].is_in(&self[id].column) && !self[later].is_append()
            };
            let state =
                if unit.iter().any(is_replaced) { State::Superseded } else { State::Proposed };
            self.reopen(id, state);
        }
        self.relink(Cause::Decision);
        let offered =
            Vec::from_iter(unit.into_iter().filter(|&id| self[id].state == State::Proposed));
        offered.iter().for_each(|&id| self[id].custody = Custody::Away);
        offered
    }

    /// Brings edits that are with a colleague to the state that they have there. An approval there
    /// is none here, and a new row lands only when this home's own sync finds it.
    pub(crate) fn follow_holder(&mut self, theirs: &[(EditId, State)]) {
        for &(id, state) in theirs {
            let (own, was_held) = (self[id].state, !self[id].is_away());
            self[id].custody = Custody::Away;
            match state {
                _ if own == State::Landed => self[id].attention = None,
                State::Landed if !self.is_new() => self[id].enter(State::Landed, None),
                State::Rejected | State::Superseded | State::Discarded => {
                    self[id].enter(state, None)
                }
                _ if !own.is_open() => self.reopen(id, State::Proposed),
                _ if was_held && own != State::Conflict => {
                    self[id].enter(State::Proposed, Some(Attention::TakenOver));
                }
                _ => {}
            }
        }
        self.relink(Cause::Decision);
    }

    pub(crate) fn hold(&mut self, id: EditId) {
        let edit = &mut self[id];
        if matches!(edit.custody, Custody::Own | Custody::Away) {
            edit.custody = Custody::Shared;
            edit.attention.take_if(|why| *why == Attention::TakenOver);
        }
    }

    /// Sends an approved edit back to review, with those that are decided with it.
    pub(crate) fn withdraw_approval(&mut self, id: EditId, why: Attention) {
        for id in self.linked_to(&self[id]).into_iter().chain([id]) {
            if self[id].state == State::Approved && !self[id].sent {
                self[id].enter(State::Proposed, Some(why));
            }
        }
        self.relink(Cause::Decision);
    }

    /// For a home that is no longer in its team. What is with colleagues stays theirs.
    pub(crate) fn leave_team(&mut self) {
        for edit in &mut self.edits {
            if edit.is_away() && edit.state.is_open() {
                edit.enter(State::Discarded, None);
            }
            edit.custody = Custody::Own;
        }
        self.relink(Cause::Decision);
    }

    /// The edits that stand or fall with this one, itself included.
    fn around<'a>(&'a self, edit: &'a Edit) -> impl Iterator<Item = &'a Edit> {
        let partner = edit.partner.map(|id| &self[id]);
        self.edits.iter().filter(move |other| {
            self.is_new() || [edit].into_iter().chain(partner).any(|one| other.is_in(&one.column))
        })
    }
}
