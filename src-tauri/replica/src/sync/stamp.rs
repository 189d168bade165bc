//! Recognising a database file by its metadata.
//!
//! Nothing here opens the file: on POSIX, closing it would drop the locks that SQLite holds on it
//! anywhere in this process.

use std::fs::Metadata;
use std::path::Path;
use std::time::SystemTime;

use alpha_base::files::with_suffix;
use serde::{Deserialize, Serialize};

/// The identity, size and time of a database file that holds all its commits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stamp {
    identity: Option<(u64, u64)>,
    bytes: u64,
    modified: SystemTime,
    born_or_touched: (i64, i64),
}

impl Stamp {
    /// Gives `None` unless the WAL is empty, since commits there leave the file itself untouched.
    pub(super) fn of(database: &Path) -> Option<Self> {
        // The WAL is looked at first, so a checkpoint in between shows in the file's time.
        if with_suffix(database, "-wal").metadata().is_ok_and(|wal| wal.len() > 0) {
            return None;
        }
        let file = database.metadata().ok()?;
        Some(Self {
            identity: identity(&file),
            bytes: file.len(),
            modified: file.modified().ok()?,
            born_or_touched: born_or_touched(&file),
        })
    }
}

/// Whether two paths lead to one existing file.
pub(super) fn same_file(one: &Path, other: &Path) -> bool {
    let describe =
        |path: &Path| Some((identity(&path.metadata().ok()?), path.canonicalize().ok()?));
    describe(one).zip(describe(other)).is_some_and(|((id, path), (other_id, other_path))| {
        path == other_path || (id.is_some() && id == other_id)
    })
}

#[cfg(unix)]
fn identity(file: &Metadata) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    Some((file.dev(), file.ino()))
}

/// The inode's change time, which moves even if a program puts the modification time back.
#[cfg(unix)]
fn born_or_touched(file: &Metadata) -> (i64, i64) {
    use std::os::unix::fs::MetadataExt;
    (file.ctime(), file.ctime_nsec())
}

/// Stable Rust does not give a file's index on Windows.
#[cfg(windows)]
fn identity(_: &Metadata) -> Option<(u64, u64)> {
    None
}

/// The creation time, which stands in for the identity.
#[cfg(windows)]
fn born_or_touched(file: &Metadata) -> (i64, i64) {
    use std::os::windows::fs::MetadataExt;
    (file.creation_time().cast_signed(), 0)
}
