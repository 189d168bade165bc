//! Light, dark or as the system has it.

use alpha_app::Problem;
use serde::{Deserialize, Serialize};
use tauri::AppHandle;

use crate::store;

const THEME: &str = "theme";

#[derive(Clone, Copy, Default, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Theme {
    Light,
    Dark,
    #[default]
    System,
}

impl Theme {
    pub(crate) fn saved(app: &AppHandle) -> Self {
        store::get(app, THEME).unwrap_or_default()
    }

    pub(crate) fn save(self, app: &AppHandle) -> Result<(), Problem> {
        store::set(app, THEME, self)
    }

    /// For the title bar and the dialogs, which the page's styles do not reach.
    pub(crate) fn native(self) -> Option<tauri::Theme> {
        match self {
            Self::Light => Some(tauri::Theme::Light),
            Self::Dark => Some(tauri::Theme::Dark),
            Self::System => None,
        }
    }
}
