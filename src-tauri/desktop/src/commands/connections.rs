//! Setting up and testing BRAIN and the model.

use alpha_app::secrets::Secret;
use alpha_app::{Account, Attendant, Cancel, Checkup, ModelSetup, Problem, keychain};
use serde::Deserialize;
use tauri::{AppHandle, Manager};

use super::on_desk;
use crate::dialogs;

#[derive(Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub(crate) enum AccountStep {
    Look,
    SignIn { email: String, password: Secret, keep: bool },
    ImportCookies,
    Continue,
    SignOut,
}

/// Returns how the account stands after the step.
#[tauri::command]
#[specta::specta]
pub(crate) async fn account(app: AppHandle, step: AccountStep) -> Result<Account, Problem> {
    on_desk(app, move |desk, app| {
        let brain = desk.brain(&Cancel::default())?;
        let account = match step {
            AccountStep::Look => return Ok(brain.account()?),
            AccountStep::SignIn { email, password, keep } => brain.sign_in(&email, password, keep),
            AccountStep::ImportCookies => match dialogs::open(app, "Choose the cookie file") {
                Some(file) => brain.import_cookies(&file),
                None => brain.account(),
            },
            AccountStep::Continue => brain.continue_sign_in(),
            AccountStep::SignOut => brain.sign_out(),
        }?;
        app.state::<Attendant>().clear_backoffs();
        Ok(account)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn keychain_problem(app: AppHandle) -> Result<Option<Problem>, Problem> {
    on_desk(app, |_, _| Ok(keychain::require().err().map(Into::into))).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn test_brain(app: AppHandle) -> Result<Vec<Checkup>, Problem> {
    on_desk(app, |desk, _| Ok(desk.brain(&Cancel::default())?.doctor())).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn model_setup(app: AppHandle) -> Result<ModelSetup, Problem> {
    on_desk(app, |desk, _| desk.model_setup()).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn set_up_model(
    app: AppHandle,
    endpoint: String,
    model: String,
    key: Option<Secret>,
) -> Result<(), Problem> {
    on_desk(app, move |desk, _| desk.set_up_model(&endpoint, &model, key.as_ref())).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn test_model(app: AppHandle) -> Result<String, Problem> {
    on_desk(app, |desk, _| Ok(desk.model()?.test()?)).await
}
