//! Reading the files that a person names, and hashing what is read.

use std::path::Path;

use alpha_base::files;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::{ResearchError, Result};

pub(crate) const MIB: u64 = 1 << 20;

pub(crate) fn read(file: &Path, max_bytes: u64) -> Result<String> {
    match file.metadata() {
        Ok(found) if found.len() > max_bytes => Err(ResearchError::bad(
            file.display(),
            format!("it is over the limit of {} MiB", max_bytes / MIB),
        )),
        _ => files::read_text(file)?
            .ok_or_else(|| ResearchError::bad(file.display(), "there is no such file")),
    }
}

pub(crate) fn read_json<T: DeserializeOwned>(file: &Path, max_bytes: u64) -> Result<T> {
    serde_json::from_str(&read(file, max_bytes)?)
        .map_err(|error| ResearchError::bad(file.display(), error))
}

pub(crate) fn hash(content: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(content))
}

/// With sorted keys and no spaces, so that equal content is equal text.
pub(crate) fn canonical_json(value: &impl Serialize) -> String {
    let mut json = serde_json::json!(value);
    json.sort_all_objects();
    json.to_string()
}
