//! The sync that comes before a lookup, and what to say when it cannot be had.

use std::time::Duration;

use alpha_base::Problem;
use alpha_base::mutex::lock;
use alpha_review::Review;
use jiff::{SignedDuration, Timestamp};
use serde::Serialize;

use super::Call;
use super::background::{Need, Outcome};
use crate::Desk;
use crate::health::{Freshness, is_stale};

/// How long a sync may hold up lookups that the old replica could answer.
const PATIENCE_WITH_REPLICA: Duration = Duration::from_secs(20);

/// After a failure, no lookup of any process tries the same origin again for this long.
const REST_WITH_REPLICA: SignedDuration = SignedDuration::from_mins(5);
const REST_WITHOUT_REPLICA: SignedDuration = SignedDuration::from_secs(30);

#[derive(Debug, Serialize)]
pub struct StaleReplica {
    pub age_seconds: u64,
    pub reason: Problem,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("A sync has begun and is still running")]
#[diagnostic(code(sync_running), severity(Warning), help("Call sync_db to wait for it"))]
struct StillRunning;

/// Whether a lookup can go ahead with nothing to do or to say first.
pub(super) fn is_fresh(desk: &Desk) -> bool {
    let synced_at = desk.review().replica().synced_at();
    let mut checked = lock(&desk.checked_sync);
    if *checked != synced_at && freshness(desk.review()).origin_changed.is_none() {
        *checked = synced_at;
    }
    *checked == synced_at && !is_stale(synced_at, desk.settings())
}

/// Syncs if that is due. It fails only if there is then no replica, or the call was cancelled.
pub(super) fn freshen(
    desk: &Desk,
    call: &Call,
    warnings: &mut Vec<String>,
) -> Result<Option<StaleReplica>, Problem> {
    let earlier = freshness(desk.review());
    if let Some((reason, age)) = earlier.origin_changed.zip(earlier.age) {
        warnings.push(format!("This answer is from the old database. {}.", reason.message));
        return Ok(Some(StaleReplica { age_seconds: age.as_secs(), reason }));
    }
    if !earlier.stale {
        return Ok(None);
    }
    let patience = |running_for: Duration| match earlier.age {
        Some(_) => PATIENCE_WITH_REPLICA.saturating_sub(running_for),
        None => Duration::MAX,
    };
    let reason = match desk.background.run(Need::If(is_due), call, patience) {
        Ok(Outcome::Synced(synced)) => {
            warnings.extend(synced.report.warnings);
            return Ok(None);
        }
        Ok(Outcome::NotNeeded) => match freshness(desk.review()) {
            Freshness { stale: true, failure: Some(failure), .. } => failure.problem,
            _ => return Ok(None),
        },
        Ok(Outcome::Running(_)) => StillRunning.into(),
        Err(problem) => problem,
    };
    let Some(age) = earlier.age.filter(|_| !call.limits.cancel().is_cancelled()) else {
        return Err(reason);
    };
    let minutes = age.as_secs() / 60;
    warnings
        .push(format!("This answer is from a replica {minutes} minutes old. {}.", reason.message));
    Ok(Some(StaleReplica { age_seconds: age.as_secs(), reason }))
}

fn is_due(review: &Review) -> bool {
    let Freshness { age, stale, failure, .. } = freshness(review);
    let rest = if age.is_some() { REST_WITH_REPLICA } else { REST_WITHOUT_REPLICA };
    stale && failure.is_none_or(|failure| Timestamp::now().duration_since(failure.at).abs() >= rest)
}

fn freshness(review: &Review) -> Freshness {
    Freshness::of(&review.replica().status(), review.settings())
}
