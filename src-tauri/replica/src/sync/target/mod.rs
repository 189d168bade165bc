//! The replica as a sync writes it: in place if it can be, and otherwise by replacing the file.

mod draft;
mod live;

use std::path::{Path, PathBuf};
use std::time::Duration;

use alpha_base::files::{self, FileError, IoContext, with_suffix};
use rusqlite::{Connection, OpenFlags};

pub(super) use self::draft::Draft;
pub(super) use self::live::Live;
use super::SyncError;
use super::hash::Digest;
use super::hashes::PageHashes;
use super::record::SYNCED;
use super::run::Run;
use crate::Replica;
use crate::stamp::Stamp;

/// How long a sync waits for another program to let go of the replica.
const PATIENCE: Duration = Duration::from_secs(10);
const SQLITE_COMPANIONS: [&str; 3] = ["-wal", "-shm", "-journal"];
const INCOMING: &str = ".incoming";
const COPYING: &str = ".copying";

/// What a sync finds in the replica's place.
pub(super) enum Found<'a> {
    Nothing,
    /// A file that SQLite cannot open.
    Damaged,
    Database(Box<Live<'a>>, PageHashes),
}

/// The replica, for the holder of the sync lock.
pub(super) struct Target<'a> {
    replica: &'a Replica,
    /// With links followed, as SQLite follows them to place the WAL.
    file: PathBuf,
    pub digest: Digest,
    run: &'a Run<'a>,
}

impl<'a> Target<'a> {
    /// Also clears away what a killed sync left behind.
    pub(super) fn new(
        replica: &'a Replica,
        digest: Digest,
        run: &'a Run<'a>,
    ) -> Result<Self, FileError> {
        let path = replica.path();
        let file = dunce::canonicalize(path).or_else(|_| std::path::absolute(path));
        let target = Self { replica, file: file.doing("find", path)?, digest, run };
        for suffix in [INCOMING, COPYING] {
            drop(target.scratch(suffix));
        }
        Ok(target)
    }

    pub(super) fn file(&self) -> &Path {
        &self.file
    }

    /// Opens the replica and learns its hashes. With `full`, the stored ones are not trusted.
    pub(super) fn inspect(&'a self, full: bool) -> Result<Found<'a>, SyncError> {
        match self.file.metadata() {
            Ok(file) if file.len() > 0 => Live::open(self, full),
            _ => Ok(Found::Nothing),
        }
    }

    /// To be called before the replica's content changes.
    pub(super) fn invalidate_hashes(&self) -> Result<(), FileError> {
        PageHashes::invalidate(&self.hashes_path())
    }

    /// The replica is already synced by now, so a failure here is only a warning.
    fn save_hashes(&self, hashes: &PageHashes, stamp: Option<Stamp>) {
        if let Err(error) = hashes.save(&self.hashes_path(), stamp) {
            self.run.warn(format!("{error}. The next sync will take longer."));
        }
    }

    /// Whether no sync has written here yet, not even the Python tool's, which kept no hashes.
    fn is_new(&self) -> bool {
        !self.hashes_path().exists() && !self.replica.beside(SYNCED).exists()
    }

    fn hashes_path(&self) -> PathBuf {
        self.replica.beside(".hashes")
    }

    fn scratch(&self, suffix: &str) -> Scratch {
        Scratch(with_suffix(&self.file, suffix))
    }

    /// An unused name for a copy that is kept, such as `Global.db.20260304-101500.edited`.
    fn name_for_copy(&self, kind: &str) -> PathBuf {
        let now = jiff::Zoned::now().strftime("%Y%m%d-%H%M%S").to_string();
        let mut path = with_suffix(&self.file, &format!(".{now}.{kind}"));
        let mut count = 1;
        while path.exists() {
            count += 1;
            path = with_suffix(&self.file, &format!(".{now}-{count}.{kind}"));
        }
        path
    }
}

/// A database under construction, which is removed unless it has been renamed.
struct Scratch(PathBuf);

impl Drop for Scratch {
    fn drop(&mut self) {
        if let Err(error) = files::remove(&self.0).and_then(|()| remove_companions(&self.0)) {
            tracing::warn!("{error}");
        }
    }
}

fn remove_companions(database: &Path) -> Result<(), FileError> {
    SQLITE_COMPANIONS.iter().try_for_each(|suffix| files::remove(&with_suffix(database, suffix)))
}

/// Opens an existing database. The caller does the waiting, so that it can be cancelled.
fn connect(database: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let db = Connection::open_with_flags(database, flags)?;
    db.busy_timeout(Duration::from_millis(100))?;
    Ok(db)
}
