//! How large the window draws its text, and everything else with it.

use alpha_app::Problem;
use serde::{Deserialize, Serialize};
use tauri::{AppHandle, LogicalSize, WebviewWindow};

use crate::store;

const TEXT_SIZE: &str = "text_size";

#[derive(Clone, Copy, Default, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TextSize {
    #[default]
    Normal,
    Large,
    Largest,
}

impl TextSize {
    pub(crate) fn saved(app: &AppHandle) -> Self {
        store::get(app, TEXT_SIZE).unwrap_or_default()
    }

    pub(crate) fn save(self, app: &AppHandle) -> Result<(), Problem> {
        store::set(app, TEXT_SIZE, self)
    }

    pub(crate) fn apply(self, window: &WebviewWindow) -> tauri::Result<()> {
        window.set_min_size(Some(self.smallest_window()))?;
        window.set_zoom(self.zoom())
    }

    fn zoom(self) -> f64 {
        match self {
            Self::Normal => 1.0,
            Self::Large => 1.25,
            Self::Largest => 1.5,
        }
    }

    /// Every screen is laid out to fit 688 by 432 of the page's own pixels, and never gets fewer.
    fn smallest_window(self) -> LogicalSize<f64> {
        let zoom = self.zoom().max(Self::Large.zoom());
        LogicalSize::new(688.0 * zoom, 432.0 * zoom)
    }
}
