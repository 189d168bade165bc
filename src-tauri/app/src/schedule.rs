//! When the app syncs by itself: once the replica is stale, and after the computer has slept.

use std::time::Duration;

use alpha_replica::Cancel;
use jiff::Timestamp;

use crate::Desk;
use crate::backoff::Backoff;
use crate::status::Freshness;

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
    /// Syncs if that is due. The first sync, and the one after the Python tool, are a person's.
    pub fn tend(&mut self, desk: &Desk, cancel: &Cancel) {
        let (funds, settings) = (desk.funds(), desk.settings());
        let before = funds.replica().status();
        let is_on =
            settings.max_age.is_some() && settings.sync.origin.is_some() && before.bytes.is_some();
        if self.is_due(Timestamp::now(), Freshness::of(&before, settings).stale)
            && is_on
            && !funds.has_python_edits()
        {
            // A sidecar may get there first. A failure is on record for the window and the tray.
            let is_still_due = || funds.replica().status().synced_at == before.synced_at;
            self.note(funds.sync_if(is_still_due, &|_| {}, cancel).is_ok(), Timestamp::now());
        }
    }

    fn is_due(&mut self, now: Timestamp, is_stale: bool) -> bool {
        if self
            .last_look
            .replace(now)
            .is_some_and(|last| now.duration_since(last).unsigned_abs() > SLEEP)
        {
            (self.has_slept, self.backoff) = (true, None);
        }
        (is_stale || self.has_slept) && self.backoff.is_none_or(|backoff| backoff.is_over(now))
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
                .is_due(now, is_stale)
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
    fn after_a_sleep_it_syncs_a_fresh_replica_once_the_network_is_back() {
        assert_eq!(syncs((0..100).chain(5000..5100), false, 5005), [5000, 5010]);
    }
}
