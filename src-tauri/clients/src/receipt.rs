//! What is remembered of a registration: enough to undo it, and to tell a person's changes from ours.

use std::path::{Path, PathBuf};

use alpha_base::files::{self, FileError};
use alpha_base::settings::Folders;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::{CLIENTS, Client};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Receipt {
    pub client: String,
    pub file: PathBuf,
    /// The backup. None if there was no file.
    pub original: Option<String>,
    pub made_folder: bool,
    /// The digest of what was written, while that differs from the original by our entry alone.
    pub written: Option<String>,
    /// The command and arguments that were written, and while that is under way those before them.
    pub launches: Vec<Value>,
    /// False until the file has been written once, so that a crash is not taken for a removal.
    pub is_done: bool,
}

impl Receipt {
    pub(crate) fn all(folders: &Folders) -> Vec<Self> {
        let files =
            folder(folders).read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let read = |file: PathBuf| serde_json::from_str(&files::read_text(&file).ok()??).ok();
        files
            .filter(|file| file.extension().is_some_and(|end| end == "json"))
            .filter_map(read)
            .collect()
    }

    pub(crate) fn save(&self, folders: &Folders) -> Result<(), FileError> {
        files::write_atomically(&self.path(folders), serde_json::json!(self).to_string())
    }

    pub(crate) fn forget(&self, folders: &Folders) -> Result<(), FileError> {
        files::remove(&self.path(folders))
    }

    fn path(&self, folders: &Folders) -> PathBuf {
        folder(folders).join(format!(
            "{}-{:.12}.json",
            self.client,
            digest(&self.file.to_string_lossy())
        ))
    }
}

/// For the sidecar, when a tool is called by the client that its registration names.
pub fn note_contact(folders: &Folders, id: &str) -> Result<(), FileError> {
    let first = CLIENTS
        .iter()
        .find(|client| client.id == id)
        .map(|client| contact(folders, client))
        .filter(|file| !file.exists());
    first.map_or(Ok(()), |file| files::write_atomically(&file, Timestamp::now().to_string()))
}

pub(crate) fn first_contact(folders: &Folders, client: &Client) -> Option<Timestamp> {
    files::read_text(&contact(folders, client)).ok()??.parse().ok()
}

pub(crate) fn forget_contact(folders: &Folders, client: &Client) -> Result<(), FileError> {
    files::remove(&contact(folders, client))
}

pub(crate) fn lock_file(folders: &Folders) -> PathBuf {
    folder(folders).join("lock")
}

pub(crate) fn digest(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

fn contact(folders: &Folders, client: &Client) -> PathBuf {
    folder(folders).join(Path::new(client.id).with_extension("reached"))
}

fn folder(folders: &Folders) -> PathBuf {
    folders.data.join("clients")
}
