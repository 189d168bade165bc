//! Updates. The endpoint and the public key are set when a release is built, or else they are off.

use std::sync::Mutex;
use std::time::Duration;

use alpha_app::{Attendant, Home, PROXY_HINT, Problem, lock};
use jiff::Timestamp;
use serde::Serialize;
use tauri::{AppHandle, Manager, State, async_runtime};
use tauri_plugin_updater::{Error, Update, UpdaterExt};
use tauri_specta::Event;

use crate::events;
use crate::notices;

const DAY: Duration = Duration::from_hours(24);
/// The day is on the wall clock, which runs on while the computer sleeps.
const LOOK_EVERY: Duration = Duration::from_mins(10);
const SILENCE: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(crate) struct Updates(Mutex<Known>);

#[derive(Default)]
struct Known {
    checked_at: Option<Timestamp>,
    offer: Option<Update>,
}

#[derive(Serialize, specta::Type)]
pub(crate) struct UpdateStatus {
    version: String,
    are_on: bool,
    checked_at: Option<Timestamp>,
    /// A newer version, and its notes.
    offer: Option<(String, String)>,
}

#[derive(Clone, Serialize, specta::Type, Event)]
pub(crate) struct Downloaded {
    percent: u8,
}

#[derive(Clone, Serialize, specta::Type, Event)]
pub(crate) struct UpdateChecked;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum UpdateError {
    #[error("The update's signature is not valid, so nothing was changed")]
    #[diagnostic(
        code(bad_signature),
        help("Try again later. If it happens again, tell whoever gave you Alpha Desk")
    )]
    Signature,

    #[error("The update could not be fetched, so nothing was changed: {0}")]
    #[diagnostic(code(update_unreachable), help("Check the network, then try again. {PROXY_HINT}"))]
    Fetch(Error),

    #[error("The update could not be installed: {0}")]
    #[diagnostic(code(update_failed), help("Download the new installer, and open it yourself"))]
    Install(Error),

    #[error("There is no update to install")]
    #[diagnostic(code(no_update), severity(Warning), help("Check for updates first"))]
    Nothing,
}

/// Checks at launch, and then daily. A check that fails is tried again sooner.
pub(crate) fn start(app: &AppHandle) -> tauri::Result<()> {
    if !are_on(app) {
        return Ok(());
    }
    app.plugin(tauri_plugin_updater::Builder::new().build())?;
    let app = app.clone();
    std::thread::spawn(move || {
        loop {
            let before = update_status(app.clone(), app.state());
            if before
                .checked_at
                .is_none_or(|at| Timestamp::now().duration_since(at).unsigned_abs() >= DAY)
            {
                match async_runtime::block_on(check_for_update(app.clone())) {
                    Ok(Some(version)) if before.offer.is_none() => {
                        notices::show(
                            &app,
                            &format!("Alpha Desk {version} is ready"),
                            "Install it under Settings when it suits you.",
                        );
                    }
                    Ok(_) => {}
                    Err(problem) => tracing::warn!("{}", problem.message),
                }
            }
            std::thread::sleep(LOOK_EVERY);
        }
    });
    Ok(())
}

#[tauri::command]
#[specta::specta]
pub(crate) fn update_status(app: AppHandle, updates: State<Updates>) -> UpdateStatus {
    let known = lock(&updates.0);
    UpdateStatus {
        version: app.package_info().version.to_string(),
        are_on: are_on(&app),
        checked_at: known.checked_at,
        offer: known
            .offer
            .as_ref()
            .map(|update| (update.version.clone(), update.body.clone().unwrap_or_default())),
    }
}

/// Returns the newer version, if there is one.
#[tauri::command]
#[specta::specta]
pub(crate) async fn check_for_update(app: AppHandle) -> Result<Option<String>, Problem> {
    are_on(&app).then_some(()).ok_or(UpdateError::Nothing)?;
    // Broken settings must not keep away the update that may mend them.
    let proxy = app.state::<Home>().desk().map(|desk| desk.settings().proxy.clone());
    let proxy = proxy.unwrap_or_default();
    let proxy = reqwest::Proxy::custom(move |url| proxy.to_reach(url));
    let updater = app
        .updater_builder()
        .configure_client(move |client| {
            client.connect_timeout(SILENCE).read_timeout(SILENCE).proxy(proxy.clone())
        })
        .build();
    let offer = updater.map_err(UpdateError::Fetch)?.check().await.map_err(UpdateError::Fetch)?;
    let version = offer.as_ref().map(|update| update.version.clone());
    *lock(&app.state::<Updates>().0) = Known { checked_at: Some(Timestamp::now()), offer };
    events::send(&app, UpdateChecked);
    Ok(version)
}

/// If it works, the app starts again.
#[tauri::command]
#[specta::specta]
pub(crate) async fn install_update(app: AppHandle) -> Result<(), Problem> {
    let update = lock(&app.state::<Updates>().0).offer.clone().ok_or(UpdateError::Nothing)?;
    let (mut done, mut shown) = (0, None);
    let progress = |length: usize, total: Option<u64>| {
        done += length as u64;
        let percent = total
            .and_then(|total| (done.min(total) * 100).checked_div(total))
            .unwrap_or_default() as u8;
        if shown.replace(percent) != Some(percent) {
            events::send(&app, Downloaded { percent });
        }
    };
    let package = update.download(progress, || {}).await.map_err(|error| match error {
        Error::Reqwest(_) | Error::Network(_) | Error::Io(_) => UpdateError::Fetch(error),
        _ => UpdateError::Signature,
    })?;
    crate::commands::on_home(app, move |home: &Home, app| {
        let install = || update.install(package).map_err(UpdateError::Install);
        // An update may be the cure for settings or a ledger that this release cannot read.
        match home.desk() {
            Ok(desk) => app.state::<Attendant>().while_idle(&desk, install)??,
            Err(_) => install()?,
        }
        app.request_restart();
        Ok(())
    })
    .await
}

fn are_on(app: &AppHandle) -> bool {
    app.config().plugins.0.contains_key("updater")
}
