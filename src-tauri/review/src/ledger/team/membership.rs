//! This home's place in its team.

use alpha_base::Problem;
use alpha_base::sqlite::AsJson;
use alpha_record::{HomeId, Position};
use jiff::Timestamp;
use rusqlite::{OptionalExtension, params};

use crate::Result;
use crate::ledger::{Change, Reader};

pub(crate) struct Membership {
    pub home: HomeId,
    pub location: String,
    pub person: Option<String>,
    /// The record that was last read, and its last entry.
    pub record: Option<String>,
    pub position: Option<Position>,
    pub reached_at: Option<Timestamp>,
    /// Why it could not be reached since.
    pub failure: Option<Problem>,
    pub landing_at: Option<Timestamp>,
    pub version: i64,
    pub(super) fold_version: i64,
    pub(super) told_action: i64,
}

impl Reader<'_> {
    pub(crate) fn membership(&self) -> Result<Option<Membership>> {
        let mut select = self.0.prepare_cached(
            "SELECT home, location, person, record, place, stamp, reached_at, failure, version,
                    fold_version, told_action, landing_at FROM membership",
        )?;
        let membership = select.query_one([], |row| {
            let position = row.get::<_, Option<_>>(4)?.zip(row.get::<_, Option<_>>(5)?);
            Ok(Membership {
                home: row.get(0)?,
                location: row.get(1)?,
                person: row.get(2)?,
                record: row.get(3)?,
                position: position.map(|(place, stamp)| Position { place, stamp }),
                reached_at: row.get(6)?,
                failure: row.get::<_, Option<AsJson<_>>>(7)?.map(|json| json.0),
                version: row.get(8)?,
                fold_version: row.get(9)?,
                told_action: row.get(10)?,
                landing_at: row.get(11)?,
            })
        });
        Ok(membership.optional()?)
    }
}

impl Change<'_> {
    /// The team is then told the whole history of this ledger. A home that has been in a team
    /// before takes its old ID again, so that it does not mistake its own past for a colleague's.
    pub(crate) fn enrol(&self, location: &str) -> Result<()> {
        self.run(
            "INSERT INTO membership (home, location)
             VALUES (coalesce((SELECT home FROM team_entries LIMIT 1), ?), ?)",
            params![HomeId::random(), location],
        )
    }

    /// For a ledger that is a copy: whatever its old ID holds is now a colleague's.
    pub(crate) fn take_new_home_id(&self, location: &str) -> Result<()> {
        self.0.execute(
            "UPDATE membership SET home = ?, location = ?, person = NULL, fold_version = 0, version = version + 1",
            params![HomeId::random(), location],
        )?;
        // Under the old ID, its outbox could undo the original's decisions and make it a copy too.
        Ok(self.0.execute_batch(
            "UPDATE team_entries SET home = (SELECT home FROM membership) WHERE place IS NULL AND former_place IS NULL;
             UPDATE team_edits SET is_settled = 0 WHERE head IS NOT NULL",
        )?)
    }

    pub(crate) fn set_person(&self, name: &str) -> Result<()> {
        self.0.execute("UPDATE membership SET person = ?", [name])?;
        Ok(())
    }

    pub(crate) fn note_contact(&self, failure: Option<&Problem>) -> Result<()> {
        self.0.execute(
            "UPDATE membership SET failure = ?1, reached_at = iif(?1 IS NULL, ?2, reached_at)",
            params![failure.map(AsJson), Timestamp::now()],
        )?;
        Ok(())
    }

    pub(crate) fn forget_team(&self) -> Result<()> {
        self.forget_fold()?;
        self.put_entries_away()?;
        Ok(self.0.execute_batch(
            "DELETE FROM membership; DELETE FROM team_uploads;
             DELETE FROM team_downloads; DELETE FROM team_batch_edits;
             DELETE FROM batches WHERE source IS NOT NULL",
        )?)
    }

    pub(super) fn note_team_change(&self) -> Result<()> {
        self.0.prepare_cached("UPDATE membership SET version = version + 1")?.execute([])?;
        Ok(())
    }
}
