//! Which edits a decision is about, and why one of them cannot be decided.

use std::collections::HashMap;

use serde::Deserialize;

use crate::edit::{Edit, Row};
use crate::ledger::{Reader, Scope};
use crate::words::is_same_name;
use crate::{Attention, EditFilter, EditId, Result, ReviewError, State, Verdict};

#[derive(Debug, Clone)]
pub enum Selection {
    Edits(Vec<Seen>),
    /// The proposed edits of one group of rows.
    Group(String),
    /// Every proposed edit.
    All,
}

/// An edit, and the revision of it that the person looked at.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, specta::Type)]
pub struct Seen {
    pub id: EditId,
    pub revision: Option<u32>,
}

impl Seen {
    pub(crate) fn require_current(self, edit: &Edit) -> Result<()> {
        if self.revision.is_some_and(|seen| seen != edit.revision) {
            return Err(ReviewError::stale(edit));
        }
        Ok(())
    }

    /// Like [`Self::require_current`]. A conflict that is named with no revision must also have been listed.
    pub(crate) fn require_seen(self, ledger: &Reader, edit: &Edit) -> Result<()> {
        self.require_current(edit)?;
        if self.revision.is_none() && edit.state == State::Conflict && !ledger.was_listed(edit)? {
            return Err(ReviewError::UnseenConflict(self.id));
        }
        Ok(())
    }
}

/// Each row that `which` touches, with the edits of it that were chosen.
pub(super) fn select(
    ledger: &Reader,
    which: &Selection,
    verdict: &Verdict,
) -> Result<Vec<(Row, Vec<EditId>)>> {
    let (rows, seen) = match which {
        Selection::Edits(seen) => {
            let ids: Vec<_> = seen.iter().map(|seen| seen.id).collect();
            (ledger.rows(Scope::WithEdits(&ids))?, seen.clone())
        }
        Selection::Group(name) => {
            with_proposed(rows_of_group(ledger, name, &[State::Proposed])?, verdict)
        }
        Selection::All => with_proposed(ledger.rows(Scope::InState(State::Proposed))?, verdict),
    };
    let places: HashMap<EditId, usize> = (rows.iter().enumerate())
        .flat_map(|(place, row)| row.edits.iter().map(move |edit| (edit.id, place)))
        .collect();
    let mut chosen: Vec<_> = rows.into_iter().map(|row| (row, Vec::new())).collect();
    for seen @ Seen { id, .. } in seen {
        let (row, ids) = &mut chosen[*places.get(&id).ok_or(ReviewError::UnknownEdit(id))?];
        let edit = &row[id];
        seen.require_seen(ledger, edit)?;
        if !row.can(edit).allows(verdict) {
            return Err(not_open(row, edit, verdict));
        }
        ids.push(id);
    }
    for (row, ids) in chosen.iter_mut().filter(|_| *verdict == Verdict::Approve) {
        // Approving both would let the machine's value win.
        let all = ids.clone();
        ids.retain(|&id| row.overruled_by(&row[id]).is_none_or(|theirs| !all.contains(&theirs.id)));
    }
    chosen.retain(|(_, ids)| !ids.is_empty());
    Ok(chosen)
}

/// A value that would replace a person's own is approved only by its ID.
fn with_proposed(rows: Vec<Row>, verdict: &Verdict) -> (Vec<Row>, Vec<Seen>) {
    let mut seen = Vec::new();
    for row in &rows {
        let is_overruled =
            |id: EditId| *verdict == Verdict::Approve && row.overruled_by(&row[id]).is_some();
        let is_chosen = |edit: &&Edit| {
            edit.state == State::Proposed
                && row.can(edit).allows(verdict)
                && !is_overruled(edit.id)
                && !edit.partner.is_some_and(is_overruled)
        };
        seen.extend(
            row.edits.iter().filter(is_chosen).map(|edit| Seen { id: edit.id, revision: None }),
        );
    }
    (rows, seen)
}

/// The rows with edits in these states. Letter case counts only where two groups differ by nothing else.
pub(crate) fn rows_of_group(ledger: &Reader, name: &str, states: &[State]) -> Result<Vec<Row>> {
    let known = ledger.groups()?;
    let group = match Vec::from_iter(known.iter().filter(|known| is_same_name(known, name)))[..] {
        [only] => only.clone(),
        _ if known.iter().any(|known| known == name) => name.to_owned(),
        _ => return Err(ReviewError::UnknownGroup { name: name.into(), known }),
    };
    let (states, named) = (states.into(), Some(group.clone()));
    let filter = EditFilter { states, group: named, ..EditFilter::default() };
    let mut rows = ledger.rows(Scope::WithEdits(&ledger.edit_ids(&filter, 0, u32::MAX)?.0))?;
    // The filter takes any letter case.
    rows.retain(|row| row.names.group == group);
    Ok(rows)
}

fn not_open(row: &Row, edit: &Edit, verdict: &Verdict) -> ReviewError {
    let done = match verdict {
        Verdict::Approve => "approved",
        Verdict::Reject { .. } => "rejected",
        Verdict::Undo => "undone",
    };
    let advice = match (verdict, edit.state) {
        _ if edit.is_away() => "It has been sent to a colleague; take it back first",
        (Verdict::Approve, State::Proposed) if row.waits_for_a_colleague(edit) => {
            "An earlier edit for its cell is with a colleague; wait for that, or take it back"
        }
        _ if edit.attention == Some(Attention::ColumnGone) => {
            "Its column is no longer in the database; reject it"
        }
        (Verdict::Undo, _) if edit.new_row.is_some() && edit.has_left() => {
            "A new row cannot be reverted; change its cells instead"
        }
        (Verdict::Approve, State::Proposed) if row.is_new() => {
            "Its row must first reach the database"
        }
        (Verdict::Approve, State::Conflict) if row.is_new() => {
            "This row cannot be added; reject it"
        }
        _ if row.is_gone() => {
            "Its row is no longer in the database; propose the value again for the right row"
        }
        (Verdict::Approve, State::Rejected) | (Verdict::Reject { .. }, State::Approved) => {
            "Undo the earlier decision first"
        }
        (Verdict::Undo, _) if edit.has_left() => {
            "Its cell has a newer value or proposal; change or decide that one instead"
        }
        _ => "Leave this edit out, or propose its value again",
    };
    ReviewError::NotOpen { id: edit.id, state: edit.state, done, advice }
}
