//! Exchanging entries with the record.

use std::time::Duration;

use alpha_base::Problem;
use alpha_base::cancel::Limits;
use alpha_base::lock::{Access, FileLock};
use alpha_record::{Reading, Record, RecordError};
use alpha_replica::Cancel;
use serde::Serialize;

use super::{Team, TeamError, introduce, receiving};
use crate::ledger::{Change, Membership};
use crate::{Result, ReviewError};

/// An append adds nothing if the record was restored since it was read.
const MOST_TRIES_IN_VAIN: u32 = 3;
const SKIPPED_NAMED: u32 = 10;

#[derive(Debug, Default, Serialize, specta::Type)]
pub struct TeamSynced {
    pub sent: u32,
    pub received: u32,
    /// What has happened to this home's edits, and what could not be read or fetched.
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Receive,
    Both,
}

impl Team<'_> {
    /// Sends all that waits, and receives what is new. Only a person's front end may call this.
    pub fn sync(self, cancel: &Cancel) -> Result<TeamSynced> {
        self.exchange(Direction::Both, cancel)
    }

    /// For work that goes on without the record, so a failure is one more warning.
    pub fn try_sync(self, cancel: &Cancel) -> Vec<String> {
        self.attempt(Direction::Both, cancel)
    }

    /// The same, but it writes nothing to the record.
    pub fn try_receive(self, cancel: &Cancel) -> Vec<String> {
        self.attempt(Direction::Receive, cancel)
    }

    fn attempt(self, direction: Direction, cancel: &Cancel) -> Vec<String> {
        match self.is_on().then(|| self.exchange(direction, cancel)) {
            None => Vec::new(),
            Some(Ok(synced)) => synced.warnings,
            Some(Err(error)) => vec![format!("{}.", Problem::from(error).message)],
        }
    }

    pub(super) fn take_turn(self, cancel: &Cancel) -> Result<FileLock> {
        let (path, wait) =
            (self.review.replica.beside(".team.lock"), self.review.settings.sync.timeout);
        let acquire = || {
            FileLock::acquire(&path, Access::Exclusive, Duration::ZERO).map_err(ReviewError::from)
        };
        Ok(Limits::new(cancel, Duration::MAX).wait_for(wait, acquire)?.ok_or(TeamError::Busy)?)
    }

    fn exchange(self, direction: Direction, cancel: &Cancel) -> Result<TeamSynced> {
        let (record, _turn) = (self.record()?, self.take_turn(cancel)?);
        let outcome = self.converse(&record, direction, cancel);
        if !cancel.is_cancelled() {
            let failure = outcome.as_ref().err().map(Problem::of);
            // A successful read must not clear an earlier failure to write.
            let is_news = failure.is_some() || direction == Direction::Both;
            let noted = self.write(receiving(), |change, member| {
                match is_news || member.failure.is_none() {
                    true => change.note_contact(failure.as_ref()),
                    false => Ok(()),
                }
            });
            return outcome.and_then(|synced| noted.map(|()| synced));
        }
        outcome
    }

    /// It reads before it writes, since this home may turn out to be a copy, or the record restored.
    fn converse(
        self,
        record: &Record,
        direction: Direction,
        cancel: &Cancel,
    ) -> Result<TeamSynced> {
        let mut synced = TeamSynced::default();
        self.read_new(record, direction, &mut synced, cancel)?;
        if direction == Direction::Receive {
            return Ok(synced);
        }
        // Whoever takes an offer must find its documents.
        synced.warnings.extend(self.upload(record, cancel)?);
        let mut tries_in_vain = 0;
        loop {
            let (member, unsent) =
                self.review.read_ledger(|ledger| Ok((ledger.membership()?, ledger.unsent()?)))?;
            let Some(first) = unsent.first() else { break };
            record.append(member.and_then(|member| member.position), &unsent, cancel)?;
            self.read_new(record, direction, &mut synced, cancel)?;
            match self.review.read_ledger(|ledger| ledger.unsent())?.first() == Some(first) {
                true if tries_in_vain == MOST_TRIES_IN_VAIN => {
                    return Err(TeamError::NotKept.into());
                }
                true => tries_in_vain += 1,
                false => synced.sent += unsent.len() as u32,
            }
        }
        synced.warnings.extend(self.download(record, cancel)?);
        Ok(synced)
    }

    fn read_new(
        self,
        record: &Record,
        direction: Direction,
        synced: &mut TeamSynced,
        cancel: &Cancel,
    ) -> Result<()> {
        let member = self.write(receiving(), |_, member| Ok(member))?;
        let is_known = member.record.as_deref() == Some(record.address());
        let reading = match record.read(member.position.filter(|_| is_known), cancel) {
            // Each home has all that it has received, so a lost record is made again.
            Err(RecordError::Missing(_)) if is_known && direction == Direction::Both => {
                record.create(cancel)?;
                synced
                    .warnings
                    .push("The team record was missing, so it has been made again.".into());
                record.read(None, cancel)?
            }
            reading => reading?,
        };
        self.write(receiving(), |change, member| {
            let mut member = self.recognise(change, member, record, &reading)?;
            let skipped = change.skipped_entries(1)?.pop().and_then(|newest| newest.place);
            synced.received += change.receive(record.address(), &reading, &member)?;
            let newly_skipped = change
                .skipped_entries(SKIPPED_NAMED)?
                .into_iter()
                .filter(|one| one.place > skipped);
            synced.warnings.extend(newly_skipped.map(|one| one.to_string()));
            if let Some(name) =
                self.review.settings.reviewer.as_ref().filter(|_| member.person.is_none())
            {
                introduce(change, &mut member, name)?;
            }
            synced.warnings.extend(self.settle(change, &member)?);
            Ok(())
        })
    }

    /// What was read may show that this is another team's record, or that this ledger is a copy.
    fn recognise(
        self,
        change: &mut Change,
        member: Membership,
        record: &Record,
        reading: &Reading,
    ) -> Result<Membership> {
        let (mut knows_any, mut is_behind_itself) = (false, false);
        for (_, entry) in &reading.entries {
            knows_any = knows_any || change.has_current_entry(&entry.id)?;
            is_behind_itself |= entry.home == member.home && !change.has_entry(&entry.id)?;
        }
        if member.record.is_some_and(|earlier| earlier != record.address()) && !knows_any {
            super::setup::forget(change)?;
            self.enrolled(change)?;
        }
        change.resume_if_returning(reading)?;
        if is_behind_itself {
            self.become_a_copy(change)?;
        }
        self.enrolled(change)
    }
}
