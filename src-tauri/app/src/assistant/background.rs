//! A sync that can outlast the call that began it, so that no call outlasts its client's patience.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use alpha_base::Problem;
use alpha_base::mutex::lock;
use alpha_replica::{Cancel, Progress, SyncError};
use alpha_review::{Review, SyncRequest, Synced};

use super::Call;

/// How often a waiting call looks at whether it was cancelled.
const POLL: Duration = Duration::from_millis(20);

pub(crate) struct BackgroundSync {
    review: Arc<Review>,
    latest: Mutex<Option<(Arc<Job>, JoinHandle<()>)>>,
}

#[derive(Clone, Copy)]
pub(super) enum Need {
    Now,
    /// Asked again after waiting for any other process, whose sync may have done the work.
    If(fn(&Review) -> bool),
}

#[derive(Clone)]
pub(super) enum Outcome {
    Synced(Box<Synced>),
    NotNeeded,
    Running(Option<Progress>),
}

struct Job {
    began: Instant,
    cancel: Cancel,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    progress: Option<Progress>,
    ended: Option<Result<Outcome, Problem>>,
    waiting_calls: usize,
}

impl BackgroundSync {
    pub(crate) fn new(review: Arc<Review>) -> Self {
        Self { review, latest: Mutex::default() }
    }

    /// Joins the running sync or begins one. `patience` is told how long it has been running.
    pub(super) fn run(
        &self,
        need: Need,
        call: &Call,
        patience: impl FnOnce(Duration) -> Duration,
    ) -> Result<Outcome, Problem> {
        if matches!(need, Need::If(is_due) if !is_due(&self.review)) {
            return Ok(Outcome::NotNeeded);
        }
        let job = self.join_or_begin(need);
        job.wait(call, Instant::now() + patience(job.began.elapsed()).min(call.limits.remaining()))
    }

    /// Cancels the running sync, and waits for it to clean up.
    pub(crate) fn stop(&self) {
        if let Some((job, thread)) = lock(&self.latest).take() {
            job.cancel.cancel();
            // A panic there has been reported already.
            let _ = thread.join();
        }
    }

    fn join_or_begin(&self, need: Need) -> Arc<Job> {
        let mut latest = lock(&self.latest);
        latest.take_if(|(job, thread)| {
            job.cancel.is_cancelled() || thread.is_finished() || lock(&job.state).ended.is_some()
        });
        let (job, _) = latest.get_or_insert_with(|| {
            let job = Arc::new(Job {
                began: Instant::now(),
                cancel: Cancel::default(),
                state: Mutex::default(),
                changed: Condvar::new(),
            });
            let (review, running) = (Arc::clone(&self.review), Arc::clone(&job));
            (job, thread::spawn(move || running.work(&review, need)))
        });
        Arc::clone(job)
    }
}

impl Job {
    fn work(&self, review: &Review, need: Need) {
        let progress = |now| self.announce(|state| state.progress = Some(now));
        let mut synced = match need {
            Need::Now => {
                review.syncing().sync(SyncRequest::default(), &progress, &self.cancel).map(Some)
            }
            Need::If(is_due) => {
                review.syncing().sync_if(|| is_due(review), &progress, &self.cancel)
            }
        };
        if let Ok(Some(synced)) = &mut synced {
            synced.report.warnings.extend(review.team().try_receive(&self.cancel));
        }
        let outcome =
            synced.map(|done| done.map(Box::new).map_or(Outcome::NotNeeded, Outcome::Synced));
        self.announce(|state| state.ended = Some(outcome.map_err(Problem::from)));
    }

    fn announce(&self, change: impl FnOnce(&mut State)) {
        change(&mut lock(&self.state));
        self.changed.notify_all();
    }

    /// A cancelled call stops the sync, unless another call is waiting for it too.
    fn wait(&self, call: &Call, deadline: Instant) -> Result<Outcome, Problem> {
        let mut shown = None;
        let mut state = lock(&self.state);
        state.waiting_calls += 1;
        let outcome = loop {
            if let Some(ended) = &state.ended {
                break ended.clone();
            } else if call.limits.cancel().is_cancelled() {
                break Err(SyncError::Cancelled.into());
            } else if Instant::now() >= deadline {
                break Ok(Outcome::Running(state.progress));
            } else if let Some(progress) = state.progress.filter(|&now| Some(now) != shown) {
                // A client that is slow to read its notices must not hold the sync up.
                drop(state);
                (call.progress)(*shown.insert(progress));
                state = lock(&self.state);
            } else {
                (state, _) =
                    self.changed.wait_timeout(state, POLL).unwrap_or_else(PoisonError::into_inner);
            }
        };
        state.waiting_calls -= 1;
        if call.limits.cancel().is_cancelled() && state.waiting_calls == 0 {
            self.cancel.cancel();
        }
        outcome
    }
}
