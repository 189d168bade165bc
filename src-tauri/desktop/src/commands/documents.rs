//! Looking at a fund's documents.

use std::path::Path;

use alpha_app::Problem;
use tauri::AppHandle;

use super::on_desk;
use crate::error::ShellError;

/// A model chose the file and its name, so anything that might run is only shown in its folder.
const SAFE_TO_OPEN: [&str; 4] = ["pdf", "html", "htm", "txt"];

#[tauri::command]
#[specta::specta]
pub(crate) async fn open_document(app: AppHandle, key: i64, file: String) -> Result<(), Problem> {
    on_desk(app, move |desk, _| {
        let path = desk.funds().material(key, &file)?;
        let is_safe = path
            .extension()
            .is_some_and(|end| SAFE_TO_OPEN.iter().any(|safe| end.eq_ignore_ascii_case(safe)));
        let shown: &Path = if is_safe { &path } else { path.parent().unwrap_or(&path) };
        Ok(tauri_plugin_opener::open_path(shown, None::<&str>).map_err(ShellError::from)?)
    })
    .await
}
