//! Runs blocking use cases where a signal or a client can still cancel them.

use std::io;

use alpha_app::{Cancel, Problem};

use crate::error::CliError;

pub(crate) fn block_on<T>(work: impl Future<Output = Result<T, Problem>>) -> Result<T, Problem> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(CliError::Start)?;
    let result = runtime.block_on(work);
    // Dropping the runtime would wait for a read of stdin, which nothing can interrupt.
    runtime.shutdown_background();
    result
}

/// Runs `work` on its own thread. Once `stop` completes, it is cancelled and awaited.
pub(crate) async fn cancellable<T: Send + 'static>(
    stop: impl Future,
    work: impl FnOnce(&Cancel) -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    let cancel = Cancel::default();
    let watched = cancel.clone();
    let mut working = tokio::task::spawn_blocking(move || work(&watched));
    let finished = tokio::select! {
        finished = &mut working => finished,
        _ = stop => {
            cancel.cancel();
            working.await
        }
    };
    finished.map_err(CliError::from)?
}

/// Completes on Ctrl-C or SIGTERM. From this call on, neither kills the process.
pub(crate) fn stop_signal() -> Result<impl Future<Output = ()>, Problem> {
    let (mut interrupt, mut terminate) = listen().map_err(CliError::Start)?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(unix)]
fn listen() -> io::Result<(tokio::signal::unix::Signal, tokio::signal::unix::Signal)> {
    use tokio::signal::unix::{SignalKind, signal};
    Ok((signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?))
}

#[cfg(windows)]
fn listen() -> io::Result<(tokio::signal::windows::CtrlC, tokio::signal::windows::CtrlBreak)> {
    use tokio::signal::windows::{ctrl_break, ctrl_c};
    Ok((ctrl_c()?, ctrl_break()?))
}
