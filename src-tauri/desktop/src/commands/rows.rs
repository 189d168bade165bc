//! The editable tables, their rows, and a person's own values.

use std::time::Duration;

use alpha_app::{
    Cancel, CellChange, EditView, EditableTable, Event, FoundRow, Limits, NewRowForm, Problem,
    RowPage, RowRef, Submitted, ValueField,
};
use serde::Serialize;
use tauri::AppHandle;

use super::{on_desk, reviewer};

const SEARCH_TIME: Duration = Duration::from_secs(30);
const MAX_FOUND: usize = 10;

#[derive(Serialize, specta::Type)]
pub(crate) struct OpenedRow {
    page: RowPage,
    /// Set if the row is listed under Providers.
    provider: Option<String>,
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn editable_tables(app: AppHandle) -> Result<Vec<EditableTable>, Problem> {
    on_desk(app, |desk, _| Ok(desk.review().tables().editable()?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn find_rows(app: AppHandle, text: String) -> Result<Vec<FoundRow>, Problem> {
    on_desk(app, move |desk, _| {
        let limits = Limits::new(&Cancel::default(), SEARCH_TIME);
        Ok(desk.review().rows().find(&text, MAX_FOUND, &limits)?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn row_page(app: AppHandle, row: RowRef) -> Result<OpenedRow, Problem> {
    on_desk(app, move |desk, _| {
        let page = desk.review().tables().row_page(&row)?;
        Ok(OpenedRow { provider: desk.funds().provider_of(&page), page })
    })
    .await
}

/// From every home, with the changes that came from outside the app.
#[tauri::command]
#[specta::specta]
pub(crate) async fn row_events(app: AppHandle, row: RowRef) -> Result<Vec<Event>, Problem> {
    on_desk(app, move |desk, _| {
        Ok(desk.review().history().of_table("", &row.table, Some(&row.key))?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn value_field(
    app: AppHandle,
    table: String,
    column: String,
) -> Result<Option<ValueField>, Problem> {
    on_desk(app, move |desk, _| Ok(desk.review().forms().field(&table, &column)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn propose_value(
    app: AppHandle,
    cell: CellChange,
) -> Result<Vec<EditView>, Problem> {
    on_desk(app, |desk, _| Ok(desk.review().proposals(&reviewer(desk)?).set_cell(cell)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn new_row_form(app: AppHandle, table: String) -> Result<NewRowForm, Problem> {
    on_desk(app, move |desk, _| Ok(desk.review().forms().new_row(&table)?)).await
}

/// `cells` are columns with what was typed for them.
#[tauri::command]
#[specta::specta]
pub(crate) async fn add_row(
    app: AppHandle,
    table: String,
    cells: Vec<(String, String)>,
    source: Option<String>,
) -> Result<Submitted, Problem> {
    on_desk(app, move |desk, _| {
        Ok(desk.review().forms().submit_new_row(&reviewer(desk)?, &table, cells, source)?)
    })
    .await
}
