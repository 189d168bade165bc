//! How a home stands, as one sign and two lines, for the tray.

use alpha_base::Problem;
use alpha_base::words::count;

use crate::{ReplicaHealth, Status};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TraySummary {
    pub sign: TraySign,
    pub replica: String,
    pub edits: String,
    pub can_sync: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TraySign {
    UpToDate,
    Syncing,
    /// Or offline.
    Stale,
    Failed,
    EditsWaiting,
}

impl TraySummary {
    pub fn of(status: Result<&Status, &Problem>) -> Self {
        let Ok(status) = status else {
            let (replica, edits) = ("Alpha Desk has a problem".into(), "Open it to see why".into());
            return Self { sign: TraySign::Failed, replica, edits, can_sync: false };
        };
        let waiting = status.edits.proposed + status.edits.conflict;
        let offered = status.team.as_ref().map_or(0, |team| team.offered_to_me);
        let age =
            status.age_seconds.map_or("never synced".into(), |age| format!("synced {}", ago(age)));
        let (sign, replica) = match status.health {
            ReplicaHealth::Syncing => (TraySign::Syncing, "Syncing".into()),
            ReplicaHealth::NoOrigin => (TraySign::UpToDate, "No database is set".into()),
            ReplicaHealth::OriginChanged { .. } => {
                (TraySign::Failed, "Still on the old database".into())
            }
            ReplicaHealth::Failed { offline: true, .. } => {
                (TraySign::Stale, format!("Offline: {age}"))
            }
            ReplicaHealth::Failed { .. } => (TraySign::Failed, format!("Sync failed: {age}")),
            ReplicaHealth::NeverSynced | ReplicaHealth::Stale { .. } => {
                (TraySign::Stale, format!("Out of date: {age}"))
            }
            ReplicaHealth::Fresh { .. } => (TraySign::UpToDate, format!("Up to date: {age}")),
        };
        Self {
            sign: if waiting + offered > 0 && matches!(sign, TraySign::UpToDate | TraySign::Stale) {
                TraySign::EditsWaiting
            } else {
                sign
            },
            replica,
            edits: match (count(waiting, "edit"), waiting, offered) {
                (_, 0, 0) => "No edits waiting".into(),
                (_, 0, _) => format!("{} offered to you", count(offered, "edit")),
                (edits, _, 0) => format!("{edits} waiting"),
                (edits, ..) => format!("{edits} waiting, and {offered} offered to you"),
            },
            can_sync: status.origin.is_some() && !status.syncing,
        }
    }
}

fn ago(seconds: u64) -> String {
    match seconds / 60 {
        0 => "just now".into(),
        minutes @ ..60 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} ago", count(minutes / 60, "hour")),
        minutes => format!("{} ago", count(minutes / 1440, "day")),
    }
}
