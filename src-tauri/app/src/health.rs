//! How the replica stands, decided once for the window, the tray, the doctor and lookups.

use std::time::Duration;

use alpha_base::settings::Settings;
use alpha_base::{Problem, ProblemCode};
use alpha_replica::{ReplicaStatus, SyncError, SyncFailure};
use jiff::{SignedDuration, Timestamp};
use serde::Serialize;

/// A sync dated further ahead than this means that the clock was set back, and its age is unknown.
const CLOCK_SLACK: SignedDuration = SignedDuration::from_mins(5);

/// Failures that the network's return cures.
const OFFLINE: [ProblemCode; 3] =
    [ProblemCode::HostUnreachable, ProblemCode::ConnectionLost, ProblemCode::TimedOut];

#[derive(Debug, Clone, PartialEq, Eq, Serialize, specta::Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ReplicaHealth {
    Syncing,
    NoOrigin,
    /// The replica is a copy of another database than the settings name.
    OriginChanged {
        problem: Problem,
    },
    Failed {
        problem: Problem,
        at: Timestamp,
        offline: bool,
    },
    NeverSynced,
    Stale {
        at: Timestamp,
    },
    Fresh {
        at: Timestamp,
    },
}

/// The replica's age, its origin and its last failure, as they bear on the present settings.
pub(crate) struct Freshness {
    pub age: Option<Duration>,
    pub stale: bool,
    pub failure: Option<SyncFailure>,
    pub origin_changed: Option<Problem>,
}

impl ReplicaHealth {
    /// Leaving aside any sync that is running.
    pub(crate) fn of(replica: &ReplicaStatus, settings: &Settings) -> Self {
        let Freshness { stale, failure, origin_changed, .. } = Freshness::of(replica, settings);
        match (failure, origin_changed, replica.synced_at) {
            _ if settings.sync.origin.is_none() => Self::NoOrigin,
            (Some(SyncFailure { problem, at, .. }), changed, _)
                if problem.code != ProblemCode::OriginChanged =>
            {
                // With the old database in use, being offline is not all that is wrong.
                let offline = changed.is_none() && OFFLINE.contains(&problem.code);
                Self::Failed { problem, at, offline }
            }
            (_, Some(problem), _) => Self::OriginChanged { problem },
            (.., None) => Self::NeverSynced,
            (.., Some(at)) if stale => Self::Stale { at },
            (.., Some(at)) => Self::Fresh { at },
        }
    }
}

impl Freshness {
    pub(crate) fn of(replica: &ReplicaStatus, settings: &Settings) -> Self {
        let age = replica.synced_at.map(|at| Timestamp::now().duration_since(at));
        let origin = settings.sync.origin.as_ref();
        Self {
            age: age.map(|age| age.try_into().unwrap_or_default()),
            stale: is_stale(replica.synced_at, settings),
            failure: replica.last_failure.clone().filter(|last| Some(&last.origin) == origin),
            origin_changed: origin
                .and_then(|origin| replica.require_origin(origin).err())
                .filter(|error| matches!(error, SyncError::OriginChanged { .. }))
                .map(Into::into),
        }
    }
}

pub(crate) fn is_stale(synced_at: Option<Timestamp>, settings: &Settings) -> bool {
    synced_at.map(|at| Timestamp::now().duration_since(at)).is_none_or(|age| {
        settings.max_age.is_some_and(|max| age < -CLOCK_SLACK || age.unsigned_abs() > max)
    })
}
