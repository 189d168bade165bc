//! Looking at a row's documents, and taking values from them.

use std::path::Path;

use alpha_app::{Contents, EditUid, FillScope, Filled, Match, Problem, RowRef};
use tauri::AppHandle;

use super::team::reaching;
use super::{on_desk, reviewer};
use crate::error::ShellError;
use crate::pictures::PictureRequest;

/// A model chose the file and its name, so anything that might run is only shown in its folder.
const SAFE_TO_OPEN: [&str; 4] = ["pdf", "html", "htm", "txt"];

#[tauri::command]
#[specta::specta]
pub(crate) async fn open_document(
    app: AppHandle,
    row: RowRef,
    file: String,
) -> Result<(), Problem> {
    on_desk(app, move |desk, _| {
        let path = desk.review().documents().path(&row, &file)?;
        let is_safe = path
            .extension()
            .is_some_and(|end| SAFE_TO_OPEN.iter().any(|safe| end.eq_ignore_ascii_case(safe)));
        let shown: &Path = if is_safe { &path } else { path.parent().unwrap_or(&path) };
        Ok(tauri_plugin_opener::open_path(shown, None::<&str>).map_err(ShellError::from)?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn document_contents(
    app: AppHandle,
    row: RowRef,
    file: String,
) -> Result<Contents, Problem> {
    on_desk(app, move |desk, _| Ok(desk.review().documents().contents(&row, &file)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn page_text(
    app: AppHandle,
    row: RowRef,
    file: String,
    page: u32,
) -> Result<String, Problem> {
    on_desk(app, move |desk, _| Ok(desk.review().documents().page_text(&row, &file, page)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn find_in_document(
    app: AppHandle,
    row: RowRef,
    file: String,
    text: String,
) -> Result<Vec<Match>, Problem> {
    on_desk(app, move |desk, _| Ok(desk.review().documents().find(&row, &file, &text)?)).await
}

/// Fails with the reason why a picture cannot be drawn.
#[tauri::command]
#[specta::specta]
pub(crate) async fn check_picture(app: AppHandle, request: PictureRequest) -> Result<(), Problem> {
    on_desk(app, move |desk, _| request.draw(desk).map(drop)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn fill_from_documents(
    app: AppHandle,
    scope: FillScope,
) -> Result<Filled, Problem> {
    on_desk(app, move |desk, _| {
        Ok(desk.review().documents().fill_empty_cells(&reviewer(desk)?, scope)?)
    })
    .await
}

/// Brings the document behind a published edit from the team record, and returns its name here.
#[tauri::command]
#[specta::specta]
pub(crate) async fn fetch_document(app: AppHandle, edit: EditUid) -> Result<String, Problem> {
    reaching(app, move |home, cancel| {
        Ok(home.desk()?.review().team().fetch_document(edit, cancel)?)
    })
    .await
}
