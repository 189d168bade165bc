//! The replica's file, and the lock that keeps readers and a replacement apart.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use alpha_base::files::{self, FileError};
use alpha_base::lock::{Access, FileLock};

use crate::read::Lease;

const FILE_LOCK: &str = ".file.lock";
const CLAIM_LOCK: &str = ".claim.lock";
/// How long a reader waits for a replacement.
pub(crate) const FILE_LOCK_WAIT: Duration = Duration::from_secs(30);

/// How long new readers stand back for one that has yet to begin, which others may hold up for longer.
const CLAIM_WAIT: Duration = Duration::from_secs(1);

/// Where a replica lives. The file need not exist yet.
#[derive(Debug, Clone)]
pub struct Replica {
    path: PathBuf,
    pub(crate) lease: Arc<Mutex<Lease>>,
}

impl Replica {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), lease: Arc::default() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A file that belongs to the replica, such as `Global.db.synced` for `.synced`.
    pub fn beside(&self, suffix: &str) -> PathBuf {
        files::with_suffix(&self.path, suffix)
    }

    /// Whoever has the file open holds this.
    pub(crate) fn lock_for_reading(&self) -> Result<Option<FileLock>, FileError> {
        // Readers that overlap would otherwise never leave the file free.
        self.is_unclaimed(CLAIM_WAIT);
        FileLock::acquire(&self.beside(FILE_LOCK), Access::Shared, FILE_LOCK_WAIT)
    }

    /// Asks every reader to let go of the file, for as long as the result is held.
    pub(crate) fn claim(&self) -> Result<Option<FileLock>, FileError> {
        FileLock::acquire(&self.beside(CLAIM_LOCK), Access::Exclusive, CLAIM_WAIT)
    }

    /// To follow [`Self::claim`].
    pub(crate) fn lock_for_replacing(&self, wait: Duration) -> Result<Option<FileLock>, FileError> {
        FileLock::acquire(&self.beside(FILE_LOCK), Access::Exclusive, wait)
    }

    pub(crate) fn is_unclaimed(&self, wait: Duration) -> bool {
        // Asking creates the lock's file, which must not bring back a folder that was deleted.
        let lock = self.beside(CLAIM_LOCK);
        !lock.exists() || matches!(FileLock::acquire(&lock, Access::Shared, wait), Ok(Some(_)))
    }
}
