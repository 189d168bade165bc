//! Spreadsheets, as files and through the clipboard.

use std::path::PathBuf;
use std::sync::Mutex;

use alpha_app::{
    BatchOutcome, CellProposal, GridView, Problem, SheetExported, SheetOptions, SheetPreview,
    Sheets, lock,
};
use serde::Deserialize;
use tauri::{AppHandle, Manager};

use super::{on_desk, reviewer};
use crate::dialogs;
use crate::error::ShellError;

/// The file that is being previewed. Its path stays in Rust.
#[derive(Default)]
pub(crate) struct ChosenSheet(Mutex<Option<PathBuf>>);

#[derive(Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SheetFormat {
    Csv,
    Xlsx,
}

/// Gives nothing if the person closes the dialog.
#[tauri::command]
#[specta::specta]
pub(crate) async fn export_sheet(
    app: AppHandle,
    view: GridView,
    columns: Vec<String>,
    format: SheetFormat,
) -> Result<Option<(PathBuf, SheetExported)>, Problem> {
    let stem = view.table.replace(|c: char| !c.is_alphanumeric(), "_");
    let name = match format {
        SheetFormat::Csv => format!("{stem}.csv"),
        SheetFormat::Xlsx => format!("{stem}.xlsx"),
    };
    on_desk(app, move |desk, app| {
        let Some(file) = dialogs::save(app, "Export the rows", &name) else { return Ok(None) };
        let exported = desk.review().sheets().export(&view, &columns, &file)?;
        Ok(Some((file, exported)))
    })
    .await
}

/// Says whether a file was chosen.
#[tauri::command]
#[specta::specta]
pub(crate) async fn choose_sheet(app: AppHandle) -> Result<bool, Problem> {
    on_desk(app, |_, app| {
        let file = dialogs::open(app, "Import a spreadsheet");
        lock(&app.state::<ChosenSheet>().0).clone_from(&file);
        Ok(file.is_some())
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn preview_sheet(
    app: AppHandle,
    table: String,
    options: SheetOptions,
) -> Result<SheetPreview, Problem> {
    let file = lock(&app.state::<ChosenSheet>().0).clone().ok_or(ShellError::NoPreview)?;
    on_desk(app, move |desk, _| Ok(desk.review().sheets().preview(&table, &file, &options)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) fn split_block(text: &str) -> Vec<Vec<String>> {
    Sheets::split_block(text)
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn paste_cells(
    app: AppHandle,
    cells: Vec<CellProposal>,
) -> Result<BatchOutcome, Problem> {
    on_desk(app, move |desk, _| Ok(desk.review().sheets().paste(&reviewer(desk)?, &cells)?)).await
}
