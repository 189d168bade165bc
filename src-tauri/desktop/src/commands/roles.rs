//! Asking the model, and showing first what it would be sent.

use alpha_app::Problem;
use alpha_app::research::{Added, Brief, Ideas, Repair};
use serde::Serialize;
use tauri::AppHandle;

use super::on_desk;

#[derive(Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RepairBrief {
    Ready(Brief),
    /// With the reason.
    Skipped(&'static str),
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn generator_brief(
    app: AppHandle,
    run: String,
    ideas: Ideas,
) -> Result<Brief, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().generator_brief(&run, &ideas)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn generate(app: AppHandle, run: String, ideas: Ideas) -> Result<Added, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().generate(&run, &ideas, &desk.model()?)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn repair_brief(
    app: AppHandle,
    candidate: String,
) -> Result<RepairBrief, Problem> {
    on_desk(app, move |desk, _| {
        Ok(desk
            .lab()
            .repair_brief(&candidate)?
            .map_or_else(RepairBrief::Skipped, RepairBrief::Ready))
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn repair(app: AppHandle, candidate: String) -> Result<Repair, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().repair(&candidate, Some(&desk.model()?))?)).await
}
