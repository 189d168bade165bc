//! Browsing any table or view.

use std::sync::Mutex;
use std::time::Duration;

use alpha_app::{Cancel, Facet, GridRow, GridTable, GridView, Limits, Problem, lock};
use tauri::{AppHandle, Manager};

use super::on_desk;

const TIME_LIMIT: Duration = Duration::from_mins(1);

/// The view that the page is showing. The reads of an earlier one are stopped.
#[derive(Default)]
pub(crate) struct ShownView(Mutex<(GridView, Cancel)>);

#[tauri::command]
#[specta::specta]
pub(crate) async fn grid_tables(app: AppHandle) -> Result<Vec<GridTable>, Problem> {
    on_desk(app, |desk, _| Ok(desk.review().grid().tables()?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn grid_count(app: AppHandle, view: GridView) -> Result<u64, Problem> {
    let limits = app.state::<ShownView>().limits_for(&view);
    on_desk(app, move |desk, _| Ok(desk.review().grid().count(&view, &limits)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn grid_rows(
    app: AppHandle,
    view: GridView,
    offset: u32,
    limit: u32,
) -> Result<Vec<GridRow>, Problem> {
    let limits = app.state::<ShownView>().limits_for(&view);
    on_desk(app, move |desk, _| Ok(desk.review().grid().rows(&view, offset, limit, &limits)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn grid_facets(
    app: AppHandle,
    view: GridView,
    column: String,
) -> Result<Vec<Facet>, Problem> {
    let limits = app.state::<ShownView>().limits_for(&view);
    on_desk(app, move |desk, _| Ok(desk.review().grid().facets(&view, &column, &limits)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn copy_cells(
    app: AppHandle,
    view: GridView,
    columns: Vec<String>,
    offset: u32,
    rows: u32,
) -> Result<String, Problem> {
    let limits = app.state::<ShownView>().limits_for(&view);
    on_desk(app, move |desk, _| {
        Ok(desk.review().sheets().copy(&view, &columns, offset, rows, &limits)?)
    })
    .await
}

impl ShownView {
    fn limits_for(&self, view: &GridView) -> Limits {
        let mut shown = lock(&self.0);
        if shown.0 != *view {
            std::mem::replace(&mut *shown, (view.clone(), Cancel::default())).1.cancel();
        }
        Limits::new(&shown.1, TIME_LIMIT)
    }
}
