//! Keeps the tray current, and notifies the person of new edits.

use std::thread;
use std::time::{Duration, Instant};

use alpha_app::{Home, News, TraySummary};
use tauri::{AppHandle, Manager};

use crate::{notices, tray, window};

const LOOK_EVERY: Duration = Duration::from_secs(2);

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
            let due = status.ok().and_then(|status| {
                let offered = status.team.map_or(0, |team| team.offered_to_me);
                news.notification_due(&status.edits, offered, is_watched, Instant::now())
            });
            if let Some(news) = due {
                notices::show(&app, &news, "Open Alpha Desk to review them.");
            }
            thread::sleep(LOOK_EVERY);
        }
    });
}
