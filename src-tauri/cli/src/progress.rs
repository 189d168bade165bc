//! Progress in words, for a terminal and for an MCP client alike.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use alpha_app::{Cancel, Problem, Progress, Stage};
use indicatif::{ProgressBar, ProgressFinish};

use crate::runtime;

/// Runs work that syncs, with its progress on stderr if that is a terminal. Ctrl-C cancels it.
pub(crate) fn shown<T: Send + 'static>(
    work: impl FnOnce(&dyn Fn(Progress), &Cancel) -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    spinning(|spinner, cancel| work(&|now| spinner.set_message(describe(&now)), cancel))
}

pub(crate) fn spinning<T: Send + 'static>(
    work: impl FnOnce(&ProgressBar, &Cancel) -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    runtime::block_on(async {
        runtime::cancellable(runtime::stop_signal()?, move |cancel| {
            let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
            spinner.enable_steady_tick(Duration::from_millis(100));
            work(&spinner, cancel)
        })
        .await
    })
}

/// For work whose progress is read from outside it.
pub(crate) fn watching<T>(
    spinner: &ProgressBar,
    describe: impl Fn() -> String + Send,
    work: impl FnOnce() -> T,
) -> T {
    let (working, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while !spinner.is_hidden()
                && ended.recv_timeout(Duration::from_millis(300)) == Err(RecvTimeoutError::Timeout)
            {
                spinner.set_message(describe());
            }
        });
        let _working = working;
        work()
    })
}

pub(crate) fn describe(progress: &Progress) -> String {
    let stage = match progress.stage {
        Stage::Waiting => "Waiting for another sync to finish",
        Stage::Connecting => "Connecting to the database",
        Stage::Comparing => "Comparing",
        Stage::Receiving => "Receiving",
        Stage::Saving => "Saving",
    };
    match (progress.done, progress.total) {
        (done, Some(total)) => format!("{stage}: {done} of {total} pages"),
        (0, None) => stage.to_owned(),
        (done, None) => format!("{stage}: {done} pages"),
    }
}
