//! The ways in which edits leave the app and enter it.
//!
//! A command that asks for a file gives nothing if the person closes the dialog.

use std::path::{Path, PathBuf};

use alpha_app::{Applied, Imported, Problem, PublishPlan, Published, Seen};
use serde::Serialize;
use tauri::AppHandle;

use super::sync::syncing;
use super::{on_desk, reviewer};
use crate::dialogs;

#[derive(Serialize, specta::Type)]
pub(crate) struct Exported {
    file: PathBuf,
    count: u32,
    warnings: Vec<String>,
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn set_publishing(app: AppHandle, on: bool) -> Result<(), Problem> {
    on_desk(app, move |desk, _| desk.set_publishing(on)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn plan_publishing(app: AppHandle) -> Result<PublishPlan, Problem> {
    syncing(app, |desk, _, show, cancel| Ok(desk.review().publishing().plan(show, cancel)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn publish(app: AppHandle, planned: Vec<Seen>) -> Result<Published, Problem> {
    syncing(app, move |desk, _, show, cancel| {
        Ok(desk.review().publishing().publish(&reviewer(desk)?, Some(&planned), show, cancel)?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn export_script(app: AppHandle) -> Result<Option<Exported>, Problem> {
    on_desk(app, |desk, app| {
        export(app, "Export approved SQL", "approved-edits.sql", |to| {
            let pending = desk.review().publishing().export_script(to)?;
            Ok((pending.approved, pending.warnings))
        })
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn save_copy(app: AppHandle) -> Result<Option<Exported>, Problem> {
    syncing(app, |desk, app, show, cancel| {
        export(app, "Save a copy with approved edits", "Global.db", |to| {
            let Applied { applied, warnings, .. } =
                desk.review().publishing().save_copy(to, show, cancel)?;
            Ok((applied, warnings))
        })
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn export_edits(
    app: AppHandle,
    with_documents: bool,
) -> Result<Option<Exported>, Problem> {
    on_desk(app, move |desk, app| {
        export(app, "Export edits", "edits.json", |to| {
            let (exchange, by) = (desk.review().exchange(), reviewer(desk)?);
            let count = match with_documents {
                true => exchange.export_with_documents(&by, to),
                false => exchange.export(&by, to),
            };
            Ok((count?, Vec::new()))
        })
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn export_history(
    app: AppHandle,
    search: String,
) -> Result<Option<Exported>, Problem> {
    on_desk(app, move |desk, app| {
        export(app, "Export history", "history.csv", |to| {
            Ok((desk.review().history().export(&search, to)?, Vec::new()))
        })
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn import_edits(app: AppHandle) -> Result<Option<Imported>, Problem> {
    on_desk(app, |desk, app| {
        let Some(file) = dialogs::open(app, "Import edits") else { return Ok(None) };
        Ok(Some(desk.review().exchange().import(&reviewer(desk)?, &file)?))
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn import_python_edits(app: AppHandle) -> Result<Imported, Problem> {
    syncing(app, |desk, _, show, cancel| {
        Ok(desk.funds().import_python_edits(&reviewer(desk)?, show, cancel)?)
    })
    .await
}

/// Returns where the file is kept.
#[tauri::command]
#[specta::specta]
pub(crate) async fn set_python_edits_aside(app: AppHandle) -> Result<Option<PathBuf>, Problem> {
    on_desk(app, |desk, _| Ok(desk.review().foreign_script().discard(&reviewer(desk)?)?)).await
}

/// `write` returns how many it has written, and warnings.
fn export(
    app: &AppHandle,
    title: &str,
    suggested_name: &str,
    write: impl FnOnce(&Path) -> Result<(u32, Vec<String>), Problem>,
) -> Result<Option<Exported>, Problem> {
    dialogs::save(app, title, suggested_name)
        .map(|file| write(&file).map(|(count, warnings)| Exported { file, count, warnings }))
        .transpose()
}
