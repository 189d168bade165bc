//! Recognising a file by its metadata, without opening it.

use std::fs::Metadata;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

/// The identity, size and time of a file. Every write changes it, unless it comes so soon after the
/// last one that the file system's clock has not moved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    identity: [i64; 4],
    bytes: u64,
    pub(super) modified: SystemTime,
}

impl Stamp {
    pub fn of(file: &Metadata) -> Option<Self> {
        Some(Self { identity: identity(file), bytes: file.len(), modified: file.modified().ok()? })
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
