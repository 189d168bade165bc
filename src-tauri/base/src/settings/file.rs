//! Reading one settings file.

use std::collections::BTreeMap;
use std::path::Path;

use super::SettingsError;
use super::dotenv::MAX_FILE_BYTES;
use super::key::is_ours;
use crate::files;

/// `None` unless `path` is a regular file: `.env` is also a usual name for a Python environment.
pub(super) fn read_settings_file(path: &Path) -> Result<Option<String>, SettingsError> {
    match path.metadata() {
        Ok(file) if !file.is_file() => Ok(None),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(None),
        Ok(file) if file.len() > MAX_FILE_BYTES => Err(SettingsError::TooLarge(path.into())),
        Ok(file) => Ok(files::reread_text(path, &file)?),
        Err(_) => Ok(files::read_text(path)?),
    }
}

pub(super) fn our_keys(values: &BTreeMap<String, String>) -> impl Iterator<Item = &String> {
    values.keys().filter(|name| is_ours(name))
}
