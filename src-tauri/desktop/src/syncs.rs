//! The syncs that this process starts, and stopping them.

use std::sync::RwLock;
use std::thread;
use std::time::{Duration, Instant};

use alpha_app::{Cancel, Desk, Home, Problem, ProblemCode, Schedule, SyncRequest, TeamSchedule};
use tauri::{AppHandle, Manager};

use crate::latest_work::LatestWork;
use crate::{notices, team_notices, window};

const LOOK_EVERY: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(crate) struct Syncs {
    of_the_window: LatestWork,
    /// The window can be busy with the team record during a sync, and stop one without the other.
    with_the_team: LatestWork,
    quitting: Cancel,
    /// Each sync holds it shared.
    running: RwLock<()>,
}

impl Syncs {
    pub(crate) fn of_the_window<T>(&self, work: impl FnOnce(&Cancel) -> T) -> T {
        self.stoppable_by(&self.of_the_window, work)
    }

    pub(crate) fn cancel_the_windows(&self) {
        self.of_the_window.cancel();
    }

    pub(crate) fn with_the_team<T>(&self, work: impl FnOnce(&Cancel) -> T) -> T {
        self.stoppable_by(&self.with_the_team, work)
    }

    pub(crate) fn cancel_the_teams(&self) {
        self.with_the_team.cancel();
    }

    pub(crate) fn quit(&self, patience: Duration) {
        self.cancel_the_windows();
        self.cancel_the_teams();
        self.quitting.cancel();
        let started = Instant::now();
        while self.running.try_write().is_err() && started.elapsed() < patience {
            thread::sleep(Duration::from_millis(10));
        }
    }

    pub(crate) fn in_the_background<T>(&self, work: impl FnOnce(&Cancel) -> T) -> T {
        let _running = self.running.read();
        work(&self.quitting)
    }

    fn stoppable_by<T>(&self, latest: &LatestWork, work: impl FnOnce(&Cancel) -> T) -> T {
        let cancel = latest.begin();
        let _running = self.running.read();
        work(&cancel)
    }
}

/// Each has a thread of its own, so that a long sync holds up no hand-over.
pub(crate) fn keep_to_schedules(app: &AppHandle) {
    let (mut replica, mut team) = (Schedule::default(), TeamSchedule::default());
    keep_to(app.clone(), move |_, desk, cancel| replica.sync_if_due(desk, cancel));
    keep_to(app.clone(), move |app, desk, cancel| {
        team.sync_if_due(desk, window::current(app).is_some(), cancel)
    });
}

fn keep_to(
    app: AppHandle,
    mut sync_if_due: impl FnMut(&AppHandle, &Desk, &Cancel) -> Vec<String> + Send + 'static,
) {
    thread::spawn(move || {
        let syncs = app.state::<Syncs>();
        while !syncs.quitting.is_cancelled() {
            if let Ok(desk) = app.state::<Home>().desk() {
                let warnings = syncs.in_the_background(|cancel| sync_if_due(&app, &desk, cancel));
                team_notices::add(&app, warnings);
            }
            thread::sleep(LOOK_EVERY);
        }
    });
}

/// For the tray, which has no other place to show a failure.
pub(crate) fn sync_now(app: AppHandle) {
    thread::spawn(move || {
        let sync = |cancel: &Cancel| {
            Ok(app.state::<Home>().desk()?.review().syncing().sync_with_team(
                SyncRequest::default(),
                &|_| {},
                cancel,
            )?)
        };
        match app.state::<Syncs>().in_the_background(sync) {
            Err(Problem { code, message, .. }) if code != ProblemCode::Cancelled => {
                notices::show(&app, "The sync failed", &message)
            }
            Ok(synced) if !synced.report.warnings.is_empty() => {
                notices::show(&app, "Synced, with a warning", &synced.report.warnings.join("\n"))
            }
            _ => {}
        }
    });
}
