//! The replica's file, and the lock that keeps readers and a replacement apart.

use std::path::{Path, PathBuf};
use std::time::Duration;

use alpha_base::files::{self, FileError};
use alpha_base::lock::{Access, FileLock};

/// How long a reader waits for a replacement.
const FILE_LOCK_WAIT: Duration = Duration::from_secs(30);

/// Where a replica lives. It holds nothing open, and the file need not exist yet.
#[derive(Debug, Clone)]
pub struct Replica {
    path: PathBuf,
}

impl Replica {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A file that belongs to the replica, such as `Global.db.synced` for `.synced`.
    pub fn beside(&self, suffix: &str) -> PathBuf {
        files::with_suffix(&self.path, suffix)
    }

    /// Whoever has the file open holds this lock shared; replacing the file takes it exclusively.
    pub(crate) fn lock_file(&self, access: Access) -> Result<Option<FileLock>, FileError> {
        self.lock_file_within(access, FILE_LOCK_WAIT)
    }

    pub(crate) fn lock_file_within(
        &self,
        access: Access,
        wait: Duration,
    ) -> Result<Option<FileLock>, FileError> {
        FileLock::acquire(&self.beside(".file.lock"), access, wait)
    }
}
