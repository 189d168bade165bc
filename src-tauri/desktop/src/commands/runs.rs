//! Research runs: listing, executing and reading them.

use std::path::PathBuf;

use alpha_app::Problem;
use alpha_app::research::{
    Added, Format, Resolution, RunName, RunReport, RunSummary, Timeline, stop,
};
use tauri::AppHandle;

use super::on_desk;
use crate::{attending, dialogs};

#[tauri::command]
#[specta::specta]
pub(crate) async fn runs(app: AppHandle) -> Result<Vec<RunSummary>, Problem> {
    on_desk(app, |desk, _| Ok(desk.lab().runs()?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn run_report(app: AppHandle, run: String) -> Result<RunReport, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().report(&run)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn timeline(app: AppHandle, candidate: String) -> Result<Timeline, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().timeline(&candidate)?)).await
}

/// Returns when the run has completed or stopped. Its progress reaches the page through the ledger.
#[tauri::command]
#[specta::specta]
pub(crate) async fn execute_run(app: AppHandle, run: String) -> Result<RunSummary, Problem> {
    on_desk(app, move |desk, app| attending::execute(app, desk, &run)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn stop_run(app: AppHandle, run: String) -> Result<RunSummary, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().stop(&run, stop::HUMAN)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn name_run(app: AppHandle, run: String, name: String) -> Result<(), Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().name_run(&run, &RunName::new(&name)?)?)).await
}

/// Returns how many events agree with what is stored.
#[tauri::command]
#[specta::specta]
pub(crate) async fn verify_run(app: AppHandle, run: String) -> Result<u32, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().verify(&run)?.events)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn export_report(
    app: AppHandle,
    run: String,
    format: Format,
) -> Result<Option<PathBuf>, Problem> {
    on_desk(app, move |desk, app| {
        let file = dialogs::save(
            app,
            "Export the report",
            &format!("run-{run:.8}.{}", format.extension()),
        );
        file.iter().try_for_each(|file| desk.lab().export(&run, format, file))?;
        Ok(file)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn export_fixture(
    app: AppHandle,
    run: String,
) -> Result<Option<PathBuf>, Problem> {
    on_desk(app, move |desk, app| {
        let file = dialogs::save(app, "Save as a replay fixture", &format!("run-{run:.8}.json"));
        file.iter().try_for_each(|file| desk.lab().export_fixture(&run, file))?;
        Ok(file)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn resolve_lost(
    app: AppHandle,
    run: String,
    resolution: Resolution,
) -> Result<u32, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().resolve(&run, resolution)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn copy_run(app: AppHandle, run: String) -> Result<(String, Added), Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().copy_run(&run)?)).await
}
