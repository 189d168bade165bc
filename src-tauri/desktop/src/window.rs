//! The one window.

use tauri::{AppHandle, Url, WebviewUrl, WebviewWindowBuilder};

use crate::commands::preferences;

/// Runs before the page does, so that a test can fail on a violation from the first byte on.
const RECORD_VIOLATIONS: &str = "
    window.cspViolations = [];
    addEventListener('securitypolicyviolation', (event) => {
        cspViolations.push(`${event.effectiveDirective}: ${event.blockedURI}`);
    });";

pub(crate) fn open(app: &AppHandle) -> tauri::Result<()> {
    let dev_server = app.config().build.dev_url.clone().filter(|_| tauri::is_dev());
    WebviewWindowBuilder::new(app, "main", WebviewUrl::default())
        .title("Alpha Desk")
        .initialization_script(RECORD_VIOLATIONS)
        .inner_size(1280.0, 800.0)
        .min_inner_size(860.0, 540.0)
        .theme(preferences::theme(app.clone()).native())
        // Only the app's own page may hold its powers. Links open in the system's browser.
        .on_navigation(move |url| {
            is_own_page(url) || dev_server.as_ref().is_some_and(|dev| dev.origin() == url.origin())
        })
        .build()
        .map(drop)
}

fn is_own_page(url: &Url) -> bool {
    url.scheme() == "tauri" || (cfg!(windows) && url.host_str() == Some("tauri.localhost"))
}
