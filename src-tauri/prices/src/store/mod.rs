//! The price sets in the data folder.
//!
//! `sets.json` lists the sets, with their versions, seals and openings. Everything else is in
//! `content/`, named by its hash and never changed: a file for each column, and a manifest for each
//! version. The list is replaced last and in one step, so a version is either whole or not there.

mod catalogue;
mod manifest;
mod saving;
mod snapshot;

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use alpha_base::cancel::Cancel;
use jiff::civil::Date;

use self::catalogue::Catalogue;
pub use self::catalogue::{ColumnSummary, Opening, OpeningKind, PriceSet, Version};
pub(crate) use self::saving::Draft;
pub use self::saving::{HoldOut, Saved};
pub use self::snapshot::{Opened, Snapshot};
use crate::{PricesError, Result, VersionId};

/// Creating this touches no file.
#[derive(Debug, Clone)]
pub struct Prices {
    folder: PathBuf,
}

/// Differs after any set has changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Revision(Option<(SystemTime, u64)>);

impl Prices {
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// In the order of their names.
    pub fn list(&self) -> Result<Vec<PriceSet>> {
        Ok(Catalogue::read(&self.folder)?.sets)
    }

    /// Letter case does not matter.
    pub fn get(&self, name: &str) -> Result<PriceSet> {
        Catalogue::read(&self.folder)?.set_mut(name).cloned()
    }

    pub fn newest(&self, name: &str) -> Result<Snapshot> {
        let set = self.get(name)?;
        let version = set.newest().clone();
        Snapshot::read(self, set, version)
    }

    pub fn version(&self, name: &str, id: &VersionId) -> Result<Snapshot> {
        let set = self.get(name)?;
        match set.versions.iter().find(|version| version.id == *id).cloned() {
            Some(version) => Snapshot::read(self, set, version),
            None => Err(PricesError::UnknownVersion(set.name, id.clone())),
        }
    }

    /// Seals the days after `seal`, or none. Any change is recorded as an opening.
    pub fn move_seal(&self, name: &str, seal: Option<Date>, by: &str) -> Result<PriceSet> {
        Catalogue::change(&self.folder, &Cancel::default(), |catalogue| {
            let set = catalogue.set_mut(name)?;
            set.move_seal(seal, by);
            set.require_open_days()?;
            Ok(set.clone())
        })
    }

    /// No set is ever removed, since its trials must stay counted and its results verifiable.
    pub fn set_hidden(&self, name: &str, hidden: bool) -> Result<PriceSet> {
        Catalogue::change(&self.folder, &Cancel::default(), |catalogue| {
            let set = catalogue.set_mut(name)?;
            set.hidden = hidden;
            Ok(set.clone())
        })
    }

    pub fn revision(&self) -> Revision {
        let file = Catalogue::path(&self.folder).metadata();
        Revision(file.and_then(|file| Ok((file.modified()?, file.len()))).ok())
    }

    fn content_folder(&self) -> PathBuf {
        self.folder.join("content")
    }
}
