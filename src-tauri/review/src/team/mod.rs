//! Working with colleagues, through the record that they share. `docs/reference/team.md` gives the rules.
//!
//! Nothing is merged. Each home decides the edits that it holds and tells the others, and the
//! order of the record's entries says who holds what.
//!
//! In this module, a home *tells* the team something by putting an entry into its outbox. An edit
//! *leaves* when it is published or exported as SQL, and *lands* when a sync finds it at the origin.

mod approval;
mod clearance;
mod documents;
mod error;
mod fuzz;
mod hand_overs;
mod message;
mod offer;
mod outside;
mod revert;
mod settle;
mod setup;
mod status;
mod sync;
mod take;
mod transfer;

use alpha_record::Record;

pub(crate) use self::approval::Gate;
pub use self::approval::{Consent, Obstacle};
pub use self::error::TeamError;
pub use self::fuzz::fuzz_entry;
pub use self::hand_overs::{HandOver, HandedCell, Handling};
pub(crate) use self::message::{
    CellValue, Claim, Message, Offer, Report, Reported, TeamCell, TeamRow,
};
pub use self::message::{DocumentPlace, Rules, SharedDocument};
pub use self::offer::{Addressed, Offered};
pub use self::setup::{ProfileOffer, ProfileTable};
pub use self::status::{GroupReview, TeamDetails, TeamStatus};
pub use self::sync::TeamSynced;
pub use self::take::{Taken, Wanted};
use crate::ledger::{Action, ActionName, Change, Membership, Reader};
use crate::{Person, Result, Review, Via};

#[derive(Clone, Copy)]
pub struct Team<'a> {
    pub(crate) review: &'a Review,
}

impl Team<'_> {
    /// Whether the settings name a record. If not, nothing here has any effect.
    pub fn is_on(self) -> bool {
        self.review.settings.team_record.is_some()
    }

    /// A number that changes whenever anything that this home knows of its team does.
    pub fn version(self) -> Result<Option<i64>> {
        self.review.read_ledger(|ledger| Ok(self.membership(ledger)?.map(|member| member.version)))
    }

    pub(crate) fn membership(self, ledger: &Reader) -> Result<Option<Membership>> {
        if self.is_on() { ledger.membership() } else { Ok(None) }
    }

    fn record(self) -> Result<Record, TeamError> {
        Ok(self.record_at(self.review.settings.team_record.as_ref().ok_or(TeamError::Off)?))
    }

    fn record_at(self, address: &str) -> Record {
        Record::new(
            address,
            &self.review.settings.sync,
            self.review.replica.beside(".team-copy.db"),
        )
    }

    /// A transaction in which this home is a member, with an ID of its own.
    fn write<T>(
        self,
        action: Action,
        work: impl FnOnce(&mut Change, Membership) -> Result<T>,
    ) -> Result<T> {
        self.record()?;
        self.review.with_ledger(|ledger| {
            ledger.write(action, |change| {
                let member = self.enrolled(change)?;
                work(change, member)
            })
        })
    }

    /// Like [`Self::write`], as a person's action. It also tells colleagues that person's name.
    fn write_as<T>(
        self,
        by: &Person,
        name: ActionName,
        work: impl FnOnce(&mut Change, Membership) -> Result<T>,
    ) -> Result<T> {
        self.write(Action::by(by, name), |change, mut member| {
            introduce(change, &mut member, by.name())?;
            work(change, member)
        })
    }

    fn enrolled(self, change: &mut Change) -> Result<Membership> {
        let location = self.location();
        match change.membership()? {
            Some(member) if member.location == location => return Ok(member),
            Some(_) => self.become_a_copy(change)?,
            None => change.enrol(&location)?,
        }
        self.enrolled(change)
    }

    /// Gives a copied or restored ledger a new ID. The original may still be in use, so this one
    /// must take edits over from it as from any colleague.
    fn become_a_copy(self, change: &mut Change) -> Result<()> {
        change.take_new_home_id(&self.location())?;
        let member = self.enrolled(change)?;
        self.settle(change, &member).map(drop)
    }

    fn location(self) -> String {
        let replica = self.review.replica.path();
        let folder =
            replica.parent().and_then(|folder| folder.canonicalize().ok()).unwrap_or_default();
        let file = folder.join(replica.file_name().unwrap_or_default());
        // A host name can change with the network.
        format!("{}: {}", whoami::devicename().unwrap_or_default(), file.display())
    }
}

fn introduce(change: &mut Change, member: &mut Membership, name: &str) -> Result<()> {
    if member.person.as_deref() != Some(name) {
        change.set_person(member.person.insert(name.into()))?;
        change.tell(&Message::Member { name: name.into() })?;
    }
    Ok(())
}

/// The action for changes that the record causes, which no person here has asked for.
fn receiving() -> Action {
    Action::new(ActionName::Receive, "the team record", Via::Sync)
}
