//! The system's notifications.

use tauri::AppHandle;
use tauri_plugin_notification::NotificationExt;

pub(crate) fn show(app: &AppHandle, title: &str, body: &str) {
    // Linux desktops read markup in the body.
    let body = body.replace('<', "‹").replace('>', "›");
    if let Err(error) = app.notification().builder().title(title).body(body).show() {
        tracing::warn!("could not notify: {error}");
    }
}
