//! The short list.

use alpha_app::research::adapter::Check;
use alpha_app::research::{CandidateId, Chart, Shortlisted};
use alpha_app::{Cancel, Compared, Problem};
use tauri::AppHandle;

use super::on_desk;

#[tauri::command]
#[specta::specta]
pub(crate) async fn short_list(app: AppHandle) -> Result<Vec<Shortlisted>, Problem> {
    on_desk(app, |desk, _| Ok(desk.lab().short_list().list()?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn pnl_chart(
    app: AppHandle,
    candidate: CandidateId,
) -> Result<Option<Chart>, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().short_list().pnl_chart(&candidate)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn platform_check(
    app: AppHandle,
    candidate: CandidateId,
) -> Result<Vec<Check>, Problem> {
    on_desk(app, move |desk, _| {
        Ok(desk.platform_check(desk.lab(), &candidate, &Cancel::default())?.checks)
    })
    .await
}

/// That candidate, or else the best of each bet.
#[tauri::command]
#[specta::specta]
pub(crate) async fn compare_with_submitted(
    app: AppHandle,
    only: Option<CandidateId>,
) -> Result<Compared, Problem> {
    on_desk(app, move |desk, _| {
        desk.compare_with_submitted(desk.lab(), only.as_ref(), &Cancel::default())
    })
    .await
}
