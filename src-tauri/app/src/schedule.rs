//! When the app syncs by itself: once the replica is stale, after a sleep, and after a failure.

use std::time::Duration;

use alpha_replica::Cancel;
use jiff::Timestamp;

use crate::Desk;
use crate::backoff::Backoff;
use crate::health::Freshness;

/// It is asked every few seconds, so a longer gap on the wall clock was a sleep.
const SLEEP: Duration = Duration::from_mins(1);
const WAITS: (Duration, Duration) = (Duration::from_secs(10), Duration::from_mins(30));

#[derive(Default)]
pub struct Schedule {
    last_look: Option<Timestamp>,
    has_slept: bool,
    backoff: Option<Backoff>,
}

impl Schedule {
    /// Syncs if that is due. A person starts the first sync, one from a new origin, and the one
    /// after the Python tool. Returns the warnings of the team record, which a sync also reaches.
    pub fn sync_if_due(&mut self, desk: &Desk, cancel: &Cancel) -> Vec<String> {
        let (review, settings) = (desk.review(), desk.settings());
        let before = review.replica().status();
        let Freshness { stale, failure, origin_changed, .. } = Freshness::of(&before, settings);
        let has_failed = failure.is_some_and(|failure| !failure.problem.refusal);
        let stale = stale
            || before
                .synced_at
                .is_some_and(|at| review.team().has_published_since(at).unwrap_or(false));
        let is_on = settings.max_age.is_some()
            && settings.sync.origin.is_some()
            && origin_changed.is_none()
            && (before.bytes.is_some() || has_failed);
        if self.is_due(Timestamp::now(), stale && before.bytes.is_some(), has_failed)
            && is_on
            && !review.foreign_script().exists()
        {
            // A sidecar may get there first. A failure is on record for the window and the tray.
            let is_still_due = || review.replica().status().synced_at == before.synced_at;
            let synced = review.syncing().sync_if(is_still_due, &|_| {}, cancel);
            self.note(synced.is_ok(), Timestamp::now());
            if matches!(synced, Ok(Some(_))) && review.team().is_on() {
                return review.team().sync(cancel).unwrap_or_default().warnings;
            }
        }
        Vec::new()
    }

    fn is_due(&mut self, now: Timestamp, is_stale: bool, has_failed: bool) -> bool {
        if self
            .last_look
            .replace(now)
            .is_some_and(|last| now.duration_since(last).unsigned_abs() > SLEEP)
        {
            (self.has_slept, self.backoff) = (true, None);
        }
        if !is_stale && !self.has_slept {
            // The failure may be a person's or a sidecar's, and its first wait begins now.
            self.backoff =
                has_failed.then(|| self.backoff.unwrap_or(Backoff::after(None, now, WAITS)));
        }
        (is_stale || self.has_slept || has_failed)
            && self.backoff.is_none_or(|backoff| backoff.is_over(now))
    }

    fn note(&mut self, has_worked: bool, now: Timestamp) {
        let backoff = (!has_worked).then(|| Backoff::after(self.backoff, now, WAITS));
        *self = Self { last_look: Some(now), has_slept: self.has_slept && !has_worked, backoff };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds at which it syncs.
    fn syncs(looks: impl Iterator<Item = i64>, is_stale: bool, online_from: i64) -> Vec<i64> {
        let mut schedule = Schedule::default();
        let syncs = looks.filter(|&second| {
            let now = Timestamp::from_second(second).unwrap();
            schedule
                .is_due(now, is_stale, false)
                .then(|| schedule.note(second >= online_from, now))
                .is_some()
        });
        syncs.collect()
    }

    #[test]
    fn offline_it_waits_twice_as_long_each_time_until_a_sleep() {
        assert_eq!(syncs((0..100).chain(200..215), true, i64::MAX), [0, 10, 30, 70, 200, 210]);
    }

    #[test]
    fn a_failed_sync_of_a_fresh_replica_is_tried_again_until_it_works() {
        let (mut schedule, mut has_failed, mut tries) = (Schedule::default(), true, Vec::new());
        for second in 0..200 {
            let now = Timestamp::from_second(second).unwrap();
            if schedule.is_due(now, false, has_failed) {
                has_failed = second < 50;
                schedule.note(!has_failed, now);
                tries.push(second);
            }
        }
        assert_eq!(tries, [10, 30, 70]);
    }

    #[test]
    fn after_a_sleep_it_syncs_a_fresh_replica_once_the_network_is_back() {
        assert_eq!(syncs((0..100).chain(5000..5100), false, 5005), [5000, 5010]);
    }
}
