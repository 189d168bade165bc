//! The checklist that leads through the sample.

use alpha_app::Problem;
use alpha_app::demo::TourStep;
use serde::Serialize;
use tauri::AppHandle;

use super::on_desk;
use crate::store;

const HIDDEN: &str = "tour_hidden";

#[derive(Serialize, specta::Type)]
pub(crate) struct Tour {
    /// None while the checklist is hidden.
    done: Option<Vec<TourStep>>,
    /// The prices and runs that are shown are the sample's, and go when the person leaves it.
    research_is_apart: bool,
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn tour(app: AppHandle) -> Result<Tour, Problem> {
    on_desk(app, |desk, app| {
        let is_hidden: bool = store::get(app, HIDDEN).unwrap_or_default();
        Ok(Tour {
            done: (!is_hidden).then(|| desk.tour_steps_done()).transpose()?,
            research_is_apart: desk.shows_sample_research(),
        })
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) fn show_tour(app: AppHandle, shown: bool) -> Result<(), Problem> {
    store::set(&app, HIDDEN, !shown)
}
