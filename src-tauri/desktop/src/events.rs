//! What the page is told without asking.

use std::thread;
use std::time::Duration;

use alpha_app::{Home, Progress, Watcher};
use serde::Serialize;
use tauri::{AppHandle, Manager};
use tauri_specta::Event;

/// A sidecar's proposal must show within a second, the page's own read included.
const LOOK_EVERY: Duration = Duration::from_millis(200);

/// Some process has changed an edit, a run, the replica or the settings.
#[derive(Clone, Serialize, specta::Type, Event)]
pub(crate) struct Changed;

#[derive(Clone, Serialize, specta::Type, Event)]
pub(crate) struct SyncProgressed(pub Progress);

#[derive(Clone, Serialize, specta::Type, Event)]
pub(crate) struct FieldsRead {
    pub done: usize,
    pub total: usize,
}

pub(crate) fn announce_changes(app: AppHandle) {
    thread::spawn(move || {
        let mut watcher = Watcher::default();
        loop {
            if watcher.changed(&app.state::<Home>()) {
                send(&app, Changed);
            }
            thread::sleep(LOOK_EVERY);
        }
    });
}

pub(crate) fn send(app: &AppHandle, event: impl Event + Serialize + Clone) {
    if let Err(error) = event.emit(app) {
        tracing::warn!("could not reach the window: {error}");
    }
}
