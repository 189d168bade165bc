//! A person adds documents to a row, and removes them.

mod plan;
mod walk;

use std::path::PathBuf;

use alpha_documents::{DocumentError, Folder, Incoming, SavedAs, StoredFile};
pub use plan::{Destination, FilingPlan, FilingPreview, MatchedRow, Placement, PlannedFile};
use serde::Serialize;

use crate::{Result, Review, RowRef};

#[derive(Clone, Copy)]
pub struct Filing<'a> {
    pub(crate) review: &'a Review,
}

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

impl Filing<'_> {
    /// Copies in these files, and those in these folders. One that fails does not stop the rest.
    pub fn add(self, row: &RowRef, chosen: &[PathBuf]) -> Result<Vec<AddedFile>> {
        let folder = self.review.documents().of(row)?.folder;
        let add = |found: walk::Found| {
            let file = found.read(self.review.settings.documents.max_bytes);
            AddedFile { outcome: Addition::of(file, &folder), file: found.name }
        };
        let added = walk::files_in(chosen)?.into_iter().map(add).collect();
        self.review.library.announce_arrival()?;
        Ok(added)
    }

    /// Sets a document aside, where it is no evidence. Returns the name that restores it.
    pub fn remove(self, row: &RowRef, file: &str) -> Result<String> {
        self.change_folder(row, |folder| folder.remove(file))
    }

    /// Returns the name that it now has.
    pub fn restore(self, row: &RowRef, file: &str) -> Result<String> {
        self.change_folder(row, |folder| folder.restore(file))
    }

    pub fn removed(self, row: &RowRef) -> Result<Vec<StoredFile>> {
        Ok(self.review.documents().of(row)?.folder.removed()?)
    }

    fn change_folder(
        self,
        row: &RowRef,
        change: impl FnOnce(&Folder) -> Result<String, DocumentError>,
    ) -> Result<String> {
        let name = change(&self.review.documents().of(row)?.folder)?;
        self.review.library.announce_arrival()?;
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
