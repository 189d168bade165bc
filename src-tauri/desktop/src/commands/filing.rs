//! Adding and removing documents.

use std::path::PathBuf;

use alpha_app::{AddedFile, Problem, StoredFile};
use serde::Deserialize;
use tauri::{AppHandle, Manager};

use super::on_desk;
use crate::dialogs;
use crate::drops::Dropped;

/// Where the paths come from.
#[derive(Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Intake {
    Drop,
    FileDialog,
    FolderDialog,
}

/// Gives nothing if the person closes the dialog.
#[tauri::command]
#[specta::specta]
pub(crate) async fn add_documents(
    app: AppHandle,
    key: i64,
    from: Intake,
) -> Result<Option<Vec<AddedFile>>, Problem> {
    on_desk(app, move |desk, app| {
        Ok(from.paths(app)?.map(|paths| desk.funds().add_materials(key, &paths)).transpose()?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn remove_document(
    app: AppHandle,
    key: i64,
    file: String,
) -> Result<String, Problem> {
    on_desk(app, move |desk, _| Ok(desk.funds().remove_material(key, &file)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn restore_document(
    app: AppHandle,
    key: i64,
    file: String,
) -> Result<String, Problem> {
    on_desk(app, move |desk, _| Ok(desk.funds().restore_material(key, &file)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn removed_documents(
    app: AppHandle,
    key: i64,
) -> Result<Vec<StoredFile>, Problem> {
    on_desk(app, move |desk, _| Ok(desk.funds().removed_materials(key)?)).await
}

impl Intake {
    fn paths(self, app: &AppHandle) -> Result<Option<Vec<PathBuf>>, Problem> {
        Ok(match self {
            Self::Drop => Some(app.state::<Dropped>().take()?),
            Self::FileDialog => dialogs::open_several(app, "Add documents"),
            Self::FolderDialog => dialogs::folder(app, "Add a folder").map(|folder| vec![folder]),
        })
    }
}
