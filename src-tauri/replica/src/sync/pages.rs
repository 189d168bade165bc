//! The little that a sync needs to know of SQLite's file format.

use std::fs::File;
use std::io::Read;
use std::ops::Range;

use alpha_base::files::IoContext;
use alpha_base::files::drafts::DraftFolder;
use rusqlite::Connection;

use super::SyncError;
use super::hash::{Hash, hash};

const SELECT_PAGES: &str = "SELECT pgno, data FROM sqlite_dbpage";
const MAGIC: &[u8] = b"SQLite format 3\0";
const PAGE_SIZE: Range<usize> = 16..18;
const JOURNAL_MODE: Range<usize> = 18..20;
/// The counters and version number that SQLite rewrites whenever it commits the first page.
const COUNTERS: [Range<usize>; 2] = [24..28, 92..100];

/// The shape of a database. Pages count from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Layout {
    pub page_size: u32,
    pub pages: u32,
}

impl Layout {
    pub(super) fn of(db: &Connection) -> rusqlite::Result<Self> {
        // The count comes first: only it makes SQLite read the header.
        let pages = db.pragma_query_value(None, "page_count", |row| row.get(0))?;
        let page_size = db.pragma_query_value(None, "page_size", |row| row.get(0))?;
        Ok(Self { page_size, pages })
    }

    pub(super) fn bytes(self) -> u64 {
        u64::from(self.pages) * u64::from(self.page_size)
    }

    /// The page at 1 GiB, which SQLite keeps for locks. It counts as zeros and is never copied.
    pub(super) fn lock_page(self) -> u32 {
        (1 << 30) / self.page_size + 1
    }

    /// Whether `page` can be the first of a database with this layout.
    pub(super) fn fits_first_page(self, page: &[u8]) -> bool {
        // 65,536 does not fit in the field, and is written as 1.
        let size = u16::try_from(self.page_size).unwrap_or(1);
        page.starts_with(MAGIC) && page[PAGE_SIZE] == size.to_be_bytes()
    }
}

/// Fails if the file is no database, is cut short, or has a schema that cannot be parsed.
pub(super) fn read_schema(db: &Connection) -> rusqlite::Result<()> {
    db.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()))
}

/// Whether SQLite was built with `sqlite_dbpage`, which `cargo install` leaves out unless it is told.
pub fn copies_changed_pages_only() -> bool {
    Connection::open_in_memory().is_ok_and(|db| db.prepare(SELECT_PAGES).is_ok())
}

/// Passes each page to `visit`, in order. `failed` names SQLite's own errors.
pub(super) fn for_each_page(
    db: &Connection,
    failed: impl Fn(rusqlite::Error) -> SyncError,
    mut visit: impl FnMut(u32, &[u8]) -> Result<(), SyncError>,
) -> Result<(), SyncError> {
    if !copies_changed_pages_only() {
        return for_each_page_of_a_copy(db, failed, visit);
    }
    let mut select = db.prepare(SELECT_PAGES).map_err(&failed)?;
    let mut rows = select.query([]).map_err(&failed)?;
    while let Some(row) = rows.next().map_err(&failed)? {
        let page = row.get_ref(1).and_then(|page| Ok(page.as_blob()?)).map_err(&failed)?;
        visit(row.get(0).map_err(&failed)?, page)?;
    }
    Ok(())
}

fn for_each_page_of_a_copy(
    db: &Connection,
    failed: impl Fn(rusqlite::Error) -> SyncError,
    mut visit: impl FnMut(u32, &[u8]) -> Result<(), SyncError>,
) -> Result<(), SyncError> {
    let temporary = std::env::temp_dir();
    let folder = DraftFolder::new_in(&temporary).doing("write in", &temporary)?;
    let path = folder.path().join("copy.db");
    let copy = || {
        db.backup(rusqlite::MAIN_DB, &path, None::<fn(_)>)?;
        // A backup gives its copy a schema number of its own.
        let number: i64 = db.pragma_query_value(None, "schema_version", |row| row.get(0))?;
        Connection::open(&path)?.pragma_update(None, "schema_version", number)?;
        Layout::of(db)
    };
    let Layout { page_size, pages } = copy().map_err(failed)?;
    let (mut file, mut page) =
        (File::open(&path).doing("read", &path)?, vec![0; page_size as usize]);
    (1..=pages).try_for_each(|number| {
        file.read_exact(&mut page).doing("read", &path)?;
        visit(number, &page)
    })
}

/// The origin's first page as the replica keeps it: in WAL mode, whatever the origin's mode.
pub(super) fn in_wal_mode(first_page: &[u8]) -> Vec<u8> {
    let mut page = first_page.to_vec();
    page[JOURNAL_MODE].fill(2);
    page
}

/// Hashes a first page without the bytes in which a true replica may differ from its origin.
pub(super) fn steady_hash(first_page: &[u8]) -> Hash {
    let mut page = in_wal_mode(first_page);
    for counter in COUNTERS {
        page[counter].fill(0);
    }
    hash(&page)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_gives_the_pages_that_sqlite_dbpage_does() {
        let folder = tempfile::tempdir().unwrap();
        let db = Connection::open(folder.path().join("origin.db")).unwrap();
        db.execute_batch(
            "PRAGMA journal_mode = WAL; CREATE TABLE a (x); CREATE TABLE b (x);
             INSERT INTO a VALUES (randomblob(50000)), (randomblob(50000)); DELETE FROM a WHERE rowid = 1; BEGIN",
        )
        .unwrap();
        let (mut direct, mut copied) = (Vec::new(), Vec::new());
        let note = |seen: &mut Vec<Hash>, number, page: &[u8]| {
            seen.push(if number == 1 { steady_hash(page) } else { hash(page) });
            Ok(())
        };

        assert!(copies_changed_pages_only());
        for_each_page(&db, SyncError::from, |number, page| note(&mut direct, number, page))
            .unwrap();
        for_each_page_of_a_copy(&db, SyncError::from, |number, page| {
            note(&mut copied, number, page)
        })
        .unwrap();

        assert!(direct.len() > 20);
        assert_eq!(copied, direct);
    }
}
