//! Choosing which tables and columns may be edited.

use alpha_app::{Concern, Problem, ProfileVersion, TableChoices, TableForm, TableList};
use tauri::AppHandle;

use super::{on_desk, reviewer};
use crate::error::ShellError;

#[tauri::command]
#[specta::specta]
pub(crate) async fn table_list(app: AppHandle) -> Result<TableList, Problem> {
    on_desk(app, |desk, _| Ok(desk.review().table_settings().list()?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn table_form(app: AppHandle, table: String) -> Result<TableForm, Problem> {
    on_desk(app, move |desk, _| Ok(desk.review().table_settings().form(&table)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn check_table(
    app: AppHandle,
    choices: TableChoices,
) -> Result<Vec<Concern>, Problem> {
    on_desk(app, move |desk, _| Ok(desk.review().table_settings().check(&choices)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn save_table(
    app: AppHandle,
    choices: TableChoices,
    seen: ProfileVersion,
) -> Result<(), Problem> {
    on_desk(app, move |desk, _| {
        Ok(desk.review().table_settings().save(&reviewer(desk)?, &choices, &seen)?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn turn_table_off(
    app: AppHandle,
    table: String,
    seen: ProfileVersion,
) -> Result<(), Problem> {
    on_desk(app, move |desk, _| {
        Ok(desk.review().table_settings().turn_off(&reviewer(desk)?, &table, &seen)?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn reset_table(
    app: AppHandle,
    table: String,
    seen: ProfileVersion,
) -> Result<(), Problem> {
    on_desk(app, move |desk, _| {
        Ok(desk.review().table_settings().reset(&reviewer(desk)?, &table, &seen)?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn open_tables_file(app: AppHandle) -> Result<(), Problem> {
    on_desk(app, |desk, _| {
        let file = &desk.settings().profile;
        Ok(tauri_plugin_opener::open_path(file, None::<&str>).map_err(ShellError::from)?)
    })
    .await
}
