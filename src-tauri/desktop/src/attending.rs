//! Runs in the background: keeping the computer awake for them, resuming them, and telling of them.

use std::thread;
use std::time::Duration;

use alpha_app::research::{AdapterMode, RunId, RunStatus, RunSummary, StopReason};
use alpha_app::{Attendant, Desk, Home, Problem};
use tauri::{AppHandle, Manager};

use crate::notices;

const LOOK_EVERY: Duration = Duration::from_secs(2);

pub(crate) fn execute(app: &AppHandle, desk: &Desk, run: &RunId) -> Result<RunSummary, Problem> {
    let before = desk.lab().runs().summary(run)?;
    match before.adapter_mode {
        AdapterMode::Replay | AdapterMode::Local => app.state::<Attendant>().execute(desk, run),
        AdapterMode::Live => execute_live(app, desk, &before),
    }
}

/// It takes hours, so the computer is kept awake and the person is told when it ends.
fn execute_live(app: &AppHandle, desk: &Desk, before: &RunSummary) -> Result<RunSummary, Problem> {
    let run = &before.run_id;
    let _awake = keepawake::Builder::default()
        .idle(true)
        .reason("A research run is simulating")
        .app_name("Alpha Desk")
        .app_reverse_domain(&app.config().identifier)
        .create()
        .inspect_err(|error| tracing::warn!("the computer may sleep during this run: {error}"));
    let after = app.state::<Attendant>().execute(desk, run)?;
    let was_asked_for =
        matches!(after.stop_code, Some(StopReason::ByPerson | StopReason::AppClosed));
    if !was_asked_for
        && (&after.stop_reason, after.unfinished) != (&before.stop_reason, before.unfinished)
    {
        let news = match after.status {
            RunStatus::Completed => "has finished",
            _ if after.resumes_itself => "is paused",
            _ => "has stopped",
        };
        notices::show(
            app,
            &format!("The run on {} {news}", after.dataset),
            &format!("{} Survivors: {}.", after.status_text, after.survivors),
        );
    }
    Ok(after)
}

pub(crate) fn resume_paused_runs(app: AppHandle) {
    thread::spawn(move || {
        loop {
            // The Runs screen shows what is wrong with the settings or the ledger.
            if let Ok(desk) = app.state::<Home>().desk() {
                for run in app.state::<Attendant>().ready_to_resume(&desk).unwrap_or_default() {
                    let (app, desk) = (app.clone(), desk.clone());
                    thread::spawn(move || {
                        execute(&app, &desk, &run)
                            .inspect_err(|problem| tracing::warn!("{}", problem.message))
                    });
                }
            }
            thread::sleep(LOOK_EVERY);
        }
    });
}
