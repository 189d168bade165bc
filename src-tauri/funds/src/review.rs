//! A person approves, rejects or undoes edits.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use crate::edit::{Edit, Provenance, Row};
use crate::ledger::{Action, Change, Reader, Scope};
use crate::schema::{PROCESSED, REVIEW_STAMP};
use crate::{Attention, EditId, EditView, Funds, FundsError, Person, Result, State, Verdict, Via};

const MAX_REASON_BYTES: usize = 4096;

#[derive(Debug, Clone)]
pub enum Selection {
    Edits(Vec<Seen>),
    /// One provider's proposed edits.
    Provider(String),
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

impl Funds {
    /// Decides all of `which` or nothing. Fails with `Stale` if an edit has moved since it was seen.
    pub fn decide(&self, by: &Person, verdict: Verdict, which: Selection) -> Result<Decided> {
        if verdict == Verdict::Approve {
            self.script_file().refuse_if_foreign()?;
        }
        let action = action(by, &verdict)?;
        let (decided, warnings) = self.with_ledger(|ledger| {
            let (decided, mut warnings) = ledger.write(action, |change| {
                let (mut rows, mut decided) = (Vec::new(), BTreeSet::new());
                for (mut row, ids) in select(change, &which, &verdict)? {
                    decided.extend(carry_out(change, &mut row, &ids, &verdict)?);
                    rows.push(row);
                }
                let mut warnings = Vec::new();
                for row in &rows {
                    for edit in row.edits.iter().filter(|edit| decided.contains(&edit.id)) {
                        warnings.extend(unfinished(change, row, edit)?);
                    }
                }
                Ok((decided, warnings))
            })?;
            warnings.extend(ledger.file_warning());
            Ok((decided, warnings))
        })?;
        let ids = Vec::from_iter(decided.iter().copied());
        Ok(Decided {
            edits: self.views(Scope::WithEdits(&ids), |edit| decided.contains(&edit.id))?,
            warnings,
        })
    }

    /// After this, a bare ID may settle the conflicts among these edits, until they move again.
    pub fn note_listed(&self, edits: &[EditView]) -> Result<()> {
        let mut conflicts = edits.iter().filter(|edit| edit.state == State::Conflict).peekable();
        if conflicts.peek().is_none() {
            return Ok(());
        }
        self.with_ledger(|ledger| {
            ledger.write(Action::new("list", "", Via::Cli), |change| {
                conflicts.try_for_each(|edit| change.note_listed(edit.id, edit.revision))
            })
        })
    }
}

impl Seen {
    pub(crate) fn require_current(self, edit: &Edit) -> Result<()> {
        if self.revision.is_some_and(|seen| seen != edit.revision) {
            return Err(FundsError::Stale {
                id: edit.id,
                revision: edit.revision,
                state: edit.state,
            });
        }
        Ok(())
    }
}

fn action(by: &Person, verdict: &Verdict) -> Result<Action> {
    Ok(match verdict {
        Verdict::Approve => Action::by(by, "approve"),
        Verdict::Undo => Action::by(by, "undo"),
        Verdict::Reject { reason } => {
            let reason = reason.as_deref().map(str::trim).filter(|reason| !reason.is_empty());
            if reason.is_some_and(|reason| reason.len() > MAX_REASON_BYTES) {
                return Err(FundsError::TooMuch {
                    what: "bytes in a reason",
                    limit: MAX_REASON_BYTES,
                });
            }
            Action { reason: reason.map(Into::into), ..Action::by(by, "reject") }
        }
    })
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
        Selection::Provider(name) => with_proposed(rows_of_provider(ledger, name)?, verdict),
        Selection::All => with_proposed(ledger.rows(Scope::InState(State::Proposed))?, verdict),
    };
    let places: HashMap<EditId, usize> = (rows.iter().enumerate())
        .flat_map(|(place, row)| row.edits.iter().map(move |edit| (edit.id, place)))
        .collect();
    let mut chosen: Vec<_> = rows.into_iter().map(|row| (row, Vec::new())).collect();
    for seen @ Seen { id, .. } in seen {
        let (row, ids) = &mut chosen[*places.get(&id).ok_or(FundsError::UnknownEdit(id))?];
        let edit = &row[id];
        seen.require_current(edit)?;
        if seen.revision.is_none() && edit.state == State::Conflict && !ledger.was_listed(edit)? {
            return Err(FundsError::UnseenConflict(id));
        }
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
                && !is_overruled(edit.id)
                && !edit.partner.is_some_and(is_overruled)
        };
        seen.extend(
            row.edits.iter().filter(is_chosen).map(|edit| Seen { id: edit.id, revision: None }),
        );
    }
    (rows, seen)
}

/// Letter case counts only where two providers differ by nothing else.
fn rows_of_provider(ledger: &Reader, name: &str) -> Result<Vec<Row>> {
    let mut rows = ledger.rows(Scope::All)?;
    let known: BTreeSet<_> = rows.iter().map(|row| row.identity.provider.to_string()).collect();
    let alike = |known: &&String| known.trim().to_lowercase() == name.trim().to_lowercase();
    let provider = match known.iter().filter(alike).collect::<Vec<_>>()[..] {
        [only] => only.clone(),
        _ if known.contains(name) => name.to_owned(),
        _ => {
            let known = known.into_iter().collect();
            return Err(FundsError::UnknownProvider { name: name.into(), known });
        }
    };
    rows.retain(|row| row.identity.provider.to_string() == provider);
    Ok(rows)
}

/// Returns the edits to report.
fn carry_out(
    change: &mut Change,
    row: &mut Row,
    ids: &[EditId],
    verdict: &Verdict,
) -> Result<Vec<EditId>> {
    let ids = row.with_partners(ids, verdict);
    match verdict {
        Verdict::Approve => change.update(row, |row| row.approve(&ids)).map(|()| ids),
        Verdict::Reject { .. } => change.update(row, |row| row.reject(&ids)).map(|()| ids),
        Verdict::Undo => {
            let Action { actor, at, .. } = &change.action;
            let provenance =
                Provenance { client: actor.clone(), by_person: true, at: *at, sources: Vec::new() };
            let unused_ids = change.unused_ids()?;
            change.update(row, |row| row.undo(&ids, &provenance, unused_ids))
        }
    }
}

fn not_open(row: &Row, edit: &Edit, verdict: &Verdict) -> FundsError {
    let done = match verdict {
        Verdict::Approve => "approved",
        Verdict::Reject { .. } => "rejected",
        Verdict::Undo => "undone",
    };
    let advice = match (verdict, edit.state) {
        _ if edit.attention == Some(Attention::ColumnGone) => {
            "Its column is no longer at the origin; reject it"
        }
        _ if !row.present => "Its row is no longer at the origin; have the value proposed afresh",
        (Verdict::Approve, State::Rejected) | (Verdict::Reject { .. }, State::Approved) => {
            "Undo the earlier decision first"
        }
        (Verdict::Undo, _) if edit.has_left() => {
            "Its cell has a newer value or proposal; decide that"
        }
        _ => "Leave it out, or have the value proposed afresh",
    };
    FundsError::NotOpen { id: edit.id, state: edit.state, done, advice }
}

/// Warns when `edit` marks a fund or a provider as done although some of the work is not accepted.
fn unfinished(ledger: &Reader, row: &Row, edit: &Edit) -> Result<Option<String>> {
    let (rows, done) = match &*edit.column {
        _ if edit.state != State::Approved => return Ok(None),
        PROCESSED if edit.after.to_string() == "1" => (vec![row.clone()], "processed"),
        REVIEW_STAMP => (rows_of_provider(ledger, &row.identity.provider.to_string())?, "reviewed"),
        _ => return Ok(None),
    };
    // What was rejected before the last such mark landed belongs to an earlier review.
    let since =
        row.cell(&edit.column).rfind(|mark| mark.state == State::Landed).map(|mark| mark.id);
    let (mut open, mut rejected) = (0, 0);
    for row in &rows {
        for other in &row.edits {
            let is_last_word = || row.cell(&other.column).all(|later| later.id <= other.id);
            open += u32::from(matches!(other.state, State::Proposed | State::Conflict));
            rejected += u32::from(
                other.state == State::Rejected && Some(other.id) > since && is_last_word(),
            );
        }
    }
    Ok((open + rejected > 0).then(|| {
        let name = row.identity.label();
        format!("{name} is now marked as {done}. Its other edits: {open} still open, {rejected} rejected.")
    }))
}
