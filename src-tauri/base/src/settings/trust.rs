//! Which working folders' `.env` files a person has accepted.
//!
//! An assistant starts the sidecar inside any repository, and a setting can name a program to run.
//! So acceptance is for one path with one content, and lapses when either changes.

use std::path::{Path, PathBuf};

use serde::Serialize;
use sha2::{Digest, Sha256};

use super::file::{our_keys, read_settings_file};
use super::{Environment, Folders, SettingsError, dotenv};
use crate::files::{self, IoContext};

/// A file that was accepted, and the settings in it.
#[derive(Debug, Serialize)]
pub struct Trusted {
    pub file: PathBuf,
    pub keys: Vec<String>,
}

/// Accepts the working folder's `.env` as it is now.
pub fn trust(folders: &Folders, environment: &Environment) -> Result<Trusted, SettingsError> {
    let file = environment.working_dir.join(".env");
    let Some(text) = read_settings_file(&file)? else {
        return Err(SettingsError::NothingToTrust(file));
    };
    files::write_atomically(&receipt(folders, &file)?, digest(text.as_bytes()))?;
    let values = dotenv::parse(&text, &environment.variables).values;
    Ok(Trusted { file, keys: our_keys(&values).cloned().collect() })
}

pub(super) fn is_trusted(folders: &Folders, file: &Path, text: &str) -> bool {
    let accepted = receipt(folders, file).ok().and_then(|path| std::fs::read_to_string(path).ok());
    accepted == Some(digest(text.as_bytes()))
}

fn receipt(folders: &Folders, file: &Path) -> Result<PathBuf, SettingsError> {
    // Only the folder is resolved: a link to a trusted file must not borrow its trust.
    let folder = file.with_file_name(".").canonicalize().doing("find", file)?;
    Ok(folders.config.join("trusted").join(digest(folder.as_os_str().as_encoded_bytes())))
}

fn digest(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}
