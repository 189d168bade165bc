//! How this home stands with its team, from what is on disk.

use std::fmt;

use alpha_base::Problem;
use jiff::Timestamp;
use serde::Serialize;

use super::hand_overs::is_for;
use super::{ProfileOffer, Rules, Team};
use crate::Result;
use crate::ledger::SkippedEntry;

const SKIPPED_NAMED: u32 = 20;

#[derive(Debug, Clone, Default, Serialize, specta::Type)]
pub struct TeamStatus {
    pub record: String,
    pub reached_at: Option<Timestamp>,
    /// Why it could not be reached since.
    pub failure: Option<Problem>,
    /// The entries that wait to be sent.
    pub unsent: u32,
    /// The edits that colleagues have offered to this person, or to anyone.
    pub offered_to_me: u32,
    #[serde(flatten)]
    pub rules: Rules,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct TeamDetails {
    pub colleagues: Vec<String>,
    pub profile_offer: Option<ProfileOffer>,
    /// This home has tables of its own, and the team does not have just those.
    pub can_share_profile: bool,
    /// Names the newest entries that could not be read.
    pub skipped: Vec<String>,
}

/// Someone who has said that they are reviewing a group, or a colleague with open edits in it.
#[derive(Debug, Serialize, specta::Type)]
pub struct GroupReview {
    pub group: String,
    pub by: String,
    pub is_own: bool,
    pub is_announced: bool,
    pub open_edits: u32,
}

impl Team<'_> {
    /// Whether news of a colleague's publish has come since then, so that a replica of that time lacks it.
    pub fn has_published_since(self, time: Timestamp) -> Result<bool> {
        if !self.is_on() {
            return Ok(false);
        }
        let member = self.review.read_ledger(|ledger| ledger.membership())?;
        // If the clock has been set back, that time is in the future and no sync could pass it.
        Ok(member
            .and_then(|member| member.landing_at)
            .is_some_and(|at| time < at && at <= Timestamp::now()))
    }

    /// `None` for a person who works alone.
    pub fn status(self) -> Result<Option<TeamStatus>> {
        let Some(record) = self.review.settings.team_record.clone() else { return Ok(None) };
        self.review.read_ledger(|ledger| {
            let Some(member) = ledger.membership()? else {
                return Ok(Some(TeamStatus { record, ..TeamStatus::default() }));
            };
            let offered = ledger
                .offered_counts()?
                .into_iter()
                .filter(|(to, _)| is_for(&member, to.as_deref()));
            Ok(Some(TeamStatus {
                record,
                offered_to_me: offered.map(|(_, edits)| edits).sum(),
                unsent: ledger.count_unsent()?,
                rules: ledger.team_rules()?,
                reached_at: member.reached_at,
                failure: member.failure,
            }))
        })
    }

    pub fn details(self) -> Result<TeamDetails> {
        let (colleagues, skipped) = self.review.read_ledger(|ledger| {
            Ok((ledger.colleagues()?, ledger.skipped_entries(SKIPPED_NAMED)?))
        })?;
        let (own, shared) = (self.own_profile()?, self.shared_profile()?);
        Ok(TeamDetails {
            colleagues,
            profile_offer: self.profile_offer()?,
            can_share_profile: !own.trim().is_empty() && shared.is_none_or(|(_, text)| text != own),
            skipped: skipped.iter().map(ToString::to_string).collect(),
        })
    }

    pub fn reviews(self) -> Result<Vec<GroupReview>> {
        let reviews = self.review.read_ledger(|ledger| ledger.team_reviews())?;
        Ok(reviews.into_iter().filter(|_| self.is_on()).collect())
    }
}

impl fmt::Display for SkippedEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let which = self.place.map_or("An entry".into(), |place| format!("Entry {place}"));
        write!(f, "{which} of the team record was skipped, because {}.", self.fault)
    }
}
