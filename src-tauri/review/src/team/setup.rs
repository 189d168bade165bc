//! Creating, finding and leaving a team, and what it sets for everyone.

use std::path::PathBuf;

use alpha_base::files;
use alpha_record::{Entry, Record, RecordError};
use alpha_replica::{Cancel, SyncError};
use serde::Serialize;

use super::{Message, Rules, Team, TeamError, TeamSynced};
use crate::edit::{Custody, Row};
use crate::ledger::{Action, ActionName, Change, Scope};
use crate::profile::Profile;
use crate::{Person, ProfileVersion, Result, ReviewError};

/// The tables that a colleague has shared, which differ from this home's.
#[derive(Debug, Serialize, specta::Type)]
pub struct ProfileOffer {
    pub by: Option<String>,
    pub version: ProfileVersion,
    pub tables: Vec<ProfileTable>,
    /// The tables of this home's own file, which it would take the place of.
    pub replaces: Vec<String>,
    /// Why it cannot be used.
    pub fault: Option<String>,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct ProfileTable {
    pub name: String,
    pub columns: Vec<String>,
    pub new_rows: bool,
}

impl Team<'_> {
    /// The one that the settings name, or else the place beside the origin.
    pub fn address(self) -> Result<String> {
        let settings = &self.review.settings;
        let beside = || settings.sync.origin.as_deref().map(Record::address_beside);
        Ok(settings.team_record.clone().or_else(beside).ok_or(SyncError::NoOrigin)?)
    }

    pub fn is_at(self, address: &str, cancel: &Cancel) -> Result<bool> {
        Ok(self.record_at(address).exists(cancel)?)
    }

    /// Creates the record that the settings name, with this home's own tables if it has any.
    pub fn create(self, by: &Person, rules: Rules, cancel: &Cancel) -> Result<TeamSynced> {
        let (record, turn) = (self.record()?, self.take_turn(cancel)?);
        let has_rules =
            |(_, entry): &(_, Entry)| matches!(Message::of(entry), Ok(Message::Rules(_)));
        match record.read(None, cancel) {
            Err(RecordError::Missing(_)) => record.create(cancel)?,
            // The rules are written last, so a record without them was never finished.
            Ok(reading) if !reading.entries.iter().any(has_rules) => {}
            Ok(_) => return Err(TeamError::Exists(record.address().into()).into()),
            Err(error) => return Err(error.into()),
        }
        drop(turn);
        let TeamSynced { sent, .. } = self.sync(cancel)?;
        // Making a lost record again must not undo what its team had set.
        if !self.own_profile()?.trim().is_empty() && self.shared_profile()?.is_none() {
            self.share_profile(by)?;
        }
        let former = self.review.read_ledger(|ledger| ledger.team_rules())?;
        let rules = Rules { second_approver: rules.second_approver || former.second_approver };
        let last = self.set_rules(by, rules, cancel)?;
        Ok(TeamSynced { sent: sent + last.sent, ..last })
    }

    pub fn join(self, by: &Person, cancel: &Cancel) -> Result<TeamSynced> {
        let (record, turn) = (self.record()?, self.take_turn(cancel)?);
        record.read(None, cancel)?;
        drop(turn);
        self.write_as(by, ActionName::Join, |_, _| Ok(()))?;
        self.sync(cancel)
    }

    /// Tries once more to send the waiting entries, and then forgets the team. Returns warnings.
    pub fn leave(self, by: &Person, cancel: &Cancel) -> Result<Vec<String>> {
        let (warnings, _turn) = (self.try_sync(cancel), self.take_turn(cancel)?);
        self.review
            .with_ledger(|ledger| ledger.write(Action::by(by, ActionName::Discard), forget))?;
        Ok(warnings)
    }

    /// The ledger was in a team that the settings no longer name, and has not left it.
    pub fn has_former_team(self) -> Result<bool> {
        Ok(!self.is_on() && self.review.read_ledger(|ledger| ledger.membership())?.is_some())
    }

    /// Tells colleagues the name to send edits to, if that has changed.
    pub fn introduce(self, by: &Person) -> Result<()> {
        self.write_as(by, ActionName::Join, |_, _| Ok(()))
    }

    /// Deletes the copy that is kept of a record on another computer, and the locks. Returns the
    /// copy's path if there was one.
    pub fn delete_local_copy(self, cancel: &Cancel) -> Result<Option<PathBuf>> {
        let [copy, lock] =
            [".team-copy.db", ".team.lock"].map(|end| self.review.replica.beside(end));
        let had_copy = copy.exists();
        if !had_copy && !lock.exists() {
            return Ok(None);
        }
        let turn = self.take_turn(cancel)?;
        let name = copy.file_name().unwrap_or_default().as_encoded_bytes();
        let neighbours = copy.parent().and_then(|folder| folder.read_dir().ok());
        for file in neighbours.into_iter().flatten().flatten() {
            // A sync keeps its hashes, its log and its locks under the copy's name.
            if file.file_name().as_encoded_bytes().starts_with(name) {
                files::remove(&file.path())?;
            }
        }
        drop(turn);
        files::remove(&lock)?;
        Ok(had_copy.then_some(copy))
    }

    /// They apply once they have been read back.
    pub fn set_rules(self, by: &Person, rules: Rules, cancel: &Cancel) -> Result<TeamSynced> {
        self.write_as(by, ActionName::Join, |change, _| change.tell(&Message::Rules(rules)))?;
        self.sync(cancel)
    }

    /// Says that this person is reviewing a group of rows, or no longer is.
    pub fn announce_review(self, by: &Person, group: &str, is_done: bool) -> Result<()> {
        let message = Message::Reviewing { group: group.into(), is_done };
        self.write_as(by, ActionName::Join, |change, _| change.tell(&message).map(drop))
    }

    pub fn share_profile(self, by: &Person) -> Result<()> {
        self.review.profile.get()?;
        let text = self.own_profile()?;
        self.write_as(by, ActionName::Join, |change, _| {
            change.tell(&Message::Profile { text }).map(drop)
        })
    }

    pub fn profile_offer(self) -> Result<Option<ProfileOffer>> {
        let Some((by, text)) = self.shared_profile()? else { return Ok(None) };
        let own = self.own_profile()?;
        if own == text {
            return Ok(None);
        }
        let parsed = Profile::parse(&text);
        let tables = parsed.iter().flat_map(Profile::tables).map(|table| ProfileTable {
            name: table.name.clone(),
            columns: table.columns.iter().map(|column| column.name.clone()).collect(),
            new_rows: table.new_rows,
        });
        let own = Profile::parse(&own).unwrap_or_default();
        Ok(Some(ProfileOffer {
            by,
            version: ProfileVersion::of(&text),
            tables: tables.collect(),
            replaces: own.tables().iter().map(|table| table.name.clone()).collect(),
            fault: parsed.err().map(|mistake| mistake.fault),
        }))
    }

    /// This home's own file is kept beside it, as `tables.toml.before`.
    pub fn accept_profile(self, seen: &ProfileVersion) -> Result<()> {
        let shared = self.shared_profile()?.filter(|(_, text)| ProfileVersion::of(text) == *seen);
        let ((_, text), file) =
            (shared.ok_or(ReviewError::ProfileChanged)?, &self.review.settings.profile);
        Profile::parse(&text).map_err(|mistake| ReviewError::BadChoices(mistake.fault))?;
        if let Some(own) = files::read_text(file)? {
            files::write_atomically(&files::with_suffix(file, ".before"), own)?;
        }
        Ok(files::write_atomically(file, text)?)
    }

    /// With the name of the person who shared it.
    pub(super) fn shared_profile(self) -> Result<Option<(Option<String>, String)>> {
        self.review.read_ledger(|ledger| {
            let shared = ledger.team_profile()?.filter(|_| self.is_on());
            shared.map(|(home, text)| Ok((ledger.member_name(&home)?, text))).transpose()
        })
    }

    pub(super) fn own_profile(self) -> Result<String> {
        Ok(files::read_text(&self.review.settings.profile)?.unwrap_or_default())
    }
}

pub(super) fn forget(change: &mut Change) -> Result<()> {
    for mut row in change.rows(Scope::NotIn(Custody::Own))? {
        change.update(&mut row, Row::leave_team)?;
    }
    change.forget_team()
}
