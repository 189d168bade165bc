//! Reading the team's file, and replacing it only if nobody else has.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use alpha_base::files::{self, IoContext};
use alpha_base::mutex::lock;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::ProfileToml;
use crate::profile::Profile;
use crate::{Person, Result, ReviewError};

const MAX_BYTES: u64 = 16 * files::MIB;

/// Stands for the file's text, as a person was shown it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct ProfileVersion(String);

impl ProfileVersion {
    pub(crate) fn of(text: &str) -> Self {
        Self(hex::encode(Sha256::digest(text)))
    }
}

pub(super) struct ProfileFile {
    pub path: PathBuf,
    /// Empty if there is no file.
    pub text: String,
    /// The team's own tables.
    pub profile: Profile,
}

impl ProfileFile {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let text = text_of(path)?;
        let profile = Profile::parse(&text)
            .map_err(|mistake| ReviewError::BadProfile { file: path.into(), mistake })?;
        Ok(Self { path: path.into(), text, profile })
    }

    pub(super) fn version(&self) -> ProfileVersion {
        ProfileVersion::of(&self.text)
    }

    pub(super) fn require(&self, seen: &ProfileVersion) -> Result<()> {
        if self.version() == *seen { Ok(()) } else { Err(ReviewError::ProfileChanged) }
    }

    pub(super) fn replace(&self, by: &Person, toml: &ProfileToml) -> Result<()> {
        static WRITING: Mutex<()> = Mutex::new(());
        toml.parsed()?;
        let _writing = lock(&WRITING);
        // Checking a key can take a while.
        if text_of(&self.path)? != self.text {
            return Err(ReviewError::ProfileChanged);
        }
        // A team may share the file, so a link stays one and colleagues keep their access.
        let path = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        let permissions = path.metadata().ok().map(|file| file.permissions());
        if permissions.as_ref().is_some_and(|permissions| permissions.readonly()) {
            let denied = std::io::Error::from(std::io::ErrorKind::PermissionDenied);
            return Ok(Err(denied).doing("write", &path)?);
        }
        files::write_atomically(&path, toml.to_string())?;
        if let Some(Err(error)) = permissions.map(|kept| std::fs::set_permissions(&path, kept)) {
            tracing::warn!("could not keep the permissions of {}: {error}", path.display());
        }
        tracing::info!("{} changed {}", by.name(), path.display());
        Ok(())
    }
}

/// A character that cannot be read would be lost in writing, so it is refused.
fn text_of(path: &Path) -> Result<String> {
    match path.try_exists().doing("read", path)? {
        true => Ok(files::read_input(path, MAX_BYTES)?),
        false => Ok(String::new()),
    }
}
