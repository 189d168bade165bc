//! Sending edits to a colleague for approval.

use alpha_base::Problem;
use alpha_record::MAX_BODY_BYTES;
use alpha_replica::Cancel;
use serde::{Deserialize, Serialize};

use super::{Message, Offer, Team, TeamRow};
use crate::decisions::{checked_reason, rows_of_group};
use crate::edit::{Edit, Row};
use crate::import::HandedEdit;
use crate::ledger::{ActionName, Reader, Scope};
use crate::words::is_same_name;
use crate::{Decision, EditId, EditView, Person, Result, ReviewError, Selection, State};

#[derive(Debug, Clone, Default, Deserialize, specta::Type)]
pub struct Addressed {
    /// With no name, anyone can take them.
    pub to: Option<String>,
    pub note: Option<String>,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct Offered {
    /// With those that had to go with them.
    pub edits: Vec<EditView>,
    pub documents: u32,
    /// Otherwise they go when the record is next reached.
    pub is_delivered: bool,
    pub warnings: Vec<String>,
}

impl Team<'_> {
    /// Offers all of `which` or nothing. A group, or all, means the proposed and the approved edits.
    pub fn offer(
        self,
        by: &Person,
        which: &Selection,
        addressed: &Addressed,
        cancel: &Cancel,
    ) -> Result<Offered> {
        self.record()?;
        let to = addressed.to.as_deref().filter(|name| !name.trim().is_empty());
        let to = to.map(|name| Person::in_app(name).map(|person| person.name)).transpose()?;
        let reason = checked_reason(addressed.note.as_deref())?;
        let rows = self.review.read_ledger(|ledger| chosen(ledger, which))?;
        let ids = Vec::from_iter(rows.into_iter().flat_map(|(mut row, ids)| row.offer(&ids)));
        // The documents may be on a slow share, so they are read before the ledger is locked.
        let grounds = self.grounds_of(&ids)?;

        let (offered, documents) = self.write_as(by, ActionName::Offer, |change, _| {
            let (mut offered, mut documents) = (Vec::new(), 0);
            let act = Decision { reason, ..change.action.as_decision() };
            for (mut row, ids) in chosen(change, which)? {
                let unit = change.update(&mut row, |row| row.offer(&ids))?;
                let handed = |&id: &EditId| HandedEdit::of(&row, &row[id], by.name());
                let offer = Offer {
                    act: act.clone(),
                    to: to.clone(),
                    row: TeamRow::of(&row),
                    edits: unit.iter().map(handed).collect(),
                    documents: grounds.share(change, &unit)?,
                };
                documents += offer.documents.len() as u32;
                let message = Message::Offer(offer);
                if message.kind_and_body().1.len() > MAX_BODY_BYTES {
                    return Err(ReviewError::TooMuch {
                        what: "bytes in one row's edits",
                        limit: MAX_BODY_BYTES,
                    });
                }
                change.tell(&message)?;
                offered.extend(unit);
            }
            if offered.is_empty() {
                Err(ReviewError::NothingWaiting)
            } else {
                Ok((offered, documents))
            }
        })?;
        let (is_delivered, mut warnings) = match self.sync(cancel) {
            Ok(synced) => (true, synced.warnings),
            Err(error) => (false, vec![format!("{}.", Problem::from(error).message)]),
        };
        let colleagues = self.review.read_ledger(|ledger| ledger.colleagues())?;
        warnings.extend(
            to.filter(|name| !colleagues.iter().any(|known| is_same_name(known, name))).map(
                |name| {
                    format!(
                        "Nobody named {name} has joined the team yet. The edits wait until they do."
                    )
                },
            ),
        );
        Ok(Offered {
            edits: self.review.edits().with_ids(&offered)?,
            documents,
            is_delivered,
            warnings,
        })
    }
}

/// Each row that `which` touches, with the edits of it that were chosen.
fn chosen(ledger: &Reader, which: &Selection) -> Result<Vec<(Row, Vec<EditId>)>> {
    let waiting = [State::Proposed, State::Approved];
    let (rows, named) = match which {
        Selection::All => (ledger.rows(Scope::Open)?, None),
        Selection::Group(name) => (rows_of_group(ledger, name, &waiting)?, None),
        Selection::Edits(seen) => {
            for seen in seen {
                let row = ledger.row_with(seen.id)?;
                let edit = &row[seen.id];
                seen.require_seen(ledger, edit)?;
                if !row.can_offer(edit) {
                    return Err(refusal(&row, edit));
                }
            }
            let ids = Vec::from_iter(seen.iter().map(|seen| seen.id));
            (ledger.rows(Scope::WithEdits(&ids))?, Some(ids))
        }
    };
    let with_ids = |row: Row| {
        let is_chosen = |edit: &&Edit| match &named {
            Some(ids) => ids.contains(&edit.id),
            None => waiting.contains(&edit.state) && row.can_offer(edit),
        };
        let ids = Vec::from_iter(row.edits.iter().filter(is_chosen).map(|edit| edit.id));
        (!ids.is_empty()).then_some((row, ids))
    };
    Ok(rows.into_iter().filter_map(with_ids).collect())
}

fn refusal(row: &Row, edit: &Edit) -> ReviewError {
    let is_open = edit.state.is_open();
    let (why, advice) = match edit {
        _ if is_open && edit.has_left() => {
            ("has been sent to the database already".into(), "Sync to see whether it has arrived")
        }
        _ if is_open && edit.is_away() => (
            "is already on offer, or with a colleague".into(),
            "Wait for their decision, or take it back first",
        ),
        _ if is_open && row.waits_for_a_colleague(edit) => (
            "waits for an earlier edit to the same cell, which a colleague has".into(),
            "Wait until they have decided it",
        ),
        _ if is_open && row.overruled_by(edit).is_some() => (
            "is for a cell in which a person has entered another value".into(),
            "Choose between the two first",
        ),
        _ => (
            format!("is {}, and cannot be approved as it stands", edit.state),
            "Only an edit that could be approved can be sent",
        ),
    };
    ReviewError::NotSendable { id: edit.id, why, advice }
}
