//! Folding the record's entries, in order, into the tables that say who holds each edit.
//!
//! Who holds an edit follows from the record's order alone, so every home that has read as far
//! agrees on it. Nothing here may depend on a clock, on this home, or on its outbox.

use alpha_base::sqlite::AsJson;
use alpha_record::{Entry, HomeId};
use jiff::Timestamp;
use rusqlite::{Params, params};

use super::entries::Stored;
use super::events::Happening;
use crate::ledger::Change;
use crate::team::{CellValue, Claim, Message, Offer, Report, Reported, TeamCell, TeamRow};
use crate::{Decision, EditUid, Result, State, Via};

impl Change<'_> {
    pub(super) fn fold(&self, stored: &Stored, message: &Message) -> Result<()> {
        let Entry { id, home, kind, .. } = &stored.entry;
        self.anticipate(stored, message)?;
        match message {
            Message::Edits(report) => report.edits.iter().try_for_each(|one| self.fold_report(home, report, one)),
            Message::Offer(offer) => self.fold_offer(stored, offer),
            Message::Claim(claim) => self.fold_claim(stored, claim),
            Message::Outcome { edit, state } => self.run(
                "UPDATE team_edits SET state = ?, sending = NULL, is_settled = 0
                 WHERE uid = ? AND holder = ? AND NOT is_offered",
                params![state, edit, home],
            ),
            Message::Sending { edits } => edits.iter().try_for_each(|(uid, place)| {
                self.run(
                    "UPDATE team_edits SET sending = ?1, head = coalesce(head, ?1), holder = ?2, is_settled = 0
                     WHERE uid = ?3 AND state != 'landed' AND (head IS NULL OR holder = ?2 AND NOT is_offered)",
                    params![id, home, uid],
                )?;
                let keep = "UPDATE team_edits SET document = coalesce(?, document) WHERE uid = ? AND holder = ?";
                self.run(keep, params![place.as_ref().map(AsJson), uid, home])
            }),
            Message::Rules(_) | Message::Profile { .. } => {
                self.run("INSERT OR REPLACE INTO team_settings VALUES (?, ?)", params![kind, id])
            }
            Message::Member { .. } | Message::Reviewing { .. } | Message::Override { .. } => Ok(()),
        }
    }

    /// The part of an entry that no other entry can defeat. It counts from the moment that it is
    /// in the outbox, and again when it is read back.
    pub(super) fn anticipate(&self, stored: &Stored, message: &Message) -> Result<()> {
        let home = &stored.entry.home;
        match message {
            Message::Member { name } => {
                self.run("INSERT OR REPLACE INTO team_members VALUES (?, ?)", params![home, name])
            }
            Message::Reviewing { group, is_done: false } => {
                self.run("INSERT OR IGNORE INTO team_reviews VALUES (?, ?)", params![group, home])
            }
            Message::Reviewing { group, is_done: true } => self.run(
                "DELETE FROM team_reviews WHERE group_name = ? AND home = ?",
                params![group, home],
            ),
            Message::Override { rejected } => {
                rejected.iter().try_for_each(|&uid| self.lift_rejection(uid, None))
            }
            Message::Edits(Report { act, row, edits }) => {
                if matches!(act.via, Via::App | Via::Cli) {
                    self.run(
                        "INSERT OR IGNORE INTO team_members VALUES (?, ?)",
                        params![home, act.by],
                    )?;
                }
                for Reported { cell, state, what, batch } in edits {
                    // A sender's sync may find the value before it hears of the holder's publish.
                    let is_echo = *state == State::Landed
                        && self.team_edit(cell.uid)?.is_some_and(|known| {
                            known.state == State::Landed && known.holder != *home
                        });
                    if !is_echo {
                        self.add_event(stored, Happening { act, row, cell, state: *state, what })?;
                    }
                    batch.map_or(Ok(()), |batch| {
                        self.add_to_colleagues_batch(home, batch, act, cell.uid)
                    })?;
                    match state {
                        State::Rejected => self.add_rejection(home, act, row, cell)?,
                        _ => self.lift_rejection(cell.uid, Some(home))?,
                    }
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn forget_fold(&self) -> Result<()> {
        Ok(self.0.execute_batch(
            "DELETE FROM team_members; DELETE FROM team_settings; DELETE FROM team_reviews;
             DELETE FROM team_edits; DELETE FROM team_rejections; DELETE FROM team_events",
        )?)
    }

    /// A home that has lost an edit can still say that it has landed, and nothing else.
    fn fold_report(&self, home: &HomeId, report: &Report, edit: &Reported) -> Result<()> {
        let (Report { act, row, .. }, Reported { cell, state, .. }) = (report, edit);
        if *state == State::Landed {
            self.run(
                "UPDATE membership SET landing_at = ? WHERE home != ?",
                params![Timestamp::now(), home],
            )?;
        }
        let is_holder = self.team_edit(cell.uid)?.is_none_or(|known| match known.head {
            Some(_) => known.holder == *home && !known.is_offered,
            None => known.holder == *home || known.state != State::Landed,
        });
        if is_holder {
            self.put_team_edit(home, row, cell, *state)?;
            let is_judged = act.via == Via::Sync || !state.is_open();
            let decision =
                matches!(state, State::Approved | State::Rejected).then_some(AsJson(act));
            self.run(
                "UPDATE team_edits SET sending = iif(?1, NULL, sending), decision = iif(?2, decision, ?3) WHERE uid = ?4",
                params![is_judged, *state == State::Landed || edit.batch.is_some(), decision, cell.uid],
            )
        } else if *state == State::Landed {
            self.run(
                "UPDATE team_edits SET state = 'landed', is_offered = 0, sending = NULL, is_settled = 0,
                     row_name = ?, origin_row = ?, seen_at = ? WHERE uid = ?",
                params![row.name(), AsJson(row), Timestamp::now(), cell.uid],
            )
        } else {
            self.run("UPDATE team_edits SET is_settled = 0 WHERE uid = ?", [cell.uid])
        }
    }

    fn fold_offer(&self, stored: &Stored, Offer { act, to, row, edits, .. }: &Offer) -> Result<()> {
        let Entry { id, home, .. } = &stored.entry;
        let cells = Vec::from_iter(edits.iter().filter_map(TeamCell::offered));
        let mut holds_all = true;
        for cell in &cells {
            holds_all &= self.team_edit(cell.uid)?.is_none_or(|known| {
                let is_free = known.head.is_none() || known.holder == *home && !known.is_offered;
                is_free && known.state != State::Landed
            });
            self.run("UPDATE team_edits SET is_settled = 0 WHERE uid = ?", [cell.uid])?;
        }
        let what = to.as_ref().map_or("Sent for approval".into(), |name| format!("Sent to {name}"));
        for cell in cells.iter().filter(|_| holds_all) {
            self.put_team_edit(home, row, cell, State::Proposed)?;
            self.run(
                "UPDATE team_edits SET is_offered = 1, head = ?1, offer = ?1, decision = NULL WHERE uid = ?2",
                params![id, cell.uid],
            )?;
            self.add_event(
                stored,
                Happening { act, row, cell, state: State::Proposed, what: &what },
            )?;
        }
        Ok(())
    }

    fn fold_claim(
        &self,
        stored: &Stored,
        Claim { act, replaces, even_if_sent }: &Claim,
    ) -> Result<()> {
        let (Entry { id, home, .. }, unit) = (&stored.entry, self.team_edits_under(replaces)?);
        if !even_if_sent && unit.iter().any(|edit| edit.sending.is_some()) {
            return Ok(());
        }
        for edit in unit.iter().filter(|edit| edit.state.is_open()) {
            let what = match (edit.is_offered, edit.holder == *home) {
                (true, true) => "Recalled",
                (true, false) => "Taken",
                (false, _) => "Taken over",
            };
            self.run(
                "UPDATE team_edits SET holder = ?, head = ?, is_offered = 0, sending = NULL, state = 'proposed',
                     decision = NULL, is_settled = 0 WHERE uid = ?",
                params![home, id, edit.cell.uid],
            )?;
            let (row, cell) = (&edit.row, &edit.cell);
            self.add_event(stored, Happening { act, row, cell, state: State::Proposed, what })?;
        }
        Ok(())
    }

    fn put_team_edit(
        &self,
        holder: &HomeId,
        row: &TeamRow,
        cell: &TeamCell,
        state: State,
    ) -> Result<()> {
        let CellValue { table, row_name, column, digest } = CellValue::of(row, cell);
        let (uid, group, now) = (cell.uid, &row.names.group, Timestamp::now());
        self.run(
            "INSERT INTO team_edits
                 (uid, table_name, row_name, column_name, digest, group_name, state, holder, seen_at, origin_row, cell)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)
             ON CONFLICT (uid) DO UPDATE SET
                 table_name = ?2, row_name = ?3, column_name = ?4, digest = ?5, group_name = ?6, state = ?7,
                 holder = ?8, seen_at = ?9, origin_row = ?10, cell = ?11, is_settled = 0",
            params![uid, table, row_name, column, digest, group, state, holder, now, AsJson(row), AsJson(cell)],
        )
    }

    /// It counts even if its home no longer held the edit.
    fn add_rejection(
        &self,
        home: &HomeId,
        act: &Decision,
        row: &TeamRow,
        cell: &TeamCell,
    ) -> Result<()> {
        let CellValue { table, row_name, column, digest } = CellValue::of(row, cell);
        self.run(
            "INSERT OR REPLACE INTO team_rejections VALUES (?, ?, ?, ?, ?, ?, ?)",
            params![cell.uid, table, row_name, column, digest, home, AsJson(act)],
        )
    }

    /// An override lifts any home's, and an undo only that of its own.
    fn lift_rejection(&self, uid: EditUid, of: Option<&HomeId>) -> Result<()> {
        self.run(
            "DELETE FROM team_rejections WHERE uid = ? AND home = coalesce(?, home)",
            params![uid, of],
        )
    }

    pub(super) fn run(&self, sql: &str, values: impl Params) -> Result<()> {
        self.0.prepare_cached(sql)?.execute(values)?;
        Ok(())
    }
}
