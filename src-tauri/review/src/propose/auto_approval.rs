//! Approving edits as they arrive, for teams that have asked for that.

use super::Stored;
use crate::edit::Edit;
use crate::ledger::{Action, ActionName, Change};
use crate::{Kind, Result, Via};

/// What cannot be reverted, or goes against a person's earlier decision, is left for a person.
pub(super) fn approve(change: &mut Change, stored: &mut Stored) -> Result<()> {
    let row = &stored.row;
    let needs_person = |edit: &Edit| {
        row.is_new()
            || edit.kind == Kind::ReplaceNotes
            || row.rejected_twin(edit).is_some()
            || row.overruled_by(edit).is_some()
    };
    let is_routine = |edit: &&Edit| {
        !needs_person(edit) && !edit.partner.is_some_and(|partner| needs_person(&row[partner]))
    };
    let ids = Vec::from_iter(stored.new_edits().iter().filter(is_routine).map(|edit| edit.id));
    if ids.is_empty() {
        return Ok(());
    }
    change.continue_as(Action::new(ActionName::Approve, "automatic approval", Via::Auto));
    change.update(&mut stored.row, |row| row.approve(&ids))
}
