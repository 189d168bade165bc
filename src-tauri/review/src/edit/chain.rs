//! The invariant behind "no value is overwritten that the reviewer did not see":
//! a waiting edit's `before` is the origin's value with the approved edits ahead of it applied.

use alpha_replica::read::Value;

use super::{Attention, Edit, Row, State};

/// What made a chain stop adding up, which decides what becomes of the edits behind the break.
#[derive(Debug, Clone, Copy)]
pub(super) enum Cause {
    /// They are in conflict.
    Origin,
    /// They go back to review, with the value that they would now overwrite.
    Decision,
}

impl Row {
    /// Restores the invariant in every cell, and keeps partners in step.
    pub(super) fn relink(&mut self, cause: Cause) {
        if self.is_new() {
            self.settle_new_row();
        }
        loop {
            for column in self.edited_columns() {
                self.relink_cell(&column, cause);
            }
            // Holding an edit back for its partner can break that edit's own chain in turn.
            let Some((id, state, why)) = self.edits.iter().find_map(|edit| {
                let (state, why) = held_back_by(edit, &self[edit.partner?])?;
                Some((edit.id, state, why))
            }) else {
                return;
            };
            self[id].enter(state, Some(why));
        }
    }

    fn relink_cell(&mut self, column: &str, cause: Cause) {
        let Some(mut value) = self.cell(column).next().map(|edit| edit.at_origin.clone()) else {
            return;
        };
        let mut broken = false;
        for edit in self.cell_mut(column).filter(|edit| edit.state.is_waiting()) {
            // NULL equals '', but a revert must give back the very one that was there.
            if edit.is_append() || !broken && edit.before.is_blank() && edit.before.same_as(&value)
            {
                edit.before = value.clone();
            } else if broken || !edit.before.same_as(&value) {
                broken |= edit.state == State::Approved;
                match cause {
                    Cause::Origin => edit.enter(State::Conflict, Some(Attention::Linked)),
                    Cause::Decision => send_back(edit, &value),
                }
            }
            if edit.state == State::Approved {
                value = edit.applied_to(&value);
            }
        }
    }
}

fn send_back(edit: &mut Edit, before: &Value) {
    edit.before = before.clone();
    if edit.state == State::Approved {
        edit.enter(State::Proposed, Some(Attention::ChainChanged));
    }
}

fn held_back_by(edit: &Edit, partner: &Edit) -> Option<(State, Attention)> {
    match (edit.state, partner.state) {
        (State::Proposed | State::Approved, State::Conflict) => {
            Some((State::Conflict, Attention::Linked))
        }
        (State::Approved, State::Proposed) => Some((State::Proposed, Attention::ChainChanged)),
        _ => None,
    }
}
