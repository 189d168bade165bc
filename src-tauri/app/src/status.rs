//! How a home stands, from what is on disk. Nothing here contacts the origin.

use alpha_base::Problem;
use alpha_base::settings::ReviewMode;
use alpha_replica::{ReplicaStatus, SyncFailure};
use alpha_review::{EditCounts, TeamStatus};
use jiff::{SignedDuration, Timestamp};
use serde::Serialize;

use crate::health::{Freshness, ReplicaHealth};
use crate::{Desk, demo};

const OVERDUE: SignedDuration = SignedDuration::from_hours(24);

const NOT_WRITTEN: &str = "Edits are no longer written into the replica's file. To upload a whole \
    file, save a copy with the approved edits on the Publish screen, or run `alpha-mcp pending copy`";

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Status {
    /// The origin in the settings. `replica.origin` is the one that was last synced.
    pub origin: Option<String>,
    pub replica: ReplicaStatus,
    pub health: ReplicaHealth,
    pub age_seconds: Option<u64>,
    /// The next lookup will sync first.
    pub stale: bool,
    pub syncing: bool,
    pub last_error: Option<SyncFailure>,
    pub edits: EditCounts,
    pub pending_edits: u32,
    /// Published values that the origin has since lost.
    pub lost_values: u32,
    /// When the edit that has waited longest for the origin was approved, if that is over a day ago.
    pub waiting_since: Option<Timestamp>,
    pub publishing: bool,
    /// Proposals are approved as they arrive.
    pub auto_approval: bool,
    /// The Python tool has left edits, which must be imported or set aside before a sync.
    pub python_edits: bool,
    /// Something to know, where nothing has failed.
    pub notices: Vec<String>,
    pub reviewer: Option<String>,
    /// `None` for a person who works alone.
    pub team: Option<TeamStatus>,
    pub sample: bool,
    /// The database has the table of funds. Before the first sync it is taken to.
    pub has_funds: bool,
    pub warnings: Vec<String>,
}

impl Desk {
    pub fn status(&self) -> Result<Status, Problem> {
        let (settings, review) = (self.settings(), self.review());
        let replica = review.replica().status();
        let Freshness { age, stale, failure, .. } = Freshness::of(&replica, settings);
        let syncing = review.replica().is_syncing()?;
        let (edits, sample) = (review.edits().counts()?, demo::is_sample(settings));
        let lost_values = review.edits().lost()?.len() as u32;
        let is_named = settings.replica_is_named
            && !settings.replica.starts_with(demo::folder_in(&settings.folders));
        let notices = [
            is_named.then(|| NOT_WRITTEN.into()),
            (lost_values > 0).then(|| lost_values_notice(lost_values)),
        ];
        Ok(Status {
            lost_values,
            origin: settings.sync.origin.clone(),
            health: if syncing {
                ReplicaHealth::Syncing
            } else {
                ReplicaHealth::of(&replica, settings)
            },
            replica,
            age_seconds: age.map(|age| age.as_secs()),
            stale,
            syncing,
            last_error: failure,
            edits,
            pending_edits: edits.pending(),
            waiting_since: review
                .edits()
                .oldest_approval()?
                .filter(|&at| Timestamp::now().duration_since(at) > OVERDUE),
            publishing: settings.publish,
            auto_approval: settings.review == ReviewMode::Auto,
            python_edits: review.foreign_script().exists(),
            notices: notices.into_iter().flatten().collect(),
            reviewer: settings.reviewer.clone(),
            team: review.team().status()?,
            sample,
            has_funds: self.funds().are_in_database(),
            warnings: (settings.warnings.iter().cloned())
                .chain(review.edits().file_warning()?)
                .chain(review.tables().profile().err().map(|mistake| mistake.to_string()))
                .collect(),
        })
    }
}

pub fn lost_values_notice(count: u32) -> String {
    let (values, them) = if count == 1 { ("value was", "it") } else { ("values were", "them") };
    format!(
        "{count} published {values} undone or overwritten in the database. Approve {them} again among the landed edits, or accept the loss."
    )
}
