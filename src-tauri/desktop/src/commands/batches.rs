//! Proposing many cells at once, and taking a whole batch back.

use alpha_app::{Batch, BatchId, BatchOutcome, CellProposal, Problem, Reverted};
use tauri::AppHandle;

use super::{on_desk, reviewer};

#[tauri::command]
#[specta::specta]
pub(crate) async fn batches(app: AppHandle, limit: u32) -> Result<Vec<Batch>, Problem> {
    on_desk(app, move |desk, _| Ok(desk.review().batches().list(limit)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn propose_batch(
    app: AppHandle,
    title: String,
    cells: Vec<CellProposal>,
) -> Result<BatchOutcome, Problem> {
    on_desk(app, move |desk, _| {
        Ok(desk.review().batches().propose(&reviewer(desk)?, &title, &cells)?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn revert_batch(app: AppHandle, batch: BatchId) -> Result<Reverted, Problem> {
    on_desk(app, move |desk, _| Ok(desk.review().batches().revert(&reviewer(desk)?, batch)?)).await
}
