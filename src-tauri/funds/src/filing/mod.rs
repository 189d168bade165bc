//! A person adds documents to a fund, and removes them.

mod plan;
mod walk;

use std::path::PathBuf;

use alpha_documents::{DocumentError, Folder, Incoming, SavedAs, StoredFile};
pub use plan::{Destination, FilingPlan, FilingPreview, MatchedFund, Placement, PlannedFile};
use serde::Serialize;

use crate::{Funds, Result};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, specta::Type)]
pub struct AddedFile {
    /// Its name, after those of the chosen folders that it is in.
    pub file: String,
    pub outcome: Addition,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, specta::Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Addition {
    Stored,
    /// Its name holds another document.
    Renamed {
        to: String,
    },
    AlreadyStored {
        under: String,
    },
    Refused {
        reason: String,
    },
}

impl Funds {
    /// Copies in these files, and those in these folders. One that fails does not stop the rest.
    pub fn add_materials(&self, id: i64, chosen: &[PathBuf]) -> Result<Vec<AddedFile>> {
        let (_, folder) = self.label_and_folder(id)?;
        let add = |found: walk::Found| {
            let file = found.read(self.settings.documents.max_bytes);
            AddedFile { outcome: Addition::of(file, &folder), file: found.name }
        };
        let added = walk::files_in(chosen)?.into_iter().map(add).collect();
        self.library.announce_arrival()?;
        Ok(added)
    }

    /// Sets a document aside, where it is no evidence. Returns the name that restores it.
    pub fn remove_material(&self, id: i64, file: &str) -> Result<String> {
        self.change_folder(id, |folder| folder.remove(file))
    }

    /// Returns the name that it now has.
    pub fn restore_material(&self, id: i64, file: &str) -> Result<String> {
        self.change_folder(id, |folder| folder.restore(file))
    }

    pub fn removed_materials(&self, id: i64) -> Result<Vec<StoredFile>> {
        Ok(self.label_and_folder(id)?.1.removed()?)
    }

    fn change_folder(
        &self,
        id: i64,
        change: impl FnOnce(&Folder) -> Result<String, DocumentError>,
    ) -> Result<String> {
        let name = change(&self.label_and_folder(id)?.1)?;
        self.library.announce_arrival()?;
        Ok(name)
    }
}

impl Addition {
    /// Stores a file that could be read.
    fn of(file: Result<Incoming, String>, folder: &Folder) -> Self {
        let saved = match file.and_then(|file| folder.add(&file).map_err(|e| e.to_string())) {
            Ok(saved) => saved,
            Err(reason) => return Self::Refused { reason },
        };
        let name = saved.file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        match saved.status {
            SavedAs::New => Self::Stored,
            SavedAs::Renamed => Self::Renamed { to: name },
            SavedAs::Duplicate => Self::AlreadyStored { under: name },
        }
    }
}
