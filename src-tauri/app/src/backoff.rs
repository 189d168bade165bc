//! When to try again something that keeps failing.

use std::time::Duration;

use jiff::Timestamp;

/// It goes by the wall clock, which runs on while the computer sleeps.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Backoff {
    tried_at: Timestamp,
    wait: Duration,
}

impl Backoff {
    /// Each wait is twice the one before, from `first` up to `longest`.
    pub(crate) fn after(
        earlier: Option<Self>,
        now: Timestamp,
        (first, longest): (Duration, Duration),
    ) -> Self {
        Self {
            tried_at: now,
            wait: earlier.map_or(first, |earlier| (earlier.wait * 2).min(longest)),
        }
    }

    /// A clock that was set back ends the wait too.
    pub(crate) fn is_over(self, now: Timestamp) -> bool {
        now.duration_since(self.tried_at).unsigned_abs() >= self.wait
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wait_doubles_up_to_its_bound_and_survives_a_jump_of_the_clock() {
        let (now, seconds) = (Timestamp::now(), Duration::from_secs);
        let next = |earlier| Some(Backoff::after(earlier, now, (seconds(5), seconds(12))));
        let waits: Vec<_> =
            std::iter::successors(next(None), |one| next(Some(*one))).take(4).collect();
        assert_eq!(waits.iter().map(|one| one.wait.as_secs()).collect::<Vec<_>>(), [5, 10, 12, 12]);
        let times = [now + seconds(4), now + seconds(5), now - seconds(3600)];
        assert_eq!(times.map(|time| waits[0].is_over(time)), [false, true, true]);
    }
}
