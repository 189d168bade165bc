//! The steps of the setup, which Settings offers too.

use std::path::PathBuf;
use std::sync::Mutex;

use alpha_app::secrets::Secret;
use alpha_app::{
    Answers, Cancel, Checkup, KeyChoice, Login, Problem, RemoteOrigin, Setup, Shared, lock,
};
use serde::{Deserialize, Serialize};
use tauri::{AppHandle, Manager};

use super::{on_desk, on_home};
use crate::{dialogs, store};

const STEP: &str = "setup_step";

/// The file of settings that the person has been shown, which is the one that is then used.
#[derive(Default)]
pub(crate) struct Offered(Mutex<Option<Shared>>);

#[derive(Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SetupStep {
    Start,
    Database,
    Login,
    Sync,
    Tables,
    Assistants,
    Done,
}

#[derive(Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub(crate) enum OriginChoice {
    Sample,
    File,
    Offered { auto_approval: bool },
    Host(RemoteOrigin),
}

#[derive(Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub(crate) enum KeySource {
    Usual,
    File,
    New(Secret),
}

/// Where the person left off. None if they have not begun.
#[tauri::command]
#[specta::specta]
pub(crate) fn setup_step(app: AppHandle) -> Option<SetupStep> {
    store::get(&app, STEP)
}

#[tauri::command]
#[specta::specta]
pub(crate) fn set_setup_step(app: AppHandle, step: SetupStep) -> Result<(), Problem> {
    store::set(&app, STEP, step)
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn setup(app: AppHandle) -> Result<Setup, Problem> {
    on_home(app, |home, _| home.setup()).await
}

/// Returns false if the person closes the dialog.
#[tauri::command]
#[specta::specta]
pub(crate) async fn choose_origin(app: AppHandle, choice: OriginChoice) -> Result<bool, Problem> {
    on_home(app, |home, app| {
        let saved = match choice {
            OriginChoice::Sample => Some(home.use_sample()),
            OriginChoice::File => {
                dialogs::open(app, "Choose the database").map(|file| home.use_file(&file))
            }
            OriginChoice::Offered { auto_approval } => lock(&app.state::<Offered>().0)
                .as_ref()
                .map(|shared| home.import_settings(shared, auto_approval)),
            OriginChoice::Host(form) => Some(home.use_host(&form)),
        };
        Ok(saved.transpose()?.is_some())
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn leave_sample(app: AppHandle) -> Result<(), Problem> {
    on_home(app, |home, _| home.leave_sample()).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn offer_settings(app: AppHandle) -> Result<Option<Shared>, Problem> {
    on_home(app, |_, app| {
        let shared = dialogs::open(app, "Choose the settings file")
            .map(|file| Shared::read(&file))
            .transpose()?;
        lock(&app.state::<Offered>().0).clone_from(&shared);
        Ok(shared)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn export_settings(app: AppHandle) -> Result<Option<PathBuf>, Problem> {
    on_home(app, |home, app| {
        let file = dialogs::save(app, "Export the settings", "alpha-desk-settings.txt");
        file.iter().try_for_each(|file| home.export_settings(file)).map(|()| file.clone())
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn choose_key(app: AppHandle, source: KeySource) -> Result<(), Problem> {
    on_home(app, |home, app| {
        let choice = match source {
            KeySource::Usual => Some(KeyChoice::Usual),
            KeySource::File => dialogs::open(app, "Choose your private key").map(KeyChoice::File),
            KeySource::New(passphrase) => Some(KeyChoice::New(passphrase)),
        };
        choice.map_or(Ok(()), |choice| home.use_key(choice))
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn log_in(app: AppHandle, answers: Answers) -> Result<Login, Problem> {
    on_home(app, |home, _| home.log_in(answers, &Cancel::default())).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn test_origin(app: AppHandle) -> Result<Vec<Checkup>, Problem> {
    on_desk(app, |desk, _| Ok(desk.origin_checks(&Cancel::default()))).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn doctor(app: AppHandle) -> Result<Vec<Checkup>, Problem> {
    on_home(app, |home, _| Ok(home.doctor(&Cancel::default()))).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn save_report(app: AppHandle) -> Result<Option<PathBuf>, Problem> {
    on_home(app, |home, app| {
        let Some(file) = dialogs::save(app, "Save a report", "alpha-desk-report.txt") else {
            return Ok(None);
        };
        home.save_report(&home.doctor(&Cancel::default()), &file).map(|()| Some(file))
    })
    .await
}
