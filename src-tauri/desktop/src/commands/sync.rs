//! The Status screen, and the sync that a person starts.

use std::path::PathBuf;

use alpha_app::{Cancel, Desk, Home, Problem, Progress, Status, SyncOptions, SyncRequest, Synced};
use serde::Serialize;
use tauri::{AppHandle, Manager, State};

use super::on_desk;
use crate::events::{self, SyncProgressed};
use crate::syncs::Syncs;

#[derive(Serialize, specta::Type)]
pub(crate) struct Places {
    settings_file: PathBuf,
    user_folder: Option<PathBuf>,
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn status(app: AppHandle) -> Result<Status, Problem> {
    on_desk(app, |desk, _| desk.status()).await
}

#[tauri::command]
#[specta::specta]
pub(crate) fn places(home: State<Home>) -> Result<Places, Problem> {
    Ok(Places { settings_file: home.folders()?.settings_file(), user_folder: std::env::home_dir() })
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn sync(app: AppHandle, new_origin: bool, full: bool) -> Result<Synced, Problem> {
    let request = SyncRequest { options: SyncOptions { new_origin, full }, discard_local: None };
    syncing(app, |desk, _, show, cancel| {
        Ok(desk.review().syncing().sync_with_team(request, show, cancel)?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) fn cancel_sync(syncs: State<Syncs>) {
    syncs.cancel_the_windows();
}

/// Runs work that syncs, with its progress shown and Cancel working.
pub(super) async fn syncing<T: Send + 'static>(
    app: AppHandle,
    work: impl FnOnce(&Desk, &AppHandle, &dyn Fn(Progress), &Cancel) -> Result<T, Problem>
    + Send
    + 'static,
) -> Result<T, Problem> {
    on_desk(app, move |desk, app| {
        app.state::<Syncs>().of_the_window(|cancel| {
            work(desk, app, &|now| events::send(app, SyncProgressed(now)), cancel)
        })
    })
    .await
}
