//! Notices what any process does to the home, and tells the page, the tray and the person.

use std::thread;
use std::time::{Duration, Instant};

use alpha_app::{Cancel, EditsAhead, Home, News, TraySummary};
use tauri::{AppHandle, Manager};

use crate::events::{self, Changed};
use crate::{notices, tray, window};

/// A sidecar's proposal must show within a second, the page's own read included.
const FOR_THE_PAGE: Duration = Duration::from_millis(200);
const FOR_THE_TRAY: Duration = Duration::from_secs(2);

/// For a window that is about to open, until it has closed.
pub(crate) fn for_the_page(app: AppHandle, closed: Cancel) {
    thread::spawn(move || {
        let home = app.state::<Home>();
        let mut watcher = app.state::<EditsAhead>().read_and_watch(&home);
        while !closed.is_cancelled() {
            if watcher.changed(&home) {
                events::send(&app, Changed);
            }
            thread::sleep(FOR_THE_PAGE);
        }
    });
}

pub(crate) fn for_the_tray(app: AppHandle) {
    thread::spawn(move || {
        let (mut shown, mut news) = (None, News::default());
        loop {
            let status = app.state::<Home>().desk().and_then(|desk| desk.status());
            let summary = TraySummary::of(status.as_ref());
            if shown.as_ref() != Some(&summary) {
                tray::show(&app, shown.insert(summary));
            }
            let is_watched =
                window::current(&app).is_some_and(|window| window.is_focused().unwrap_or_default());
            if let Some(news) = status
                .ok()
                .and_then(|status| news.notification_due(&status.edits, is_watched, Instant::now()))
            {
                notices::show(&app, &news, "Open Alpha Desk to review them.");
            }
            thread::sleep(FOR_THE_TRAY);
        }
    });
}
