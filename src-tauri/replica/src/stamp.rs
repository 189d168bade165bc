//! Recognising a database file by its metadata.
//!
//! Nothing here opens the file: on POSIX, closing it would drop the locks that SQLite holds on it
//! anywhere in this process.

use std::fs::Metadata;
use std::path::Path;
use std::time::SystemTime;

use alpha_base::files::with_suffix;
use serde::{Deserialize, Serialize};

/// The identity, size and time of a database file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stamp {
    identity: [i64; 4],
    bytes: u64,
    modified: SystemTime,
}

impl Stamp {
    /// Gives `None` unless the WAL is empty, since commits there leave the file itself untouched.
    pub(crate) fn of(database: &Path) -> Option<Self> {
        // The WAL is looked at first, so a checkpoint in between shows in the file's time.
        if with_suffix(database, "-wal").metadata().is_ok_and(|wal| wal.len() > 0) {
            return None;
        }
        Self::of_file(database)
    }

    /// The WAL's own, unless it is empty.
    pub(crate) fn of_log(database: &Path) -> Option<Self> {
        Self::of_file(&with_suffix(database, "-wal")).filter(|log| log.bytes > 0)
    }

    /// Whatever the WAL holds.
    pub(crate) fn of_file(database: &Path) -> Option<Self> {
        let file = database.metadata().ok()?;
        Some(Self { identity: identity(&file), bytes: file.len(), modified: file.modified().ok()? })
    }
}

/// The inode and its change time, which moves even if a program puts the modification time back.
#[cfg(unix)]
fn identity(file: &Metadata) -> [i64; 4] {
    use std::os::unix::fs::MetadataExt;
    [file.dev().cast_signed(), file.ino().cast_signed(), file.ctime(), file.ctime_nsec()]
}

/// The creation time, since stable Rust does not give a file's index on Windows.
#[cfg(windows)]
fn identity(file: &Metadata) -> [i64; 4] {
    use std::os::windows::fs::MetadataExt;
    [file.creation_time().cast_signed(), 0, 0, 0]
}
