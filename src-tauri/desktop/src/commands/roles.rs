//! Asking the model, and showing first what it would be sent.

use alpha_app::Problem;
use alpha_app::research::{Added, Brief, CandidateId, Ideas, Repair, RepairBrief, RunId};
use tauri::AppHandle;

use super::on_desk;

#[tauri::command]
#[specta::specta]
pub(crate) async fn generator_brief(
    app: AppHandle,
    run: RunId,
    ideas: Ideas,
) -> Result<Brief, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().generator().brief(&run, &ideas)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn generate(app: AppHandle, run: RunId, ideas: Ideas) -> Result<Added, Problem> {
    on_desk(app, move |desk, _| {
        Ok(desk.lab().generator().generate(&run, &ideas, &desk.model()?)?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn repair_brief(
    app: AppHandle,
    candidate: CandidateId,
) -> Result<RepairBrief, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().repairs().brief(&candidate)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn repair(app: AppHandle, candidate: CandidateId) -> Result<Repair, Problem> {
    on_desk(app, move |desk, _| {
        Ok(desk.lab().repairs().repair(&candidate, Some(&desk.model()?))?)
    })
    .await
}
