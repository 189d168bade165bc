//! An origin that is a file on this computer or a mounted share.
//!
//! Its pages are read through SQLite in one read transaction, so they form a consistent snapshot
//! that includes the WAL, whoever writes meanwhile.

use std::path::Path;
use std::time::Duration;

use alpha_base::files::with_suffix;
use rusqlite::{Connection, OpenFlags};

use super::OriginReader;
use crate::sync::SyncError;
use crate::sync::pages::{Layout, for_each_page, read_schema};
use crate::sync::receiver::Receiver;
use crate::sync::run::{Run, Stage, Traffic};

/// Long enough for an ordinary commit. The caller tries again after a longer one.
const BUSY_WAIT: Duration = Duration::from_millis(250);

pub(super) struct LocalReader<'a> {
    path: &'a Path,
    db: Connection,
    layout: Layout,
}

impl<'a> LocalReader<'a> {
    pub(super) fn open(path: &'a Path) -> Result<Self, SyncError> {
        let open = || {
            let db = Connection::open_with_flags(path, access_to(path))?;
            db.busy_timeout(BUSY_WAIT)?;
            db.execute_batch("PRAGMA query_only = ON; BEGIN")?;
            read_schema(&db)?;
            Ok(Self { path, layout: Layout::of(&db)?, db })
        };
        open().map_err(|error| failure(path, &error))
    }
}

impl OriginReader for LocalReader<'_> {
    fn layout(&self) -> Layout {
        self.layout
    }

    fn send(self: Box<Self>, to: &mut Receiver, run: &Run) -> Result<Traffic, SyncError> {
        let stage = if to.held().is_empty() { Stage::Receiving } else { Stage::Comparing };
        let failed = |error| failure(self.path, &error);
        for_each_page(&self.db, failed, |number, page| {
            if number != self.layout.lock_page() {
                to.accept(number, page)?;
            }
            Ok(run.advance(stage, number, Some(self.layout.pages))?)
        })?;
        Ok(Traffic { sent: 0, received: Layout { pages: to.updated(), ..self.layout }.bytes() })
    }
}

/// A read-only connection cannot remove the `-wal` and `-shm` files that opening creates, and in a
/// shared folder ours could shut colleagues out. A writable one would recover a journal or WAL
/// that it finds, which changes the origin. So it is writable only when there is neither.
fn access_to(path: &Path) -> OpenFlags {
    let file = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let has_log = ["-wal", "-journal"].iter().any(|suffix| with_suffix(&file, suffix).exists());
    let access =
        if has_log { OpenFlags::SQLITE_OPEN_READ_ONLY } else { OpenFlags::SQLITE_OPEN_READ_WRITE };
    access | OpenFlags::SQLITE_OPEN_NO_MUTEX
}

fn failure(path: &Path, error: &rusqlite::Error) -> SyncError {
    SyncError::at_origin(&path.display(), &error.to_string())
}
