//! Updating the replica in place, in one WAL transaction. Readers see the old pages until it
//! commits, and anything short of a commit changes nothing.

use std::time::Duration;

use alpha_base::files::{self, IoContext};
use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, ErrorCode, params};

use super::{COPYING, Found, PATIENCE, Target, connect};
use crate::stamp::Stamp;
use crate::sync::SyncError;
use crate::sync::hashes::PageHashes;
use crate::sync::pages::{Layout, read_schema};
use crate::sync::receiver::PageSink;
use crate::sync::run::Stage;

/// How long the checkpoint waits for readers of the old pages.
const CHECKPOINT_WAIT: Duration = Duration::from_secs(2);
const PAGES_PER_COPY_STEP: i32 = 1024;
const FULL_AUTO_VACUUM: u8 = 1;
const INSERT_PAGE: &str = "INSERT INTO sqlite_dbpage (pgno, data) VALUES (?, ?)";

/// The replica, open and locked against other writers.
pub(in crate::sync) struct Live<'a> {
    target: &'a Target<'a>,
    db: Connection,
    layout: Layout,
    /// Changes when another connection commits.
    data_version: i64,
    foreign: Option<Foreign>,
    /// Written last: a new schema cookie would make SQLite parse a half-written schema.
    first_page: Option<Vec<u8>>,
    written: bool,
}

/// Why the file may hold something that the origin does not.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Foreign {
    /// Another program has changed it since the last sync.
    Edited,
    /// No sync wrote it, so the settings may name it by mistake.
    NeverSynced,
}

impl<'a> Live<'a> {
    pub(super) fn open(target: &'a Target<'a>, full: bool) -> Result<Found<'a>, SyncError> {
        let attempt = || match Self::lock(target) {
            Ok(live) => Ok(Some(Some(live))),
            Err(error) => match error.sqlite_error_code() {
                Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => Ok(Some(None)),
                Some(ErrorCode::DatabaseBusy) => {
                    Ok(target.run.enter(Stage::Waiting).map(|()| None)?)
                }
                _ => Err(SyncError::from(error)),
            },
        };
        let opened = target.run.limits.wait_for(PATIENCE, attempt)?;
        let Some(mut live) = opened.ok_or(SyncError::ReplicaBusy)? else {
            return Ok(Found::Damaged);
        };
        let hashes = match PageHashes::load(&target.hashes_path()) {
            Some((stored, Some(stamp))) if !full && Stamp::of(&target.file) == Some(stamp) => {
                stored
            }
            untrusted => live.read_hashes(untrusted.map(|(stored, _)| stored))?,
        };
        let hashes = if hashes.digest == target.digest { hashes } else { live.read_hashes(None)? };
        Ok(Found::Database(Box::new(live), hashes))
    }

    fn lock(target: &'a Target<'a>) -> rusqlite::Result<Self> {
        let db = connect(&target.file)?;
        read_schema(&db)?;
        db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA fullfsync = ON; BEGIN IMMEDIATE")?;
        let (layout, data_version) = (Layout::of(&db)?, data_version(&db)?);
        Ok(Self {
            target,
            db,
            layout,
            data_version,
            foreign: target.is_new().then_some(Foreign::NeverSynced),
            first_page: None,
            written: false,
        })
    }

    /// Reads the whole replica, and notes whether it is still what `stored` describes.
    fn read_hashes(&mut self, stored: Option<PageHashes>) -> Result<PageHashes, SyncError> {
        let Target { file, digest, run, .. } = self.target;
        run.doubts_replica.set(true);
        let stored_layout = stored.as_ref().map(PageHashes::layout);
        let (hashes, changed) = PageHashes::read(&connect(file)?, stored, *digest, run)?;
        if stored_layout.is_some_and(|stored| changed > 0 || stored != self.layout) {
            self.foreign = Some(Foreign::Edited);
        }
        run.log(format!("read the replica's {} pages", self.layout.pages));
        Ok(hashes)
    }

    /// If the file holds another program's work, copies it as it was before this sync.
    pub(in crate::sync) fn keep_foreign_work(&self) -> Result<(), SyncError> {
        let (kind, what_happened) = match self.foreign {
            None => return Ok(()),
            Some(Foreign::Edited) => {
                ("edited", "Another program had changed your copy, and a sync undoes such changes")
            }
            Some(Foreign::NeverSynced) => {
                ("replaced", "A database that had never been synced was in your copy's place")
            }
        };
        let target = self.target;
        let scratch = target.scratch(COPYING);
        {
            let (from, mut to) = (connect(&target.file)?, Connection::open(&scratch.0)?);
            let backup = Backup::new(&from, &mut to)?;
            while backup.step(PAGES_PER_COPY_STEP)? != StepResult::Done {
                target.run.limits.check()?;
            }
        }
        let copy = target.name_for_copy(kind);
        files::rename(&scratch.0, &copy).doing("write", &copy)?;
        target.run.warn(format!("{what_happened}. That file is kept as {}", copy.display()));
        Ok(())
    }

    /// Makes the written pages the replica's. `hashes` describes the result.
    pub(in crate::sync) fn commit(self, hashes: &PageHashes) -> Result<(), SyncError> {
        let layout = hashes.layout();
        let changes = self.written || layout != self.layout;
        if changes || self.foreign == Some(Foreign::Edited) {
            self.keep_foreign_work()?;
        }
        self.target.run.limits.check()?;
        if changes {
            self.target.invalidate_hashes()?;
            if layout.pages < self.layout.pages {
                self.cut_after(layout.pages)?;
            }
            if let Some(page) = &self.first_page {
                self.db.execute(INSERT_PAGE, params![1, page])?;
            }
        }
        self.db.execute_batch("COMMIT")?;
        self.target.save_hashes(hashes, self.settle().ok().flatten());
        Ok(())
    }

    /// A null page makes the commit cut the file there, unless the same table writes a page after
    /// it. No statement may follow the first page, so the cut gets a table of its own.
    fn cut_after(&self, pages: u32) -> rusqlite::Result<usize> {
        self.db.execute("CREATE VIRTUAL TABLE temp.cut USING sqlite_dbpage", [])?;
        self.db.execute("INSERT INTO cut (pgno, data) VALUES (? + 1, NULL)", [pages])
    }

    /// Moves the WAL into the file and stamps it, unless another program wrote in the meantime.
    fn settle(&self) -> rusqlite::Result<Option<Stamp>> {
        self.db.busy_timeout(CHECKPOINT_WAIT)?;
        self.db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
        let stamp = Stamp::of(&self.target.file);
        let undisturbed = data_version(&self.db)? == self.data_version;
        Ok(stamp.filter(|_| undisturbed))
    }

    /// With full auto-vacuum, SQLite would move pages about at the commit, guided by the new free
    /// list and the old pointer maps. The new first page replaces what this sets.
    fn suspend_auto_vacuum(&self) -> rusqlite::Result<()> {
        let mode: u8 = self.db.pragma_query_value(None, "auto_vacuum", |row| row.get(0))?;
        if mode == FULL_AUTO_VACUUM {
            self.db.execute_batch("PRAGMA auto_vacuum = INCREMENTAL")?;
        }
        Ok(())
    }
}

impl PageSink for Live<'_> {
    fn write(&mut self, number: u32, page: &[u8]) -> Result<(), SyncError> {
        self.written = true;
        if number == 1 {
            self.suspend_auto_vacuum()?;
            self.first_page = Some(page.to_vec());
        } else {
            self.db.prepare_cached(INSERT_PAGE)?.execute(params![number, page])?;
        }
        Ok(())
    }
}

fn data_version(db: &Connection) -> rusqlite::Result<i64> {
    db.pragma_query_value(None, "data_version", |row| row.get(0))
}
