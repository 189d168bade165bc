//! The icon in the tray, and its menu.

use std::time::Duration;

use alpha_app::{TraySign, TraySummary};
use tauri::image::Image;
use tauri::menu::{MenuBuilder, MenuItem};
use tauri::tray::{TrayIcon, TrayIconBuilder};
use tauri::{AppHandle, Manager, Wry, include_image};

use crate::syncs;
use crate::window::{self, Screen};

struct Tray {
    icon: TrayIcon,
    replica: MenuItem<Wry>,
    edits: MenuItem<Wry>,
    sync: MenuItem<Wry>,
}

/// Without one the app still works, and quits with its window.
pub(crate) fn create(app: &AppHandle) {
    match Tray::new(app) {
        Ok(tray) => drop(app.manage(tray)),
        Err(error) => tracing::warn!("there is no tray: {error}"),
    }
}

pub(crate) fn show(app: &AppHandle, summary: &TraySummary) {
    if let Some(Err(error)) = app.try_state::<Tray>().map(|tray| tray.show(summary)) {
        tracing::warn!("could not update the tray: {error}");
    }
}

pub(crate) fn is_shown(app: &AppHandle) -> bool {
    app.try_state::<Tray>().is_some() && desktop_has_a_tray()
}

/// At login the desktop's panel may start after this app.
pub(crate) fn appears(app: &AppHandle) -> bool {
    (0..20).any(|_| {
        std::thread::sleep(Duration::from_millis(500));
        is_shown(app)
    })
}

impl Tray {
    fn new(app: &AppHandle) -> tauri::Result<Self> {
        let line = || MenuItem::new(app, "", false, None::<&str>);
        let (replica, edits, sync) =
            (line()?, line()?, MenuItem::with_id(app, "sync", "Sync now", false, None::<&str>)?);
        let menu = MenuBuilder::new(app).items(&[&replica, &edits]).separator().item(&sync);
        let menu = menu
            .text("review", "Review")
            .text("open", "Open Alpha Desk")
            .separator()
            .text("quit", "Quit")
            .build()?;
        let icon = TrayIconBuilder::with_id("alpha-desk")
            .icon(image(TraySign::UpToDate))
            .tooltip("Alpha Desk")
            .menu(&menu);
        let icon = icon.on_menu_event(|app, event| match event.id.as_ref() {
            "sync" => syncs::sync_now(app.clone()),
            "review" => window::show(app, Some(Screen::Review)),
            "open" => window::show(app, None),
            "quit" => app.exit(0),
            _ => {}
        });
        // Elsewhere a click opens the menu.
        #[cfg(target_os = "linux")]
        let icon = icon.on_tray_icon_event(|icon, _| window::show(icon.app_handle(), None));
        Ok(Self { icon: icon.build(app)?, replica, edits, sync })
    }

    fn show(
        &self,
        TraySummary { sign, replica, edits, can_sync }: &TraySummary,
    ) -> tauri::Result<()> {
        self.icon.set_icon(Some(image(*sign)))?;
        self.icon.set_tooltip(Some(format!("Alpha Desk\n{replica}\n{edits}")))?;
        self.sync.set_enabled(*can_sync)?;
        self.edits.set_text(edits)?;
        self.replica.set_text(replica)
    }
}

fn image(sign: TraySign) -> Image<'static> {
    match sign {
        TraySign::UpToDate => include_image!("icons/tray/up-to-date.png"),
        TraySign::Syncing => include_image!("icons/tray/syncing.png"),
        TraySign::Stale => include_image!("icons/tray/stale.png"),
        TraySign::Failed => include_image!("icons/tray/failed.png"),
        TraySign::EditsWaiting => include_image!("icons/tray/edits-waiting.png"),
    }
}

/// Plain GNOME has none, and creating an icon succeeds all the same.
#[cfg(target_os = "linux")]
fn desktop_has_a_tray() -> bool {
    let ask = || -> zbus::Result<bool> {
        let bus = zbus::blocking::Connection::session()?;
        Ok(zbus::blocking::fdo::DBusProxy::new(&bus)?
            .name_has_owner("org.kde.StatusNotifierWatcher".try_into()?)?)
    };
    ask().unwrap_or_default()
}

#[cfg(not(target_os = "linux"))]
fn desktop_has_a_tray() -> bool {
    true
}
