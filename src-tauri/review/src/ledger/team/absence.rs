//! What a home keeps when it leaves its team, so that it can go on from there if it joins again.
//!
//! It must not tell that team its past a second time, since an old decision would then come after
//! whatever has overturned it.

use alpha_record::Reading;
use rusqlite::{OptionalExtension, params};

use super::entries::CALLED_OFF;
use crate::Result;
use crate::ledger::Change;

/// The place of the last entry that a home delivered before it left. Its body is the number of the
/// last action that the team need not be told of.
const BOOKMARK: i64 = -2;
/// The place of an entry that was still in the outbox then.
const SET_ASIDE: i64 = -3;

impl Change<'_> {
    /// Of most entries only the ID is kept. They give a home that joins again its old ID, and show
    /// whether a copy of this ledger has written under that ID in the meantime.
    pub(super) fn put_entries_away(&self) -> Result<()> {
        self.run("DELETE FROM team_entries WHERE home != (SELECT home FROM membership)", [])?;
        // A record that has lost some of this home's entries needs to be told everything.
        let bookmarks = self.0.execute(
            "UPDATE team_entries SET place = ?, body = CAST(? AS TEXT), fault = NULL
             WHERE number = (SELECT max(number) FROM team_entries WHERE place >= 0)
                 AND NOT EXISTS (SELECT 1 FROM team_entries WHERE former_place IS NOT NULL)",
            [BOOKMARK, self.last_action()?],
        )?;
        if bookmarks > 0 {
            self.run("UPDATE team_entries SET place = ? WHERE place IS NULL", [SET_ASIDE])?;
        }
        self.run(
            "UPDATE team_entries SET place = ?1, former_place = NULL, fault = NULL, body = ''
             WHERE place IS NULL OR place >= ?1",
            [CALLED_OFF],
        )
    }

    /// If a member's first reading is of a record that it once left, the outbox becomes what was
    /// waiting then and what has happened since, in place of the whole history.
    pub(crate) fn resume_if_returning(&mut self, reading: &Reading) -> Result<()> {
        let Some((bookmark, told_action)) = self.bookmark_in(reading)? else { return Ok(()) };
        self.run(
            "DELETE FROM team_entries WHERE place IS NULL AND kind IN ('edits', 'override')",
            [],
        )?;
        // What follows a later bookmark was meant for another team.
        self.run(
            "UPDATE team_entries AS e SET place = NULL WHERE place = ?1 AND number > ?2 AND NOT EXISTS
                 (SELECT 1 FROM team_entries WHERE place = ?3 AND number > ?2 AND number < e.number)",
            [SET_ASIDE, bookmark, BOOKMARK],
        )?;
        self.run("UPDATE membership SET told_action = ?, fold_version = 0", [told_action])?;
        self.report_events()?;
        self.lift_outdated_rejections()
    }

    /// The latest bookmark's number, and its action.
    fn bookmark_in(&self, reading: &Reading) -> Result<Option<(i64, i64)>> {
        if self.membership()?.is_none_or(|member| member.record.is_some()) {
            return Ok(None);
        }
        let mut select = self.0.prepare_cached(
            "SELECT number, CAST(body AS INTEGER) FROM team_entries WHERE id = ? AND place = ?",
        )?;
        let mut latest = None;
        for (_, entry) in &reading.entries {
            let found = select.query_one(params![entry.id, BOOKMARK], |row| row.try_into());
            latest = latest.max(found.optional()?);
        }
        Ok(latest)
    }
}
