//! Connecting AI clients.

use std::path::PathBuf;

use alpha_app::{Problem, Registration};
use tauri::AppHandle;

use super::on_home;
use crate::dialogs;

#[tauri::command]
#[specta::specta]
pub(crate) async fn assistants(app: AppHandle) -> Result<Vec<Registration>, Problem> {
    on_home(app, |home, _| home.assistants()).await
}

/// With no file, the person chooses one.
#[tauri::command]
#[specta::specta]
pub(crate) async fn connect(
    app: AppHandle,
    id: String,
    file: Option<PathBuf>,
    force: bool,
) -> Result<(), Problem> {
    on_home(app, move |home, app| {
        file.iter().try_for_each(|file| home.require_listed(&id, file))?;
        let file = file.or_else(|| dialogs::open(app, "Choose its settings file"));
        file.map_or(Ok(()), |file| home.connect(&id, &file, force))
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
