//! Research runs: listing, executing and reading them.

use std::path::PathBuf;

use alpha_app::Problem;
use alpha_app::research::{
    Added, CandidateDetail, CandidateId, CandidateQuery, CandidateRow, Format, LineageRow,
    ReportPage, Resolution, RowRange, RunId, RunName, RunReport, RunSummary, StopReason,
};
use tauri::AppHandle;

use super::on_desk;
use crate::{attending, dialogs};

#[tauri::command]
#[specta::specta]
pub(crate) async fn runs(app: AppHandle) -> Result<Vec<RunSummary>, Problem> {
    on_desk(app, |desk, _| Ok(desk.lab().runs().list()?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn run_report(app: AppHandle, run: RunId) -> Result<RunReport, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().reports().overview(&run)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn candidate_page(
    app: AppHandle,
    run: RunId,
    query: CandidateQuery,
    range: RowRange,
) -> Result<ReportPage<CandidateRow>, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().reports().page(&run, &query, range)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn lineage_page(
    app: AppHandle,
    run: RunId,
    range: RowRange,
) -> Result<ReportPage<LineageRow>, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().reports().lineage(&run, range)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn candidate_detail(
    app: AppHandle,
    candidate: CandidateId,
) -> Result<CandidateDetail, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().reports().candidate(&candidate)?)).await
}

/// Returns when the run has completed or stopped. Its progress reaches the page through the ledger.
#[tauri::command]
#[specta::specta]
pub(crate) async fn execute_run(app: AppHandle, run: RunId) -> Result<RunSummary, Problem> {
    on_desk(app, move |desk, app| attending::execute(app, desk, &run)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn stop_run(app: AppHandle, run: RunId) -> Result<RunSummary, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().runs().stop(&run, StopReason::ByPerson.into())?))
        .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn name_run(app: AppHandle, run: RunId, name: String) -> Result<(), Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().runs().rename(&run, &RunName::new(&name)?)?)).await
}

/// Returns how many events agree with what is stored.
#[tauri::command]
#[specta::specta]
pub(crate) async fn verify_run(app: AppHandle, run: RunId) -> Result<u32, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().runs().verify(&run)?.events)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn export_report(
    app: AppHandle,
    run: RunId,
    format: Format,
) -> Result<Option<PathBuf>, Problem> {
    on_desk(app, move |desk, app| {
        let file = dialogs::save(
            app,
            "Export the report",
            &format!("run-{run:.8}.{}", format.extension()),
        );
        file.iter().try_for_each(|file| desk.lab().reports().export(&run, format, file))?;
        Ok(file)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn export_fixture(app: AppHandle, run: RunId) -> Result<Option<PathBuf>, Problem> {
    on_desk(app, move |desk, app| {
        let file = dialogs::save(app, "Save as a replay fixture", &format!("run-{run:.8}.json"));
        file.iter().try_for_each(|file| desk.lab().fixtures().export(&run, file))?;
        Ok(file)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn resolve_lost(
    app: AppHandle,
    run: RunId,
    resolution: Resolution,
) -> Result<u32, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().runs().resolve(&run, resolution)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn copy_run(app: AppHandle, run: RunId) -> Result<(RunId, Added), Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().runs().copy(&run)?)).await
}

/// How many of its untried candidates have been simulated before.
#[tauri::command]
#[specta::specta]
pub(crate) async fn known_results(app: AppHandle, run: RunId) -> Result<u32, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().memory().known(&run)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn reuse_results(app: AppHandle, run: RunId) -> Result<u32, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().memory().reuse(&run)?)).await
}
