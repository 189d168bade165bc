//! No call may outlast 50 seconds, since the strictest clients give up after a minute.

use std::time::Duration;

use alpha_app::{Cancel, Limits, Problem};

use crate::error::CliError;

/// Work that can stop does so now, and says why itself.
const WORK: Duration = Duration::from_secs(45);
/// How much longer work that cannot stop is waited for.
const GRACE: Duration = Duration::from_secs(3);

/// For a call that has just arrived.
pub(super) fn limits() -> Limits {
    Limits::new(&Cancel::default(), WORK)
}

/// Gives `work`'s answer, or says in time that it has none yet. Once `cancelled` completes, the
/// work is asked to stop.
pub(super) async fn within<T>(
    limits: &Limits,
    cancelled: impl Future,
    work: impl Future<Output = Result<T, Problem>>,
) -> Result<T, Problem> {
    let relay = async {
        cancelled.await;
        limits.cancel().cancel();
        std::future::pending().await
    };
    tokio::select! {
        done = work => done,
        never = relay => never,
        () = tokio::time::sleep(limits.remaining() + GRACE) => {
            Err(CliError::StillRunning(limits.elapsed().as_secs()).into())
        }
    }
}

#[cfg(test)]
mod tests {
    use std::future::pending;

    use super::*;
    use crate::runtime;

    #[test]
    fn work_that_cannot_stop_is_answered_for_and_left_to_go_on() {
        let limits = Limits::new(&Cancel::default(), Duration::ZERO);
        let answer = runtime::block_on(within::<()>(&limits, pending::<()>(), pending()));
        assert_eq!(answer.unwrap_err().code, "still_running");
        assert!(!limits.cancel().is_cancelled());
    }
}
