//! Recognising a database file by its metadata.
//!
//! Nothing here opens the file: on POSIX, closing it would drop the locks that SQLite holds on it
//! anywhere in this process.

use std::path::Path;

use alpha_base::files::{self, with_suffix};
use serde::{Deserialize, Serialize};

/// The identity, size and time of a database file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Stamp(files::Stamp);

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
        let log = with_suffix(database, "-wal").metadata().ok().filter(|log| log.len() > 0)?;
        files::Stamp::of(&log).map(Self)
    }

    /// Whatever the WAL holds.
    pub(crate) fn of_file(database: &Path) -> Option<Self> {
        files::Stamp::of(&database.metadata().ok()?).map(Self)
    }
}
