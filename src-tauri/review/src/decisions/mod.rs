//! A person approves, rejects or undoes edits.

mod selection;
mod warnings;

use std::collections::BTreeSet;

use serde::Serialize;

pub(crate) use self::selection::rows_of_group;
use self::selection::select;
pub use self::selection::{Seen, Selection};
use crate::edit::Row;
use crate::ledger::{Action, ActionName, Change, Scope};
use crate::observer::{merge_with_known, observe_if_new, records_of};
use crate::{Consent, EditId, EditView, Person, Result, Review, ReviewError, State, Verdict, Via};

pub(crate) const MAX_REASON_BYTES: usize = 4096;

#[derive(Clone, Copy)]
pub struct Decisions<'a> {
    pub(crate) review: &'a Review,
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

    /// Like [`Self::decide`], with what the person has agreed to override in a team.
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
                    warnings.extend(gate.admit_all(
                        change,
                        &mut chosen,
                        is_bulk,
                        &verdict,
                        consent,
                    )?);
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
                    warnings.extend(warnings::of_approvals(change, &profile, row, &decided)?);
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

    /// Records that a person has seen these conflicts. Each can then be decided by its ID, with no
    /// revision, until it changes again.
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
