//! The library of every expression that has been tried.

use alpha_app::Problem;
use alpha_app::research::{LibraryEntry, LibraryQuery, Note, ReportPage, RowRange};
use tauri::AppHandle;

use super::on_desk;

#[tauri::command]
#[specta::specta]
pub(crate) async fn library_page(
    app: AppHandle,
    query: LibraryQuery,
    range: RowRange,
) -> Result<ReportPage<LibraryEntry>, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().library().page(&query, range)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn star_expression(
    app: AppHandle,
    expression: String,
    starred: bool,
) -> Result<Note, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().library().star(&expression, starred)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn note_expression(
    app: AppHandle,
    expression: String,
    note: String,
) -> Result<Note, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().library().note(&expression, &note)?)).await
}
