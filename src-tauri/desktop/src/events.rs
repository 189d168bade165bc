//! What the page is told without asking.

use alpha_app::{HomeChange, Progress};
use serde::Serialize;
use tauri::AppHandle;
use tauri_specta::Event;

/// Some process has changed these parts of the home.
#[derive(Clone, Serialize, specta::Type, Event)]
pub(crate) struct Changed(pub Vec<HomeChange>);

#[derive(Clone, Serialize, specta::Type, Event)]
pub(crate) struct SyncProgressed(pub Progress);

#[derive(Clone, Serialize, specta::Type, Event)]
pub(crate) struct FieldsRead {
    pub done: usize,
    pub total: usize,
}

/// How far the preview of a provider's downloads has come.
#[derive(Clone, Serialize, specta::Type, Event)]
pub(crate) struct FilesRead {
    pub done: usize,
    pub total: usize,
}

#[derive(Clone, Serialize, specta::Type, Event)]
pub(crate) struct PricesProgressed(pub alpha_app::prices::Progress);

/// Files are being dragged onto the window. Their paths stay in Rust.
#[derive(Clone, Serialize, specta::Type, Event)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Dragged {
    Over,
    Away,
    Dropped,
}

/// The tray has asked for a screen.
#[derive(Clone, Serialize, specta::Type, Event)]
pub(crate) struct ScreenRequested;

pub(crate) fn send(app: &AppHandle, event: impl Event + Serialize + Clone) {
    if let Err(error) = event.emit(app) {
        tracing::warn!("could not reach the window: {error}");
    }
}
