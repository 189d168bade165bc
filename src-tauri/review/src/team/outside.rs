//! Changes at the origin that no home's edit explains, in cells that have a history.
//!
//! They are worked out when a history is shown. One that was stored would stay wrong once the
//! entries of a colleague who was offline had arrived.

use std::collections::HashMap;

use alpha_replica::read::Value;
use jiff::Timestamp;

use super::{CellValue, Team};
use crate::ledger::Reader;
use crate::{Event, Kind, Result, RowRef, State, Via};

impl Team<'_> {
    /// `events` are the newest first, and all that their cells have.
    pub(crate) fn with_outside_changes(self, events: Vec<Event>) -> Result<Vec<Event>> {
        let (mut all, mut landed) = (Vec::new(), HashMap::<_, Event>::new());
        for event in events.into_iter().rev() {
            let cell =
                (event.table.to_lowercase(), event.key.to_string(), event.column.to_lowercase());
            let is_repeat = landed.get(&cell).is_some_and(|last| last.after.same_as(&event.after));
            if event.state == State::Landed && !is_repeat {
                let last = landed.remove(&cell).filter(|last| !last.after.same_as(&event.before));
                all.extend(
                    last.filter(|_| event.kind != Kind::Append)
                        .map(|last| outside(last, event.before.clone(), event.at)),
                );
                // Anyone may add to notes.
                landed.extend((event.kind != Kind::Append).then(|| (cell, event.clone())));
            }
            all.push(event);
        }
        let Some(synced_at) = self.review.replica.synced_at() else {
            return Ok(all.into_iter().rev().collect());
        };
        let mut landed = Vec::from_iter(landed);
        landed.sort_by(|a, b| a.0.cmp(&b.0));
        for (_, last) in landed {
            let Ok(row) = self.review.documents().of(&RowRef::new(&last.table, last.key.clone()))
            else {
                continue;
            };
            let now = row.record.get(&last.column);
            let is_changed = row.record.has(&last.column) && !now.same_as(&last.after);
            if is_changed
                && !self.review.read_ledger(|ledger| is_explained(ledger, &last, now, synced_at))?
            {
                all.push(outside(last, now.clone(), synced_at));
            }
        }
        Ok(all.into_iter().rev().collect())
    }
}

/// Whether the value `now` is explained by an approved edit, or by the replica being older than the
/// latest publish.
fn is_explained(ledger: &Reader, last: &Event, now: &Value, synced_at: Timestamp) -> Result<bool> {
    let Some(known) = last.uid.map(|uid| ledger.team_edit(uid)).transpose()?.flatten() else {
        return Ok(false);
    };
    for edit in ledger.team_edits_in(&CellValue::of(&known.row, &known.cell))? {
        let explains = match edit.state {
            State::Approved => edit.cell.after.same_as(now),
            State::Landed if edit.seen_at > synced_at && edit.cell.before.same_as(now) => {
                // An edit that this home holds has landed only because the replica showed it.
                edit.local
                    .map_or(Ok(true), |id| ledger.row_with(id).map(|row| row[id].is_away()))?
            }
            _ => false,
        };
        if explains {
            return Ok(true);
        }
    }
    Ok(false)
}

/// `at` is when it was noticed, since nothing says when it was made.
fn outside(last: Event, after: Value, at: Timestamp) -> Event {
    Event {
        at,
        edit: None,
        uid: None,
        state: State::Conflict,
        what: "Changed outside Alpha Desk".into(),
        by: "someone outside Alpha Desk".into(),
        person: None,
        via: Via::Sync,
        reason: None,
        kind: Kind::Set,
        before: last.after,
        after,
        sources: Vec::new(),
        document: None,
        ..last
    }
}
