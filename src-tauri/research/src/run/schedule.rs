//! What an execution is waiting for, and when to ask the service next. None of it is stored: the
//! next execution learns it again from its first look at each candidate.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::{CandidateId, StopReason};

/// After this many results with no "slots full", one more slot is tried.
const RESULTS_PER_SLOT: u32 = 10;
/// A lost answer is looked for over twice the longest simulation seen, within these bounds.
const LINGER: (Duration, Duration) = (Duration::from_secs(10), Duration::from_mins(30));

pub(super) struct Schedule {
    /// If not, each candidate is looked at once.
    waits: bool,
    slots: usize,
    results: u32,
    /// Set by "slots full": nothing starts before it.
    hold: Option<Instant>,
    longest: Duration,
    watches: HashMap<CandidateId, Watch>,
}

/// In the order in which they give the reason to stop.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Awaited {
    Result,
    Slot,
    Check,
    LostAnswer,
}

struct Watch {
    awaited: Awaited,
    since: Instant,
    due: Instant,
}

impl Schedule {
    pub(super) fn new(waits: bool, slots: usize) -> Self {
        let (longest, watches) = (Duration::ZERO, HashMap::new());
        Self { waits, slots, results: 0, hold: None, longest, watches }
    }

    pub(super) fn waits(&self) -> bool {
        self.waits
    }

    pub(super) fn watch(&mut self, id: &CandidateId, awaited: Awaited, wait: Duration) {
        let now = Instant::now();
        let earlier = self.watches.get(id).filter(|watch| watch.awaited == awaited);
        let since = earlier.map_or(now, |watch| watch.since);
        self.watches.insert(id.clone(), Watch { awaited, since, due: now + wait });
    }

    /// The looks get rarer as the answer stays lost.
    pub(super) fn watch_lost(&mut self, id: &CandidateId) {
        let wait = (self.age(id) / 2).clamp(Duration::from_secs(1), Duration::from_secs(60));
        self.watch(id, Awaited::LostAnswer, wait);
    }

    /// The account has no room for more than are running now.
    pub(super) fn slots_full(&mut self, id: &CandidateId, wait: Duration) {
        self.watch(id, Awaited::Slot, Duration::ZERO);
        self.slots = self.count(Awaited::Result).max(1);
        (self.results, self.hold) = (0, Some(Instant::now() + wait));
    }

    pub(super) fn forget(&mut self, id: &CandidateId) {
        let Some(watch) = self.watches.remove(id) else { return };
        if watch.awaited == Awaited::Result {
            self.longest = self.longest.max(watch.since.elapsed());
            self.results += 1;
            self.slots += usize::from(self.results.is_multiple_of(RESULTS_PER_SLOT));
        }
    }

    pub(super) fn keep_only(&mut self, awaited: Awaited, is_kept: impl Fn(&CandidateId) -> bool) {
        self.watches.retain(|id, watch| watch.awaited != awaited || is_kept(id));
    }

    pub(super) fn age(&self, id: &CandidateId) -> Duration {
        self.watches.get(id).map_or(Duration::ZERO, |watch| watch.since.elapsed())
    }

    pub(super) fn is_due(&self, id: &CandidateId) -> bool {
        self.watches.get(id).is_none_or(|watch| self.has_come(watch.due))
    }

    pub(super) fn has_slot(&self) -> bool {
        self.hold.is_none_or(|hold| self.has_come(hold)) && self.count(Awaited::Result) < self.slots
    }

    pub(super) fn count(&self, awaited: Awaited) -> usize {
        self.watches.values().filter(|watch| watch.awaited == awaited).count()
    }

    /// None once there is nothing more to wait for.
    pub(super) fn next_look(&self, may_start: bool) -> Option<Instant> {
        let linger = (self.longest * 2).clamp(LINGER.0, LINGER.1);
        let has_room = may_start && self.count(Awaited::Result) < self.slots;
        let looks = self.watches.values().filter_map(|watch| match watch.awaited {
            Awaited::Result | Awaited::Check => Some(watch.due),
            Awaited::Slot => has_room.then(|| self.hold.unwrap_or(watch.due)),
            Awaited::LostAnswer => (watch.due < watch.since + linger).then_some(watch.due),
        });
        looks.min().filter(|_| self.waits)
    }

    pub(super) fn stop_reason(&self) -> Option<StopReason> {
        Some(match self.watches.values().map(|watch| watch.awaited).min()? {
            Awaited::Result => StopReason::SimulationPending,
            Awaited::Slot => StopReason::SlotsFull,
            Awaited::Check => StopReason::CheckPending,
            Awaited::LostAnswer => StopReason::SimulationUnknown,
        })
    }

    fn has_come(&self, time: Instant) -> bool {
        self.waits && time <= Instant::now()
    }
}
