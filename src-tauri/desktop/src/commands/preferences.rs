//! The window's own preferences. What the sidecar shares is in the settings file instead.

use std::sync::Arc;

use alpha_app::{Home, Problem};
use serde::{Deserialize, Serialize};
use tauri::{AppHandle, Manager, Wry};
use tauri_plugin_store::{Store, StoreExt};

use crate::error::ShellError;

const THEME: &str = "theme";

#[derive(Clone, Copy, Default, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Theme {
    Light,
    Dark,
    #[default]
    System,
}

#[tauri::command]
#[specta::specta]
pub(crate) fn theme(app: AppHandle) -> Theme {
    let saved = store(&app).ok().and_then(|store| store.get(THEME));
    saved.and_then(|theme| serde_json::from_value(theme).ok()).unwrap_or_default()
}

#[tauri::command]
#[specta::specta]
pub(crate) fn set_theme(app: AppHandle, theme: Theme) -> Result<(), Problem> {
    app.set_theme(theme.native());
    let store = store(&app)?;
    store.set(THEME, serde_json::json!(theme));
    Ok(store.save().map_err(ShellError::from)?)
}

impl Theme {
    /// For the title bar and the dialogs, which the page's styles do not reach.
    pub(crate) fn native(self) -> Option<tauri::Theme> {
        match self {
            Self::Light => Some(tauri::Theme::Light),
            Self::Dark => Some(tauri::Theme::Dark),
            Self::System => None,
        }
    }
}

fn store(app: &AppHandle) -> Result<Arc<Store<Wry>>, Problem> {
    let file = app.state::<Home>().folders()?.config.join("window.json");
    Ok(app.store(file).map_err(ShellError::from)?)
}
