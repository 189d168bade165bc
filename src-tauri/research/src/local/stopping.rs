//! Cancelling a run's backtests when the run is stopped, by this process or by another.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use alpha_base::cancel::Cancel;

use crate::ledger::RunReader;
use crate::{Lab, RunId, RunStatus};

/// How soon a backtest in progress notices a stop.
const LOOK_EVERY: Duration = Duration::from_millis(50);

/// What `work` is given is cancelled once `cancel` is, or once the run is no longer running.
pub(crate) fn until_stopped<T>(
    lab: &Lab,
    id: &RunId,
    cancel: &Cancel,
    work: impl FnOnce(&alpha_backtest::Cancel) -> T,
) -> T {
    let is_stopped = move || {
        let status = lab.read(|db| Ok(RunReader { db, id }.get()?.status));
        cancel.is_cancelled() || status.is_ok_and(|status| status != RunStatus::Running)
    };
    let (halt, (working, ended)) = (&alpha_backtest::Cancel::default(), mpsc::channel::<()>());
    thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                if is_stopped() {
                    return halt.cancel();
                }
            }
        });
        let _working = working;
        work(halt)
    })
}
