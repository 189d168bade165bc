//! Stopping long work early: because a person asked, or because its time ran out.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// How long any wait lasts before it looks at its [`Limits`] again.
pub(crate) const POLL: Duration = Duration::from_millis(10);

/// Asks work on another thread to stop. Clones share one flag.
#[derive(Debug, Default, Clone)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// For work that watches a plain flag.
    pub fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.0)
    }

    pub fn sleep(&self, length: Duration) -> Result<(), Stopped> {
        Limits::new(self, Duration::MAX).sleep(length)
    }
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum Stopped {
    #[error("The work was cancelled")]
    #[diagnostic(code(cancelled), severity(Warning), help("Start it again when you are ready"))]
    Cancelled,

    #[error("The work was stopped after {} seconds", .0.as_secs())]
    #[diagnostic(code(timed_out), help("Try again, or ask for less at a time"))]
    TimedOut(Duration),
}

/// The two reasons to stop, for loops and waits to check.
#[derive(Debug, Clone)]
pub struct Limits {
    cancel: Cancel,
    started: Instant,
    timeout: Duration,
}

impl Limits {
    pub fn new(cancel: &Cancel, timeout: Duration) -> Self {
        Self { cancel: cancel.clone(), started: Instant::now(), timeout }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn remaining(&self) -> Duration {
        self.timeout.saturating_sub(self.elapsed())
    }

    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    pub fn check(&self) -> Result<(), Stopped> {
        if self.cancel.is_cancelled() {
            Err(Stopped::Cancelled)
        } else if self.elapsed() >= self.timeout {
            Err(Stopped::TimedOut(self.timeout))
        } else {
            Ok(())
        }
    }

    pub fn sleep(&self, length: Duration) -> Result<(), Stopped> {
        self.wait_for(length, || Ok(None::<()>)).map(drop)
    }

    /// Repeats `attempt` until it gives a value, or gives `None` once `patience` is spent.
    pub fn wait_for<T, E: From<Stopped>>(
        &self,
        patience: Duration,
        mut attempt: impl FnMut() -> Result<Option<T>, E>,
    ) -> Result<Option<T>, E> {
        let started = Instant::now();
        loop {
            self.check()?;
            match attempt()? {
                None if started.elapsed() < patience => std::thread::sleep(POLL),
                outcome => return Ok(outcome),
            }
        }
    }
}
