//! The page's commands, grouped as its screens are.

pub(crate) mod assistants;
pub(crate) mod batches;
pub(crate) mod cards;
pub(crate) mod connections;
pub(crate) mod delivery;
pub(crate) mod documents;
pub(crate) mod drafts;
pub(crate) mod filing;
pub(crate) mod funds;
pub(crate) mod grid;
pub(crate) mod hand_overs;
pub(crate) mod health;
pub(crate) mod library;
pub(crate) mod live;
pub(crate) mod preferences;
pub(crate) mod prices;
pub(crate) mod review;
pub(crate) mod roles;
pub(crate) mod rows;
pub(crate) mod runs;
pub(crate) mod searches;
pub(crate) mod setup;
pub(crate) mod sheets;
pub(crate) mod short_list;
pub(crate) mod sync;
pub(crate) mod table_settings;
pub(crate) mod team;
pub(crate) mod tour;
pub(crate) mod workbench;

use alpha_app::{Desk, Home, Person, Problem};
use tauri::{AppHandle, Manager};

use crate::error::ShellError;

/// Runs a use case on a thread of its own, since any of them may wait for a lock or a disk.
async fn on_desk<T: Send + 'static>(
    app: AppHandle,
    work: impl FnOnce(&Desk, &AppHandle) -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    on_home(app, |home, app| work(&home.desk()?, app)).await
}

pub(crate) async fn on_home<T: Send + 'static>(
    app: AppHandle,
    work: impl FnOnce(&Home, &AppHandle) -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    let working = tauri::async_runtime::spawn_blocking(move || work(&app.state::<Home>(), &app));
    working.await.map_err(ShellError::from)?
}

fn reviewer(desk: &Desk) -> Result<Person, Problem> {
    Ok(Person::in_app(desk.settings().reviewer.as_deref().ok_or(ShellError::NoReviewer)?)?)
}
