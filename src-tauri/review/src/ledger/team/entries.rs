//! The entries that this home has received, and those that it has yet to see in the record.

use alpha_record::{Entry, EntryId, HomeId, Position, Reading};
use rusqlite::{OptionalExtension, params};
use serde::Serialize;

use super::Membership;
use crate::Result;
use crate::ledger::{Change, Reader};
use crate::team::{Message, Offer};

/// Raised whenever a release reads entries differently, or learns a new kind.
const FOLD_VERSION: i64 = 1;
/// An entry that the record lacks comes after every one that it has.
const LOST: i64 = 1 << 60;
const UNSENT: i64 = 1 << 61;
/// The place of an entry that is neither sent nor folded. Only its ID still matters.
pub(super) const CALLED_OFF: i64 = -1;
const MOST_BYTES_AT_ONCE: usize = 8 << 20;

#[derive(Debug, Clone, Serialize, specta::Type)]
pub(crate) struct SkippedEntry {
    /// In the record.
    pub place: Option<i64>,
    pub fault: String,
}

/// An entry with the ledger's number for it, and where its events go in the history.
pub(super) struct Stored {
    pub entry: Entry,
    pub number: i64,
    pub position: i64,
}

impl Reader<'_> {
    /// The next entries to send: those that the record has lost, in their former order, and then
    /// the new ones.
    pub(crate) fn unsent(&self) -> Result<Vec<Entry>> {
        let (mut entries, mut bytes) = (Vec::new(), 0);
        self.each_entry("place IS NULL", |Stored { entry, .. }| {
            bytes += entry.body.len();
            entries.push(entry);
            Ok(bytes < MOST_BYTES_AT_ONCE)
        })?;
        Ok(entries)
    }

    pub(crate) fn count_unsent(&self) -> Result<u32> {
        let mut count =
            self.0.prepare_cached("SELECT count(*) FROM team_entries WHERE place IS NULL")?;
        Ok(count.query_one([], |row| row.get(0))?)
    }

    /// The offers that have not been read back.
    pub(crate) fn unsent_offers(&self) -> Result<Vec<(EntryId, Offer)>> {
        let mut offers = Vec::new();
        self.each_entry(
            "place IS NULL AND former_place IS NULL AND kind = 'offer'",
            |Stored { entry, .. }| {
                if let Ok(Message::Offer(offer)) = Message::of(&entry) {
                    offers.push((entry.id, offer));
                }
                Ok(true)
            },
        )?;
        Ok(offers)
    }

    pub(crate) fn has_entry(&self, id: &EntryId) -> Result<bool> {
        Ok(self.0.prepare_cached("SELECT 1 FROM team_entries WHERE id = ?")?.exists([id])?)
    }

    /// Like [`Self::has_entry`], but false for an entry of which only the ID has been kept.
    pub(crate) fn has_current_entry(&self, id: &EntryId) -> Result<bool> {
        let select = "SELECT 1 FROM team_entries WHERE id = ? AND coalesce(place, 0) >= 0";
        Ok(self.0.prepare_cached(select)?.exists([id])?)
    }

    pub(crate) fn message(&self, id: &EntryId) -> Result<Option<(HomeId, Message)>> {
        let mut select =
            self.0.prepare_cached("SELECT id, home, kind, body FROM team_entries WHERE id = ?")?;
        let entry = select.query_one([id], entry_from).optional()?;
        Ok(entry.and_then(|entry| Some((entry.home.clone(), Message::of(&entry).ok()?))))
    }

    /// The newest first.
    pub(crate) fn skipped_entries(&self, limit: u32) -> Result<Vec<SkippedEntry>> {
        let mut select = self.0.prepare_cached(
            "SELECT place, fault FROM team_entries WHERE fault IS NOT NULL ORDER BY place DESC LIMIT ?",
        )?;
        let skipped = select.query_map([limit], |row| {
            Ok(SkippedEntry { place: row.get(0)?, fault: row.get(1)? })
        })?;
        Ok(skipped.collect::<Result<_, _>>()?)
    }

    /// In order, for as long as `take` says so.
    fn each_entry(
        &self,
        condition: &str,
        mut take: impl FnMut(Stored) -> Result<bool>,
    ) -> Result<()> {
        // Sorting the numbers alone keeps the bodies out of memory.
        let mut order = self.0.prepare_cached(&format!(
            "SELECT number, coalesce(place, {LOST} + former_place, {UNSENT} + number)
             FROM team_entries WHERE {condition} ORDER BY 2"
        ))?;
        let order: Vec<(i64, i64)> =
            order.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;
        let mut select = self
            .0
            .prepare_cached("SELECT id, home, kind, body FROM team_entries WHERE number = ?")?;
        for (number, position) in order {
            if !take(Stored { entry: select.query_one([number], entry_from)?, number, position })? {
                break;
            }
        }
        Ok(())
    }
}

impl Change<'_> {
    /// Puts an entry into the outbox, after all that has happened to edits so far.
    pub(crate) fn tell(&mut self, message: &Message) -> Result<EntryId> {
        self.report_events()?;
        self.enqueue(message)
    }

    pub(super) fn enqueue(&self, message: &Message) -> Result<EntryId> {
        let (id, (kind, body)) = (EntryId::random(), message.kind_and_body());
        let mut insert = self.0.prepare_cached(
            "INSERT INTO team_entries (id, home, kind, body) SELECT ?, home, ?, ? FROM membership
             RETURNING number, home",
        )?;
        let (number, home) = insert.query_one(params![id, kind, body], |row| row.try_into())?;
        let entry = Entry { id: id.clone(), home, kind, body };
        self.anticipate(&Stored { entry, number, position: UNSENT + number }, message)?;
        self.note_team_change()?;
        Ok(id)
    }

    /// It is not sent again, but its ID is kept, since it may have reached the record all the same.
    pub(crate) fn call_off(&self, id: &EntryId) -> Result<()> {
        let update = "UPDATE team_entries SET place = ? WHERE id = ? AND place IS NULL AND former_place IS NULL";
        self.0.execute(update, params![CALLED_OFF, id])?;
        self.note_team_change()
    }

    /// Stores and folds what was read from `record`. Returns how many entries are new to this home.
    pub(crate) fn receive(
        &self,
        record: &str,
        reading: &Reading,
        member: &Membership,
    ) -> Result<u32> {
        if reading.is_from_the_start {
            self.mark_all_lost()?;
        }
        let has_lost = self
            .0
            .prepare_cached(
                "SELECT 1 FROM team_entries WHERE place IS NULL AND former_place IS NOT NULL",
            )?
            .exists([])?;
        // What the record has lost still counts meanwhile, but after whatever it has gained.
        let folds_again = has_lost && (reading.is_from_the_start || !reading.entries.is_empty())
            || member.fold_version != FOLD_VERSION;
        let mut upsert = self.0.prepare_cached(
            "INSERT INTO team_entries (id, home, kind, body, place) VALUES (?1, ?2, ?3, ?4, ?5)
             ON CONFLICT (id) DO UPDATE SET home = ?2, kind = ?3, body = ?4, place = ?5, former_place = NULL
             RETURNING number",
        )?;
        let mut new = 0;
        for (Position { place, .. }, entry) in &reading.entries {
            new += u32::from(!self.has_entry(&entry.id)?);
            let Entry { id, home, kind, body } = entry;
            let position = place.rem_euclid(LOST);
            let number =
                upsert.query_one(params![id, home, kind, body, position], |row| row.get(0))?;
            if !folds_again {
                self.fold_or_skip(&Stored { entry: entry.clone(), number, position })?;
            }
        }
        if folds_again {
            self.forget_fold()?;
            self.each_entry("place >= 0 OR former_place IS NOT NULL", |stored| {
                self.fold_or_skip(&stored).map(|()| true)
            })?;
        }
        if folds_again || !reading.entries.is_empty() {
            self.each_entry("place IS NULL AND former_place IS NULL", |stored| {
                Message::of(&stored.entry)
                    .map_or(Ok(()), |message| self.anticipate(&stored, &message))
                    .map(|()| true)
            })?;
            self.note_team_change()?;
        }
        let kept = member.position.filter(|_| !reading.is_from_the_start);
        let end = reading.entries.last().map(|&(end, _)| end).or(kept);
        self.0.execute(
            "UPDATE membership SET record = ?, place = ?, stamp = ?, fold_version = ?",
            params![record, end.map(|end| end.place), end.map(|end| end.stamp), FOLD_VERSION],
        )?;
        Ok(new)
    }

    /// Treats every entry and document as missing from the record, until it is found there again.
    fn mark_all_lost(&self) -> Result<()> {
        Ok(self.0.execute_batch(
            "UPDATE team_entries SET former_place = former_place + (SELECT coalesce(max(place), 0) + 1 FROM team_entries)
             WHERE place IS NULL AND former_place IS NOT NULL;
             UPDATE team_entries SET former_place = place, place = NULL WHERE place >= 0;
             UPDATE team_uploads SET is_sent = 0",
        )?)
    }

    fn fold_or_skip(&self, stored: &Stored) -> Result<()> {
        let message = Message::of(&stored.entry);
        let mut note = self.0.prepare_cached(
            "UPDATE team_entries SET fault = ?1 WHERE number = ?2 AND fault IS NOT ?1",
        )?;
        note.execute(params![message.as_ref().err(), stored.number])?;
        message.map_or(Ok(()), |message| self.fold(stored, &message))
    }
}

fn entry_from(row: &rusqlite::Row) -> rusqlite::Result<Entry> {
    Ok(Entry { id: row.get(0)?, home: row.get(1)?, kind: row.get(2)?, body: row.get(3)? })
}
