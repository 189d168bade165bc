//! Sending edits to colleagues, and taking theirs.

use alpha_app::{
    Addressed, Consent, EditView, HandOver, Offered, Problem, Seen, Selection, Taken, Wanted,
};
use tauri::{AppHandle, Manager};

use super::team::reaching;
use super::{on_desk, reviewer};
use crate::syncs::Syncs;

#[tauri::command]
#[specta::specta]
pub(crate) async fn hand_overs(app: AppHandle) -> Result<Vec<HandOver>, Problem> {
    on_desk(app, |desk, _| Ok(desk.review().team().hand_overs()?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn settled_by_colleagues(
    app: AppHandle,
    limit: u32,
) -> Result<Vec<EditView>, Problem> {
    on_desk(app, move |desk, _| Ok(desk.review().team().settled_by_colleagues(limit)?)).await
}

/// The offer stands before the record is tried, so the person goes on working meanwhile.
#[tauri::command]
#[specta::specta]
pub(crate) async fn send_edits(
    app: AppHandle,
    seen: Vec<Seen>,
    addressed: Addressed,
) -> Result<Offered, Problem> {
    on_desk(app, move |desk, app| {
        let (by, which) = (reviewer(desk)?, Selection::Edits(seen));
        app.state::<Syncs>().in_the_background(|cancel| {
            Ok(desk.review().team().offer(&by, &which, &addressed, cancel)?)
        })
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn take_edits(
    app: AppHandle,
    hand_overs: Vec<String>,
    consent: Consent,
) -> Result<Taken, Problem> {
    reaching(app, move |home, cancel| {
        let (desk, wanted) = (home.desk()?, Wanted::Named(hand_overs));
        Ok(desk.review().team().take(&reviewer(&desk)?, &wanted, &consent, cancel)?)
    })
    .await
}
