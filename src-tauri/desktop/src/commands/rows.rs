//! The editable tables, their rows, and a person's own values.

use std::time::Duration;

use alpha_app::{
    Cancel, CellChange, EditView, EditableTable, Limits, NamedRows, NewRow, Problem, RowKey,
    RowPage, RowRef, TableDescription,
};
use tauri::AppHandle;

use super::{on_desk, reviewer};

const SEARCH_TIME: Duration = Duration::from_secs(30);

#[tauri::command]
#[specta::specta]
pub(crate) async fn editable_tables(app: AppHandle) -> Result<Vec<EditableTable>, Problem> {
    on_desk(app, |desk, _| Ok(desk.review().tables().editable()?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn describe_table(
    app: AppHandle,
    table: String,
) -> Result<TableDescription, Problem> {
    on_desk(app, move |desk, _| Ok(desk.review().tables().describe(&table)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn search_rows(
    app: AppHandle,
    table: String,
    text: String,
    offset: u32,
    limit: u32,
) -> Result<NamedRows, Problem> {
    on_desk(app, move |desk, _| {
        let limits = Limits::new(&Cancel::default(), SEARCH_TIME);
        Ok(desk.review().rows().search_names(
            &table,
            &text,
            offset.into(),
            limit as usize,
            &limits,
        )?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn row_page(app: AppHandle, row: RowRef) -> Result<RowPage, Problem> {
    on_desk(app, move |desk, _| Ok(desk.review().tables().row_page(&row)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn propose_value(
    app: AppHandle,
    cell: CellChange,
) -> Result<Vec<EditView>, Problem> {
    on_desk(app, |desk, _| Ok(desk.review().proposals(&reviewer(desk)?).set_cell(cell)?)).await
}

/// `cells` are columns with their values. Returns what the new row is known by until it lands.
#[tauri::command]
#[specta::specta]
pub(crate) async fn add_row(
    app: AppHandle,
    table: String,
    cells: Vec<(String, String)>,
    source: Option<String>,
) -> Result<RowKey, Problem> {
    let fields = cells.into_iter().map(|(column, value)| (column, value.into())).collect();
    let row = NewRow { table, fields, sources: Vec::from_iter(source) };
    on_desk(app, move |desk, _| Ok(desk.review().proposals(&reviewer(desk)?).add_row(&row)?.key))
        .await
}
