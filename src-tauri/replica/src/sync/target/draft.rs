//! Building a whole new file beside the replica, and renaming it into place: for a first sync, a
//! new page size, or a damaged replica.

use std::fs::File;
use std::io::{BufWriter, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::Duration;

use alpha_base::files::{self, IoContext, with_suffix};
use alpha_base::lock::FileLock;

use super::{Found, INCOMING, PATIENCE, Scratch, Target, connect, remove_companions};
use crate::stamp::Stamp;
use crate::sync::SyncError;
use crate::sync::hashes::PageHashes;
use crate::sync::pages::read_schema;
use crate::sync::receiver::PageSink;
use crate::sync::run::Stage;

const WRITE_BUFFER: usize = 1 << 20;

/// The replica's successor. Dropped before it is installed, it leaves no trace.
pub(in crate::sync) struct Draft<'a> {
    target: &'a Target<'a>,
    scratch: Scratch,
}

/// Fills a draft page by page.
pub(in crate::sync) struct DraftWriter<'a> {
    path: &'a Path,
    file: BufWriter<File>,
    next: u32,
}

impl<'a> Draft<'a> {
    pub(in crate::sync) fn new(target: &'a Target<'a>) -> Self {
        Self { target, scratch: target.scratch(INCOMING) }
    }

    pub(in crate::sync) fn path(&self) -> &Path {
        &self.scratch.0
    }

    pub(in crate::sync) fn writer(&self) -> Result<DraftWriter<'_>, SyncError> {
        let path = self.path();
        let file = File::create(path).doing("create", path)?;
        if let Ok(old) = self.target.file.metadata() {
            file.set_permissions(old.permissions()).doing("create", path)?;
        }
        Ok(DraftWriter { path, file: BufWriter::with_capacity(WRITE_BUFFER, file), next: 1 })
    }

    /// Opens the draft as the database that it should be, in WAL mode.
    pub(in crate::sync) fn open(&self) -> rusqlite::Result<rusqlite::Connection> {
        let db = connect(self.path())?;
        read_schema(&db)?;
        db.execute_batch("PRAGMA journal_mode = WAL")?;
        Ok(db)
    }

    /// Puts the draft, which `hashes` describes, in the place of `old`.
    pub(in crate::sync) fn install(self, old: Found, hashes: &PageHashes) -> Result<(), SyncError> {
        let (target, file) = (self.target, &self.target.file);
        if let Found::Database(live, _) = &old {
            live.keep_foreign_work()?;
        }
        let (is_database, is_damaged) =
            (matches!(old, Found::Database(..)), matches!(old, Found::Damaged));
        drop(old);

        let _no_readers = self.wait_for_readers(is_database)?;
        target.invalidate_hashes()?;
        if is_damaged {
            self.set_damaged_file_aside()?;
        }
        remove_companions(file)?;
        files::rename(self.path(), file).doing("replace", file)?;
        target.save_hashes(hashes, Stamp::of(file));
        Ok(())
    }

    /// Waits until nothing has the replica open, and keeps our own readers out from then on.
    fn wait_for_readers(&self, is_database: bool) -> Result<FileLock, SyncError> {
        let Target { replica, file, run, .. } = self.target;
        // Other programs know nothing of our lock. But the last connection to close folds the WAL
        // into the file and removes it, so a WAL that outlives ours is in use.
        let open_elsewhere = || -> Result<bool, SyncError> {
            match connect(file).and_then(|db| read_schema(&db)).map_err(SyncError::from) {
                Err(SyncError::ReplicaBusy) => Ok(true),
                opened => opened.map(|()| with_suffix(file, "-wal").exists()),
            }
        };
        let _claim = replica.claim()?;
        let attempt = || -> Result<_, SyncError> {
            match replica.lock_for_replacing(Duration::ZERO)? {
                Some(lock) if !(is_database && open_elsewhere()?) => Ok(Some(lock)),
                _ => Ok(run.enter(Stage::Waiting).map(|()| None)?),
            }
        };
        run.limits.wait_for(PATIENCE, attempt)?.ok_or(SyncError::ReplicaBusy)
    }

    /// It may be something else of the user's that the settings name by mistake, so it is kept.
    fn set_damaged_file_aside(&self) -> Result<(), SyncError> {
        let Target { file, run, .. } = self.target;
        let copy = self.target.name_for_copy("damaged");
        files::rename(file, &copy).doing("set aside", file)?;
        run.warn(format!(
            "Your copy was damaged, so it was fetched afresh. The damaged file is kept as {}",
            copy.display()
        ));
        Ok(())
    }
}

impl DraftWriter<'_> {
    /// Flushes the pages to the disk and closes the file, so that SQLite may open it.
    pub(in crate::sync) fn finish(mut self) -> Result<(), SyncError> {
        let flushed = self.file.flush().and_then(|()| self.file.get_ref().sync_all());
        Ok(flushed.doing("write", self.path)?)
    }
}

impl PageSink for DraftWriter<'_> {
    fn write(&mut self, number: u32, page: &[u8]) -> Result<(), SyncError> {
        if number != self.next {
            // Steps over the lock page.
            let offset = u64::from(number - 1) * page.len() as u64;
            self.file.seek(SeekFrom::Start(offset)).doing("write", self.path)?;
        }
        self.next = number + 1;
        Ok(self.file.write_all(page).doing("write", self.path)?)
    }
}
