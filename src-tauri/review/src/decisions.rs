//! A person approves, rejects or undoes edits.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use crate::edit::{Edit, Row};
use crate::ledger::{Action, ActionName, Change, Reader, Scope};
use crate::observer::{merge_with_known, observe_if_new, records_of};
use crate::profile::{Completes, Profile, Rule};
use crate::team::Gate;
use crate::words::is_same_name;
use crate::{
    Attention, Consent, EditFilter, EditId, EditView, Person, Result, Review, ReviewError, State,
    Verdict, Via,
};

const MAX_REASON_BYTES: usize = 4096;

#[derive(Clone, Copy)]
pub struct Decisions<'a> {
    pub(crate) review: &'a Review,
}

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

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Decided {
    /// The edits as they are now, with their partners. Undoing a sent edit gives its reverse.
    pub edits: Vec<EditView>,
    pub warnings: Vec<String>,
}

impl Decisions<'_> {
    /// Decides all of `which` or nothing. Fails with `Stale` if an edit has moved since it was seen.
    pub fn decide(self, by: &Person, verdict: Verdict, which: Selection) -> Result<Decided> {
        self.decide_with(by, verdict, which, &Consent::default())
    }

    /// The same, for a person who has been asked about what their team holds against it.
    pub fn decide_with(
        self,
        by: &Person,
        verdict: Verdict,
        which: Selection,
        consent: &Consent,
    ) -> Result<Decided> {
        if verdict == Verdict::Approve {
            self.review.script_file().refuse_if_foreign()?;
        }
        let (action, profile) = (action(by, &verdict, consent)?, self.review.profile.or_empty());
        let (decided, warnings, has_joined) = self.review.with_ledger(|ledger| {
            let mut outcome = ledger.write(action, |change| {
                let (mut rows, mut decided, mut joined) = (Vec::new(), BTreeSet::new(), Vec::new());
                let (mut chosen, mut warnings) = (select(change, &which, &verdict)?, Vec::new());
                if let Some(gate) = self.review.team().gate(change)? {
                    let is_bulk = !matches!(which, Selection::Edits(_));
                    warnings.extend(admit(gate, change, &mut chosen, is_bulk, &verdict, consent)?);
                }
                for (mut row, ids) in chosen {
                    let was_new = row.is_new();
                    decided.extend(carry_out(change, &mut row, &ids, &verdict)?);
                    if verdict == Verdict::Undo {
                        observe_if_new(self.review, change, &mut row)?;
                    }
                    joined.extend((was_new && !row.is_new()).then_some(ids[0]));
                    rows.push(row);
                }
                for &id in &joined {
                    let mut row = change.row_with(id)?;
                    merge_with_known(change, &mut row)?;
                }
                for row in &rows {
                    let approved =
                        |edit: &&Edit| decided.contains(&edit.id) && edit.state == State::Approved;
                    for edit in row.edits.iter().filter(approved) {
                        warnings.extend(unfinished(change, &profile, row, edit)?);
                    }
                    if row.is_new() && row.edits.iter().any(|edit| approved(&edit)) {
                        warnings.push(format!(
                            "{} is a new row. Once it is published, it cannot be reverted.",
                            row.names.label
                        ));
                    }
                }
                Ok((decided, warnings, !joined.is_empty()))
            })?;
            outcome.1.extend(ledger.file_warning());
            Ok(outcome)
        })?;
        if has_joined {
            self.review.documents().follow_landed_rows();
        }
        Ok(Decided { edits: self.review.edits().with_ids(&Vec::from_iter(decided))?, warnings })
    }

    /// A person says that the row under an edit's key is still the same, though its identity has
    /// changed. `shown` is the edit's `row_now` as they saw it. Returns the row's open edits, which
    /// still await a decision.
    pub fn confirm_same_row(self, by: &Person, seen: Seen, shown: &str) -> Result<Vec<EditView>> {
        let review = self.review;
        review.with_ledger(|ledger| {
            ledger.write(Action::by(by, ActionName::SameRow), |change| {
                let mut row = change.row_with(seen.id)?;
                seen.require_current(&row[seen.id])?;
                let snapshot = review.replica.read()?;
                let editable = review.editable(&snapshot, &row.table)?;
                let record =
                    records_of(&snapshot, &editable.table, [&row].into_iter())?.remove(&row.id);
                let record = record.filter(|record| {
                    row.is_gone() && editable.names(record).description() == shown
                });
                let record = record.ok_or(ReviewError::NotThatRow(seen.id))?;
                let newer = change.row_of(&row.table, &record)?.filter(|newer| newer.id != row.id);
                let origin = review.origin();
                change.absorb(&mut row, newer, |row, newer| {
                    row.names = editable.names(&record);
                    row.recognise(&record, newer, origin.as_deref());
                })
            })
        })?;
        review.edits().views(Scope::WithEdits(&[seen.id]), |edit| edit.state.is_open())
    }

    /// After this, a bare ID may settle the conflicts among these edits, until they move again.
    pub fn note_listed(self, edits: &[EditView]) -> Result<()> {
        let mut conflicts = edits.iter().filter(|edit| edit.state == State::Conflict).peekable();
        if conflicts.peek().is_none() {
            return Ok(());
        }
        self.review.with_ledger(|ledger| {
            ledger.write(Action::new(ActionName::List, "", Via::Cli), |change| {
                conflicts.try_for_each(|edit| change.note_listed(edit.id, edit.revision))
            })
        })
    }
}

impl Seen {
    pub(crate) fn require_current(self, edit: &Edit) -> Result<()> {
        if self.revision.is_some_and(|seen| seen != edit.revision) {
            return Err(ReviewError::stale(edit));
        }
        Ok(())
    }

    /// The same, and a conflict that is named by a bare ID must have been listed.
    pub(crate) fn require_seen(self, ledger: &Reader, edit: &Edit) -> Result<()> {
        self.require_current(edit)?;
        if self.revision.is_none() && edit.state == State::Conflict && !ledger.was_listed(edit)? {
            return Err(ReviewError::UnseenConflict(self.id));
        }
        Ok(())
    }
}

fn action(by: &Person, verdict: &Verdict, consent: &Consent) -> Result<Action> {
    let (name, reason) = match verdict {
        Verdict::Approve => (ActionName::Approve, consent.override_reason.as_deref()),
        Verdict::Reject { reason } => (ActionName::Reject, reason.as_deref()),
        Verdict::Undo => (ActionName::Undo, None),
    };
    Ok(Action { reason: checked_reason(reason)?, ..Action::by(by, name) })
}

pub(crate) fn checked_reason(reason: Option<&str>) -> Result<Option<String>> {
    let reason = reason.map(str::trim).filter(|reason| !reason.is_empty());
    if reason.is_some_and(|reason| reason.len() > MAX_REASON_BYTES) {
        return Err(ReviewError::TooMuch { what: "bytes in a reason", limit: MAX_REASON_BYTES });
    }
    Ok(reason.map(Into::into))
}

/// Approving in bulk passes over the edits that the team holds back, unless there are no others.
/// Returns a warning of that.
fn admit(
    gate: Gate,
    change: &mut Change,
    chosen: &mut Vec<(Row, Vec<EditId>)>,
    is_bulk: bool,
    verdict: &Verdict,
    consent: &Consent,
) -> Result<Option<String>> {
    let mut held_back = BTreeSet::new();
    for (row, ids) in chosen.iter().filter(|_| is_bulk && *verdict == Verdict::Approve) {
        for &id in ids {
            held_back.extend(gate.obstacle(change, row, &row[id])?.map(|_| id));
        }
    }
    if chosen.iter().any(|(_, ids)| ids.iter().any(|id| !held_back.contains(id))) {
        chosen.retain_mut(|(_, ids)| {
            ids.retain(|id| !held_back.contains(id));
            !ids.is_empty()
        });
    } else {
        held_back.clear();
    }
    for (row, ids) in chosen {
        ids.iter().try_for_each(|&id| gate.admit(change, row, id, verdict, consent))?;
    }
    Ok((!held_back.is_empty()).then(|| {
        format!(
            "Left for review, as they need a second approver or have been rejected before: {}.",
            held_back.len()
        )
    }))
}

/// Each row that `which` touches, with the edits of it that were chosen.
fn select(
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

/// Returns the edits to report.
fn carry_out(
    change: &mut Change,
    row: &mut Row,
    ids: &[EditId],
    verdict: &Verdict,
) -> Result<Vec<EditId>> {
    let ids = row.with_linked(ids, verdict);
    match verdict {
        Verdict::Approve => change.update(row, |row| row.approve(&ids)).map(|()| ids),
        Verdict::Reject { .. } => change.update(row, |row| row.reject(&ids)).map(|()| ids),
        Verdict::Undo => {
            let provenance = change.action.as_provenance(Vec::new());
            let next_id = change.next_id()?;
            change.update(row, |row| row.undo(&ids, &provenance, next_id))
        }
    }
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
            "Its column is no longer at the origin; reject it"
        }
        (Verdict::Undo, _) if edit.new_row.is_some() && edit.has_left() => {
            "A new row cannot be reverted; change its cells instead"
        }
        (Verdict::Approve, State::Proposed) if row.is_new() => {
            "Its row must first reach the origin"
        }
        (Verdict::Approve, State::Conflict) if row.is_new() => {
            "This row cannot be added; reject it"
        }
        _ if row.is_gone() => "Its row is no longer at the origin; have the value proposed afresh",
        (Verdict::Approve, State::Rejected) | (Verdict::Reject { .. }, State::Approved) => {
            "Undo the earlier decision first"
        }
        (Verdict::Undo, _) if edit.has_left() => {
            "Its cell has a newer value or proposal; decide that"
        }
        _ => "Leave it out, or have the value proposed afresh",
    };
    ReviewError::NotOpen { id: edit.id, state: edit.state, done, advice }
}

/// Warns when `edit` marks a row or a group as done although some of the work is not accepted.
fn unfinished(
    ledger: &Reader,
    profile: &Profile,
    row: &Row,
    edit: &Edit,
) -> Result<Option<String>> {
    let column = profile.table(&row.table).and_then(|table| table.column(&edit.column));
    let is_set = |rule: &Rule| !matches!(rule, Rule::Flag) || edit.after.to_string() == "1";
    let (own, group, done) =
        match column.filter(|column| is_set(&column.rule)).and_then(|column| column.completes) {
            Some(Completes::Row) => (row.id, None, "processed"),
            Some(Completes::Group) => (None, Some(&*row.names.group), "reviewed"),
            None => return Ok(None),
        };
    // What was rejected before the last such mark landed belongs to an earlier review.
    let since =
        row.cell(&edit.column).rfind(|mark| mark.state == State::Landed).map(|mark| mark.id);
    let (open, rejected) = ledger.unaccepted(own, group, since)?;
    Ok((open + rejected > 0).then(|| {
        let name = &row.names.label;
        format!("{name} is now marked as {done}. Its other edits: {open} still open, {rejected} rejected.")
    }))
}
