//! The syncs that this process starts, and stopping them.

use std::sync::{Mutex, RwLock};
use std::thread;
use std::time::{Duration, Instant};

use alpha_app::{Cancel, Home, Problem, ProblemCode, Schedule, SyncRequest, lock};
use tauri::{AppHandle, Manager};

use crate::notices;

const LOOK_EVERY: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(crate) struct Syncs {
    of_the_window: Mutex<Cancel>,
    quitting: Cancel,
    /// Each sync holds it shared.
    running: RwLock<()>,
}

impl Syncs {
    pub(crate) fn of_the_window<T>(&self, work: impl FnOnce(&Cancel) -> T) -> T {
        let cancel = Cancel::default();
        *lock(&self.of_the_window) = cancel.clone();
        let _running = self.running.read();
        work(&cancel)
    }

    pub(crate) fn cancel_the_windows(&self) {
        lock(&self.of_the_window).cancel();
    }

    pub(crate) fn quit(&self, patience: Duration) {
        self.cancel_the_windows();
        self.quitting.cancel();
        let started = Instant::now();
        while self.running.try_write().is_err() && started.elapsed() < patience {
            thread::sleep(Duration::from_millis(10));
        }
    }

    fn in_the_background<T>(&self, work: impl FnOnce(&Cancel) -> T) -> T {
        let _running = self.running.read();
        work(&self.quitting)
    }
}

pub(crate) fn keep_to_schedule(app: AppHandle) {
    thread::spawn(move || {
        let (mut schedule, syncs) = (Schedule::default(), app.state::<Syncs>());
        while !syncs.quitting.is_cancelled() {
            if let Ok(desk) = app.state::<Home>().desk() {
                syncs.in_the_background(|cancel| schedule.sync_if_due(&desk, cancel));
            }
            thread::sleep(LOOK_EVERY);
        }
    });
}

/// For the tray, which has no other place to show a failure.
pub(crate) fn sync_now(app: AppHandle) {
    thread::spawn(move || {
        let sync = |cancel: &Cancel| {
            Ok(app.state::<Home>().desk()?.review().syncing().sync(
                SyncRequest::default(),
                &|_| {},
                cancel,
            )?)
        };
        match app.state::<Syncs>().in_the_background(sync) {
            Err(Problem { code, message, .. }) if code != ProblemCode::Cancelled => {
                notices::show(&app, "The sync failed", &message)
            }
            _ => {}
        }
    });
}
