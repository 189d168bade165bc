//! Reading the files that a person names, and hashing what is read.

use std::path::Path;

use alpha_base::files;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::{ResearchError, Result};

pub(crate) fn read_json<T: DeserializeOwned>(file: &Path, max_bytes: u64) -> Result<T> {
    serde_json::from_str(&files::read_input(file, max_bytes)?)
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
