//! How the app behaves on this computer.

use alpha_app::{Problem, ProxyForm};
use serde::Serialize;
use tauri::{AppHandle, State, WebviewWindow};

use super::on_home;
use crate::error::ShellError;
use crate::text_size::TextSize;
use crate::theme::Theme;
use crate::window::{Destination, Screen};
use crate::{at_login, dialogs};

#[tauri::command]
#[specta::specta]
pub(crate) fn theme(app: AppHandle) -> Theme {
    Theme::saved(&app)
}

#[tauri::command]
#[specta::specta]
pub(crate) fn set_theme(app: AppHandle, theme: Theme) -> Result<(), Problem> {
    app.set_theme(theme.native());
    theme.save(&app)
}

#[tauri::command]
#[specta::specta]
pub(crate) fn text_size(app: AppHandle) -> TextSize {
    TextSize::saved(&app)
}

#[tauri::command]
#[specta::specta]
pub(crate) fn set_text_size(
    app: AppHandle,
    window: WebviewWindow,
    size: TextSize,
) -> Result<(), Problem> {
    size.apply(&window).map_err(ShellError::from)?;
    size.save(&app)
}

#[derive(Serialize, specta::Type)]
pub(crate) struct Switches {
    /// None for a home that a login would not open.
    at_login: Option<bool>,
    on_path: bool,
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn switches(app: AppHandle) -> Result<Switches, Problem> {
    on_home(app, |home, app| {
        let at_login = home.unusual_folders().is_none().then(|| at_login::is_on(app));
        Ok(Switches { at_login, on_path: home.is_on_path()? })
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) fn set_at_login(app: AppHandle, on: bool) -> Result<(), Problem> {
    Ok(at_login::set(&app, on)?)
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn set_on_path(app: AppHandle, on: bool) -> Result<(), Problem> {
    on_home(app, move |home, _| home.set_on_path(on)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn proxy(app: AppHandle) -> Result<ProxyForm, Problem> {
    on_home(app, |home, _| home.proxy()).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn set_auto_approval(app: AppHandle, on: bool) -> Result<(), Problem> {
    on_home(app, move |home, _| home.set_auto_approval(on)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn set_proxy(app: AppHandle, form: ProxyForm) -> Result<(), Problem> {
    on_home(app, move |home, _| home.set_proxy(&form)).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn choose_documents_folder(app: AppHandle) -> Result<(), Problem> {
    on_home(app, |home, app| {
        let folder = dialogs::folder(app, "Choose the folder for documents");
        folder.map_or(Ok(()), |folder| home.use_documents_folder(&folder))
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn reset_invalid_setting(app: AppHandle) -> Result<(), Problem> {
    on_home(app, |home, _| home.reset_invalid_setting()).await
}

#[tauri::command]
#[specta::specta]
pub(crate) async fn open_settings_file(app: AppHandle) -> Result<(), Problem> {
    on_home(app, |home, _| {
        let file = home.folders()?.settings_file();
        Ok(tauri_plugin_opener::open_path(file, None::<&str>).map_err(ShellError::from)?)
    })
    .await
}

/// The screen that the tray has asked for, once.
#[tauri::command]
#[specta::specta]
pub(crate) fn take_destination(destination: State<Destination>) -> Option<Screen> {
    destination.take()
}
