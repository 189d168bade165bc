//! Providers and their reviews.

use alpha_app::{EditView, Invitation, Problem, Provider, RowKey};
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
pub(crate) async fn set_review_finished(
    app: AppHandle,
    provider: RowKey,
    finished: bool,
) -> Result<Vec<EditView>, Problem> {
    on_desk(app, move |desk, _| {
        Ok(desk.funds().set_review_finished(&reviewer(desk)?, provider, finished)?)
    })
    .await
}
