//! What the ledger keeps of the team: its own membership, the entries, and what they add up to.

mod absence;
mod documents;
mod entries;
mod events;
mod fold;
mod journal;
mod membership;
mod queries;

pub(crate) use self::entries::SkippedEntry;
pub(crate) use self::membership::Membership;
pub(crate) use self::queries::{Rejection, TeamEdit};
