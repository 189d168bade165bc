//! Connecting AI clients.

use std::path::PathBuf;
use std::sync::Mutex;

use alpha_app::{Problem, Registration, lock};
use tauri::{AppHandle, Manager};

use super::on_home;
use crate::dialogs;

/// The client and the file that the person last chose by hand, which the page may then name.
#[derive(Default)]
pub(crate) struct ChosenFile(Mutex<Option<(String, PathBuf)>>);

#[tauri::command]
#[specta::specta]
pub(crate) async fn assistants(app: AppHandle) -> Result<Vec<Registration>, Problem> {
    on_home(app, |home, _| home.assistants()).await
}

/// Nothing is written yet.
#[tauri::command]
#[specta::specta]
pub(crate) async fn choose_client_file(
    app: AppHandle,
    id: String,
) -> Result<Option<Registration>, Problem> {
    on_home(app, move |home, app| {
        let Some(file) = dialogs::open(app, "Choose its settings file") else { return Ok(None) };
        let preview = home.preview_connection(&id, &file)?;
        *lock(&app.state::<ChosenFile>().0) = Some((id, file));
        Ok(Some(preview))
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn connect(
    app: AppHandle,
    id: String,
    file: PathBuf,
    force: bool,
) -> Result<(), Problem> {
    on_home(app, move |home, app| {
        if *lock(&app.state::<ChosenFile>().0) != Some((id.clone(), file.clone())) {
            home.require_listed(&id, &file)?;
        }
        home.connect(&id, &file, force)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn disconnect(app: AppHandle, id: String, file: PathBuf) -> Result<(), Problem> {
    on_home(app, move |home, _| {
        home.require_listed(&id, &file).and_then(|()| home.disconnect(&id, &file, false))
    })
    .await
}
