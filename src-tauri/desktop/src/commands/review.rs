//! Reading edits and deciding on them.

use alpha_app::{
    Consent, Decided, EditFacet, EditFilter, EditId, EditPage, EditView, HistoryPage, Listing,
    Listings, Person, Problem, Seen, Selection, Verdict,
};
use tauri::{AppHandle, Manager, Url};

use super::{on_desk, on_home, reviewer};
use crate::error::ShellError;

#[tauri::command]
#[specta::specta]
pub(crate) async fn first_edits(app: AppHandle) -> Result<Listing, Problem> {
    on_home(app, |home, app| app.state::<Listings>().first(home)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn edits(app: AppHandle) -> Result<Listing, Problem> {
    on_home(app, |home, app| app.state::<Listings>().whole(home)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn newest_edits(
    app: AppHandle,
    filter: EditFilter,
    limit: u32,
) -> Result<EditPage, Problem> {
    on_desk(app, move |desk, _| Ok(desk.review().edits().page(&filter, 0, limit)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn tally_edits(
    app: AppHandle,
    filter: EditFilter,
    facet: EditFacet,
) -> Result<Vec<(String, u32)>, Problem> {
    on_desk(app, move |desk, _| Ok(desk.review().edits().tally(&filter, facet)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn decide(
    app: AppHandle,
    verdict: Verdict,
    seen: Vec<Seen>,
    consent: Consent,
) -> Result<Decided, Problem> {
    on_desk(app, move |desk, _| {
        let (by, which) = (reviewer(desk)?, Selection::Edits(seen));
        Ok(desk.review().decisions().decide_with(&by, verdict, which, &consent)?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn correct(
    app: AppHandle,
    seen: Seen,
    value: Option<String>,
) -> Result<Vec<EditView>, Problem> {
    on_desk(app, move |desk, _| {
        Ok(desk.review().decisions().correct(&reviewer(desk)?, seen, value)?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn undo_correction(
    app: AppHandle,
    corrected: EditId,
    made: Vec<Seen>,
) -> Result<Vec<EditView>, Problem> {
    on_desk(app, move |desk, _| {
        Ok(desk.review().decisions().undo_correction(&reviewer(desk)?, corrected, &made)?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn confirm_same_row(
    app: AppHandle,
    seen: Seen,
    shown: String,
) -> Result<Vec<EditView>, Problem> {
    on_desk(app, move |desk, _| {
        Ok(desk.review().decisions().confirm_same_row(&reviewer(desk)?, seen, &shown)?)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn history(
    app: AppHandle,
    search: String,
    offset: u32,
    limit: u32,
) -> Result<HistoryPage, Problem> {
    on_desk(app, move |desk, _| Ok(desk.review().history().page(&search, offset, limit)?)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn remember_reviewer(app: AppHandle, name: String) -> Result<(), Problem> {
    on_desk(app, move |desk, _| desk.remember_reviewer(&Person::in_app(&name)?)).await
}

/// A model wrote the address, so nothing but the web is reached through it.
#[tauri::command]
#[specta::specta]
pub(crate) async fn open_source(url: String) -> Result<(), Problem> {
    let address = Url::parse(&url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let address = address.ok_or(ShellError::NotAWebAddress(url))?;
    Ok(tauri_plugin_opener::open_url(address, None::<&str>).map_err(ShellError::from)?)
}
