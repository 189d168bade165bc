//! Approving edits as they arrive, for teams that have asked for that.

use super::Stored;
use crate::edit::{Custody, Edit};
use crate::ledger::{Action, ActionName, Change};
use crate::team::Gate;
use crate::{Kind, Result, Via};

/// What cannot be reverted, or goes against a person's earlier decision, is left for a person.
pub(super) fn approve(change: &mut Change, stored: &mut Stored, gate: Option<Gate>) -> Result<()> {
    let row = &stored.row;
    let needs_person = |edit: &Edit| {
        row.is_new()
            || edit.kind == Kind::ReplaceNotes
            || row.rejected_twin(edit).is_some()
            || row.overruled_by(edit).is_some()
            || row
                .cell(&edit.column)
                .any(|other| other.custody != Custody::Own && other.state.is_open())
    };
    let is_routine = |edit: &&Edit| {
        !needs_person(edit) && !edit.partner.is_some_and(|partner| needs_person(&row[partner]))
    };
    let mut ids = Vec::new();
    for edit in stored.new_edits().iter().filter(is_routine) {
        let obstacle = gate.map_or(Ok(None), |gate| gate.obstacle(change, row, edit))?;
        ids.extend(obstacle.is_none().then_some(edit.id));
    }
    if ids.is_empty() {
        return Ok(());
    }
    change.continue_as(Action::new(ActionName::Approve, "automatic approval", Via::Auto));
    change.update(&mut stored.row, |row| row.approve(&ids))
}
