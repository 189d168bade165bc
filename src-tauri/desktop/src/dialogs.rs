//! The system's file dialogs. Every path comes from one of them or from a drop, and never from the page.
//!
//! They block until the person has answered, so they must not run on the main thread.

use std::path::{Path, PathBuf};

use tauri::{AppHandle, Wry};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder};

pub(crate) fn save(app: &AppHandle, title: &str, suggested_name: &str) -> Option<PathBuf> {
    let extension = Path::new(suggested_name).extension()?.to_str()?;
    let dialog = dialog(app, title).add_filter(extension.to_uppercase(), &[extension]);
    dialog.set_file_name(suggested_name).blocking_save_file()?.into_path().ok()
}

pub(crate) fn open(app: &AppHandle, title: &str) -> Option<PathBuf> {
    dialog(app, title).blocking_pick_file()?.into_path().ok()
}

pub(crate) fn open_several(app: &AppHandle, title: &str) -> Option<Vec<PathBuf>> {
    let files = dialog(app, title).blocking_pick_files()?;
    files.into_iter().map(|file| file.into_path().ok()).collect()
}

pub(crate) fn folder(app: &AppHandle, title: &str) -> Option<PathBuf> {
    dialog(app, title).blocking_pick_folder()?.into_path().ok()
}

fn dialog(app: &AppHandle, title: &str) -> FileDialogBuilder<Wry> {
    let dialog = app.dialog().file().set_title(title);
    match crate::window::current(app) {
        Some(window) => dialog.set_parent(&window),
        None => dialog,
    }
}
