//! Adding and removing documents.

use std::path::PathBuf;
use std::sync::Mutex;

use alpha_app::{
    AddedFile, FilingPlan, FilingPreview, Placement, Problem, RowRef, StoredFile, lock,
};
use serde::Deserialize;
use tauri::{AppHandle, Manager};

use super::on_desk;
use crate::dialogs;
use crate::drops::Dropped;
use crate::error::ShellError;
use crate::events::{self, FilesRead};
use crate::latest_work::LatestWork;

/// The plan that the page is previewing, and the way to call off the making of one.
#[derive(Default)]
pub(crate) struct Planned {
    plan: Mutex<Option<FilingPlan>>,
    reading: LatestWork,
}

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
    row: RowRef,
    from: Intake,
) -> Result<Option<Vec<AddedFile>>, Problem> {
    on_desk(app, move |desk, app| {
        let paths = from.paths(app, "Add documents")?;
        Ok(paths.map(|paths| desk.review().filing().add(&row, &paths)).transpose()?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn remove_document(
    app: AppHandle,
    row: RowRef,
    file: String,
) -> Result<String, Problem> {
    on_desk(app, move |desk, _| Ok(desk.review().filing().remove(&row, &file)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn restore_document(
    app: AppHandle,
    row: RowRef,
    file: String,
) -> Result<String, Problem> {
    on_desk(app, move |desk, _| Ok(desk.review().filing().restore(&row, &file)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn removed_documents(
    app: AppHandle,
    row: RowRef,
) -> Result<Vec<StoredFile>, Problem> {
    on_desk(app, move |desk, _| Ok(desk.review().filing().removed(&row)?)).await
}

/// Gives nothing if the person closes the dialog or cancels. It calls off any other preview.
#[tauri::command]
#[specta::specta]
pub(crate) async fn plan_filing(
    app: AppHandle,
    table: String,
    group: String,
    from: Intake,
) -> Result<Option<FilingPreview>, Problem> {
    let cancel = app.state::<Planned>().reading.supersede();
    on_desk(app, move |desk, app| {
        let Some(paths) = from.paths(app, "Add documents")? else { return Ok(None) };
        let show = |done, total| events::send(app, FilesRead { done, total });
        let plan = desk.review().filing().plan(&table, &group, &paths, &show, &cancel)?;
        let planned = app.state::<Planned>();
        let mut held = lock(&planned.plan);
        Ok(plan.filter(|_| !cancel.is_cancelled()).map(|plan| held.insert(plan).preview.clone()))
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) fn cancel_filing(app: AppHandle) {
    let planned = app.state::<Planned>();
    planned.reading.cancel();
    lock(&planned.plan).take();
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn file_as_planned(
    app: AppHandle,
    placements: Vec<Placement>,
) -> Result<Vec<AddedFile>, Problem> {
    on_desk(app, move |desk, app| {
        let plan = lock(&app.state::<Planned>().plan).take().ok_or(ShellError::NoPreview)?;
        Ok(desk.review().filing().carry_out(&plan, &placements)?)
    })
    .await
}

impl Intake {
    /// `title` is that of the dialog for files.
    pub(super) fn paths(
        self,
        app: &AppHandle,
        title: &str,
    ) -> Result<Option<Vec<PathBuf>>, Problem> {
        Ok(match self {
            Self::Drop => Some(app.state::<Dropped>().take()?),
            Self::FileDialog => dialogs::open_several(app, title),
            Self::FolderDialog => dialogs::folder(app, "Add a folder").map(|folder| vec![folder]),
        })
    }
}
