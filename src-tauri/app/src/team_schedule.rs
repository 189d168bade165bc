//! When the app reaches the team record by itself.

use std::time::Duration;

use alpha_replica::Cancel;
use jiff::Timestamp;

use crate::Desk;
use crate::backoff::Backoff;

/// A colleague's hand-over must show within a minute.
const WITH_A_WINDOW: Duration = Duration::from_secs(30);
const IN_THE_TRAY: Duration = Duration::from_mins(5);
/// A run of decisions goes in a few exchanges, and not in one each.
const WHILE_ENTRIES_WAIT: Duration = Duration::from_secs(5);
/// A host may lock out a computer whose key it has refused too often.
const AFTER_FAILURES: (Duration, Duration) = (Duration::from_secs(10), Duration::from_mins(5));

#[derive(Default)]
pub struct TeamSchedule {
    tried_at: Option<Timestamp>,
    backoff: Option<Backoff>,
}

impl TeamSchedule {
    /// Returns warnings. A failure is on record for the window.
    pub fn sync_if_due(&mut self, desk: &Desk, has_window: bool, cancel: &Cancel) -> Vec<String> {
        let team = desk.review().team();
        let Ok(Some(status)) = team.status() else { return Vec::new() };
        // A person's own sync may have got through since.
        self.backoff.take_if(|_| status.failure.is_none());
        if !self.is_due(Timestamp::now(), status.unsent > 0, has_window) {
            return Vec::new();
        }
        let synced = team.sync(cancel);
        self.note(synced.is_ok(), Timestamp::now());
        synced.unwrap_or_default().warnings
    }

    fn is_due(&self, now: Timestamp, has_unsent: bool, has_window: bool) -> bool {
        let gap = match (has_unsent, has_window) {
            (true, _) => WHILE_ENTRIES_WAIT,
            (false, true) => WITH_A_WINDOW,
            (false, false) => IN_THE_TRAY,
        };
        self.tried_at.is_none_or(|at| now.duration_since(at).unsigned_abs() >= gap)
            && self.backoff.is_none_or(|backoff| backoff.is_over(now))
    }

    fn note(&mut self, has_worked: bool, now: Timestamp) {
        self.tried_at = Some(now);
        self.backoff = (!has_worked).then(|| Backoff::after(self.backoff, now, AFTER_FAILURES));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first five seconds at which it tries.
    fn tries(has_unsent: bool, has_window: bool, has_worked: bool) -> Vec<i64> {
        let mut schedule = TeamSchedule::default();
        let tries = (0..).filter(|&second| {
            let now = Timestamp::from_second(second).unwrap();
            let is_due = schedule.is_due(now, has_unsent, has_window);
            is_due.then(|| schedule.note(has_worked, now)).is_some()
        });
        tries.take(5).collect()
    }

    #[test]
    fn it_looks_often_for_a_window_seldom_in_the_tray_and_soon_when_entries_wait() {
        assert_eq!(tries(false, true, true), [0, 30, 60, 90, 120]);
        assert_eq!(tries(false, false, true), [0, 300, 600, 900, 1200]);
        assert_eq!(tries(true, false, true), [0, 5, 10, 15, 20]);
    }

    #[test]
    fn a_record_out_of_reach_is_tried_less_and_less_often() {
        assert_eq!(tries(true, true, false), [0, 10, 30, 70, 150]);
    }
}
