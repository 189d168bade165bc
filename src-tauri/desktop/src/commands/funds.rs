//! Providers, a fund's page and its documents.

use std::path::Path;

use alpha_app::{CellChange, EditView, FundPage, Invitation, Problem, Provider, Saved};
use tauri::AppHandle;

use super::{on_desk, reviewer};
use crate::dialogs;
use crate::error::ShellError;

/// A model chose the file and its name, so anything that might run is only shown in its folder.
const SAFE_TO_OPEN: [&str; 4] = ["pdf", "html", "htm", "txt"];

#[tauri::command]
#[specta::specta]
pub(crate) async fn providers(app: AppHandle) -> Result<Vec<Provider>, Problem> {
    on_desk(app, |desk, _| Ok(desk.funds().providers()?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) fn invitations(provider: &str) -> Vec<Invitation> {
    alpha_app::invitations(provider)
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn fund_page(app: AppHandle, key: i64) -> Result<FundPage, Problem> {
    on_desk(app, move |desk, _| Ok(desk.funds().fund_page(key)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn propose_value(
    app: AppHandle,
    cell: CellChange,
) -> Result<Vec<EditView>, Problem> {
    on_desk(app, |desk, _| Ok(desk.funds().propose_value(&reviewer(desk)?, cell)?)).await
}

/// Gives nothing if the person closes the dialog.
#[tauri::command]
#[specta::specta]
pub(crate) async fn add_document(app: AppHandle, key: i64) -> Result<Option<Saved>, Problem> {
    on_desk(app, move |desk, app| {
        let chosen = dialogs::open(app, "Add a document");
        Ok(chosen.map(|file| desk.funds().add_material(key, &file)).transpose()?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn open_document(app: AppHandle, key: i64, file: String) -> Result<(), Problem> {
    on_desk(app, move |desk, _| {
        let path = desk.funds().material(key, &file)?;
        let is_safe = path
            .extension()
            .is_some_and(|end| SAFE_TO_OPEN.iter().any(|safe| end.eq_ignore_ascii_case(safe)));
        let shown: &Path = if is_safe { &path } else { path.parent().unwrap_or(&path) };
        Ok(tauri_plugin_opener::open_path(shown, None::<&str>).map_err(ShellError::from)?)
    })
    .await
}
