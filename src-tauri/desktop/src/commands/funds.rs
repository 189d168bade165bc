//! Providers, and a fund's page.

use alpha_app::{CellChange, EditView, FundPage, Invitation, Problem, Provider};
use tauri::AppHandle;

use super::{on_desk, reviewer};

#[tauri::command]
#[specta::specta]
pub(crate) async fn providers(app: AppHandle) -> Result<Vec<Provider>, Problem> {
    on_desk(app, |desk, _| Ok(desk.funds().providers()?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) fn invitations(provider: &str) -> Vec<Invitation> {
    alpha_app::invitations(provider)
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn fund_page(app: AppHandle, key: i64) -> Result<FundPage, Problem> {
    on_desk(app, move |desk, _| Ok(desk.funds().fund_page(key)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn propose_value(
    app: AppHandle,
    cell: CellChange,
) -> Result<Vec<EditView>, Problem> {
    on_desk(app, |desk, _| Ok(desk.funds().propose_value(&reviewer(desk)?, cell)?)).await
}
