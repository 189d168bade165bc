//! Searches for signals. Starting, stopping and reading one are the commands of any run.

use alpha_app::research::{Execution, HoldOut, RunId, RunSummary, SearchForm};
use alpha_app::{Cancel, Problem};
use tauri::AppHandle;

use super::{on_desk, reviewer};

#[tauri::command]
#[specta::specta]
pub(crate) async fn create_search(app: AppHandle, form: SearchForm) -> Result<RunId, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().searches().create(form.parse()?)?)).await
}

/// Judges a stopped search on the trials that it has made.
#[tauri::command]
#[specta::specta]
pub(crate) async fn finish_search(app: AppHandle, run: RunId) -> Result<RunSummary, Problem> {
    on_desk(app, move |desk, _| {
        Ok(desk.lab().searches().finish_now(&run, &Execution::new(&Cancel::default()))?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn search_hold_out(app: AppHandle, run: RunId) -> Result<HoldOut, Problem> {
    on_desk(app, move |desk, _| Ok(desk.lab().searches().hold_out(&run)?)).await
}

/// The finalists are given by their places, from 1.
#[tauri::command]
#[specta::specta]
pub(crate) async fn open_hold_out(
    app: AppHandle,
    run: RunId,
    finalists: Vec<u32>,
) -> Result<HoldOut, Problem> {
    on_desk(app, move |desk, _| {
        let (finalists, by) = (finalists.into_iter().collect(), reviewer(desk)?);
        Ok(desk.lab().searches().open_hold_out(&run, &finalists, by.name())?)
    })
    .await
}
