//! The one window. Closing it frees the web view, and the tray opens another.

use std::sync::Mutex;

use alpha_app::{Cancel, lock};
use serde::Serialize;
use tauri::{
    AppHandle, Manager, Url, WebviewUrl, WebviewWindow, WebviewWindowBuilder, Window, WindowEvent,
};

use crate::events::{self, ScreenRequested};
use crate::text_size::TextSize;
use crate::theme::Theme;
use crate::{changes, store};

const LABEL: &str = "main";
const SIZE: &str = "size";

/// Runs before the page does, so that a test can fail on a violation from the first byte on.
const RECORD_VIOLATIONS: &str = "
    window.cspViolations = [];
    addEventListener('securitypolicyviolation', (event) => {
        cspViolations.push(`${event.effectiveDirective}: ${event.blockedURI}`);
    });";

#[derive(Clone, Copy, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Screen {
    Review,
}

/// It waits here for a page that may not have loaded yet.
#[derive(Default)]
pub(crate) struct Destination(Mutex<Option<Screen>>);

impl Destination {
    pub(crate) fn take(&self) -> Option<Screen> {
        lock(&self.0).take()
    }
}

pub(crate) fn current(app: &AppHandle) -> Option<WebviewWindow> {
    app.get_webview_window(LABEL)
}

/// Opens it, or brings it to the front.
pub(crate) fn show(app: &AppHandle, screen: Option<Screen>) {
    *lock(&app.state::<Destination>().0) = screen;
    events::send(app, ScreenRequested);
    let app = app.clone();
    // On Windows, building a window inside an event's handler never returns.
    std::thread::spawn(move || {
        let shown = current(&app)
            .map_or_else(|| open(&app), |window| window.unminimize().and(window.set_focus()));
        shown.unwrap_or_else(|error| tracing::warn!("could not show the window: {error}"));
    });
}

pub(crate) fn remember_size(window: &Window, event: &WindowEvent) {
    if let (WindowEvent::CloseRequested { .. }, Ok(size), Ok(scale)) =
        (event, window.inner_size(), window.scale_factor())
        && !window.is_maximized().unwrap_or_default()
        && let Err(problem) =
            store::set(window.app_handle(), SIZE, <(f64, f64)>::from(size.to_logical::<f64>(scale)))
    {
        tracing::warn!("{}", problem.message);
    }
}

pub(crate) fn open(app: &AppHandle) -> tauri::Result<()> {
    let (width, height) = store::get(app, SIZE).unwrap_or((1280.0, 800.0));
    let closed = Cancel::default();
    changes::tell_the_page(app.clone(), closed.clone());
    let dev_server = app.config().build.dev_url.clone().filter(|_| tauri::is_dev());
    let window = WebviewWindowBuilder::new(app, LABEL, WebviewUrl::default())
        .title("Alpha Desk")
        .initialization_script(RECORD_VIOLATIONS)
        .inner_size(width, height)
        .prevent_overflow()
        .theme(Theme::saved(app).native())
        // Only the app's own page may hold its powers. Links open in the system's browser.
        .on_navigation(move |url| {
            is_own_page(url) || dev_server.as_ref().is_some_and(|dev| dev.origin() == url.origin())
        })
        .build()?;
    window.on_window_event(move |event| {
        if matches!(event, WindowEvent::Destroyed) {
            closed.cancel();
        }
    });
    #[cfg(target_os = "linux")]
    reload_after_a_crash(&window)?;
    TextSize::saved(app).apply(&window)
}

/// A fault in a graphics driver can end the page's process, and the window would stay blank. Tauri
/// reloads the page on macOS, and Windows offers to.
#[cfg(target_os = "linux")]
fn reload_after_a_crash(window: &WebviewWindow) -> tauri::Result<()> {
    use std::cell::Cell;
    use std::time::{Duration, Instant};

    use webkit2gtk::WebViewExt;

    /// A page that crashes again this soon would do so for ever.
    const TOO_SOON: Duration = Duration::from_secs(10);

    window.with_webview(|view| {
        let last_crash = Cell::new(None::<Instant>);
        view.inner().connect_web_process_terminated(move |view, reason| {
            tracing::warn!("the page's process ended: {reason:?}");
            if last_crash.replace(Some(Instant::now())).is_none_or(|at| at.elapsed() > TOO_SOON) {
                view.reload();
            }
        });
    })
}

fn is_own_page(url: &Url) -> bool {
    url.scheme() == "tauri" || (cfg!(windows) && url.host_str() == Some("tauri.localhost"))
}
