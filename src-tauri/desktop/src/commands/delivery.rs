//! The ways in which approved edits leave the app.

use std::path::PathBuf;

use alpha_app::{Applied, Problem};
use serde::Serialize;
use tauri::AppHandle;

use super::{on_desk, reviewer};
use crate::dialogs;

#[derive(Serialize, specta::Type)]
pub(crate) struct Exported {
    file: PathBuf,
    edits: u32,
}

/// Gives nothing if the person closes the dialog.
#[tauri::command]
#[specta::specta]
pub(crate) async fn export_script(app: AppHandle) -> Result<Option<Exported>, Problem> {
    on_desk(app, |desk, app| {
        let Some(file) = dialogs::save(app, "Export approved SQL", "approved-edits.sql") else {
            return Ok(None);
        };
        Ok(Some(Exported { edits: desk.funds().export_script(&file)?, file }))
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn apply_to_sample_origin(app: AppHandle) -> Result<Applied, Problem> {
    on_desk(app, |desk, _| desk.apply_to_sample_origin(&reviewer(desk)?)).await
}
