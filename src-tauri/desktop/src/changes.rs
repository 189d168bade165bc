//! Tells the page what any process has changed in the home.

use std::thread;
use std::time::Duration;

use alpha_app::{Cancel, Home, Listings};
use tauri::{AppHandle, Manager};

use crate::events::{self, Changed};

/// A sidecar's proposal must show within a second, the page's own read included.
const LOOK_EVERY: Duration = Duration::from_millis(200);

/// For a window that is about to open, until it has closed.
pub(crate) fn tell_the_page(app: AppHandle, closed: Cancel) {
    thread::spawn(move || {
        let home = app.state::<Home>();
        let mut watcher = app.state::<Listings>().read_ahead(&home);
        while !closed.is_cancelled() {
            let changes = watcher.changes(&home);
            if !changes.is_empty() {
                events::send(&app, Changed(changes));
            }
            thread::sleep(LOOK_EVERY);
        }
    });
}
