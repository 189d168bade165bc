//! Waiting for a condition, with enough patience for a loaded machine.

use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

/// Longer than anything that the product itself waits for in a test.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// Polls until `probe` finds something; fails the test, naming `what`, if it never does.
#[track_caller]
#[expect(clippy::disallowed_methods, reason = "the clock only decides when to give up")]
pub fn until<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[track_caller]
pub fn for_exit(child: &mut Child) -> ExitStatus {
    until("the process to exit", || child.try_wait().expect("poll the process"))
}
