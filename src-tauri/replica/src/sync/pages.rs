//! The little that a sync needs to know of SQLite's file format.

use std::ops::Range;

use rusqlite::Connection;

use super::hash::{Hash, hash};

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

/// Passes each page to `visit`, in order. `failed` names SQLite's own errors.
pub(super) fn for_each_page<E>(
    db: &Connection,
    failed: impl Fn(rusqlite::Error) -> E,
    mut visit: impl FnMut(u32, &[u8]) -> Result<(), E>,
) -> Result<(), E> {
    let mut select = db.prepare("SELECT pgno, data FROM sqlite_dbpage").map_err(&failed)?;
    let mut rows = select.query([]).map_err(&failed)?;
    while let Some(row) = rows.next().map_err(&failed)? {
        let page = row.get_ref(1).and_then(|page| Ok(page.as_blob()?)).map_err(&failed)?;
        visit(row.get(0).map_err(&failed)?, page)?;
    }
    Ok(())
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
