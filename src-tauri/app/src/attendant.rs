//! Executes the app's research runs, and decides when a paused one can be resumed.

use std::collections::{HashMap, HashSet};
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use alpha_base::Problem;
use alpha_base::cancel::Cancel;
use alpha_base::mutex::lock;
use alpha_research::{
    AdapterMode, Execution, ResearchError, RunId, RunStatus, RunSummary, StopReason,
};
use jiff::Timestamp;

use crate::Desk;
use crate::backoff::Backoff;

const WAITS: (Duration, Duration) = (Duration::from_secs(3), Duration::from_mins(5));

#[derive(Default)]
pub struct Attendant {
    executing: Mutex<HashSet<RunId>>,
    ended: Condvar,
    tries: Mutex<HashMap<RunId, Backoff>>,
    quitting: Cancel,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("{0} is under way, so nothing was changed")]
#[diagnostic(code(busy), severity(Warning), help("Try again when it has ended"))]
struct Busy(&'static str);

impl Attendant {
    /// Returns when the run has completed, stopped or paused.
    pub fn execute(&self, desk: &Desk, run: &RunId) -> Result<RunSummary, Problem> {
        let before = desk.lab().runs().summary(run)?;
        match before.adapter_mode {
            AdapterMode::Live => desk.lab().runs().enable_auto_resume(run)?,
            AdapterMode::Replay | AdapterMode::Local => {}
        }
        if !lock(&self.executing).insert(run.clone()) {
            return Err(ResearchError::RunBusy.into());
        }
        let execution = Execution {
            wait: true,
            cancelled_as: StopReason::AppClosed,
            ..Execution::new(&self.quitting)
        };
        let outcome = desk.execute(desk.lab(), run, &execution);
        if outcome.as_ref().is_ok_and(|after| after.unfinished < before.unfinished) {
            lock(&self.tries).remove(run);
        }
        self.note_try(run);
        lock(&self.executing).remove(run);
        self.ended.notify_all();
        outcome
    }

    /// The paused runs whose cause has passed. Those that still wait are left untouched.
    pub fn ready_to_resume(&self, desk: &Desk) -> Result<Vec<RunId>, Problem> {
        let mut ready = Vec::new();
        for RunSummary { run_id, stop_code, .. } in desk.lab().runs().paused()? {
            let is_due =
                lock(&self.tries).get(&run_id).is_none_or(|last| last.is_over(Timestamp::now()));
            if !is_due || self.quitting.is_cancelled() || lock(&self.executing).contains(&run_id) {
                continue;
            }
            self.note_try(&run_id);
            let mut brain = desk.brain(&self.quitting)?;
            let lacks_quota = stop_code == Some(StopReason::QuotaSpent) && brain.is_quota_spent();
            if !lacks_quota && brain.admit().is_ok() {
                ready.push(run_id);
            }
        }
        Ok(ready)
    }

    /// A person has signed in, so nothing need wait its turn.
    pub fn clear_backoffs(&self) {
        lock(&self.tries).clear();
    }

    /// Does `work` unless a sync, a publish or a run is under way in any process, and holds up the
    /// start of this app's own meanwhile.
    pub fn while_idle<T>(&self, desk: &Desk, work: impl FnOnce() -> T) -> Result<T, Problem> {
        let executing = lock(&self.executing);
        let _no_sync = desk.review().replica().try_syncer()?.ok_or(Busy("A sync or a publish"))?;
        // A ledger that cannot be read has no run going.
        let runs = desk
            .lab()
            .path()
            .exists()
            .then(|| desk.lab().runs().list().ok())
            .flatten()
            .unwrap_or_default();
        if !executing.is_empty()
            || runs.iter().any(|run| run.status == RunStatus::Running && !run.interrupted)
        {
            return Err(Busy("A research run").into());
        }
        Ok(work())
    }

    /// Stops every run, to be resumed at the next launch. One that outlasts `patience` loses nothing.
    pub fn quit(&self, patience: Duration) {
        self.quitting.cancel();
        drop(
            self.ended.wait_timeout_while(lock(&self.executing), patience, |runs| !runs.is_empty()),
        );
    }

    fn note_try(&self, run: &RunId) {
        let mut tries = lock(&self.tries);
        let next = Backoff::after(tries.get(run).copied(), Timestamp::now(), WAITS);
        tries.insert(run.clone(), next);
    }
}
