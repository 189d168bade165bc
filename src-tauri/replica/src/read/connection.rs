//! A read-only connection to the replica, good for as long as the replica does not change.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use alpha_base::lock::FileLock;
use alpha_base::sqlite::keep_plans;
use rusqlite::{Connection, OpenFlags};

use super::{ReadError, Table, Version};
use crate::Replica;
use crate::stamp::Stamp;

#[derive(Debug)]
pub(super) struct Open {
    pub db: Connection,
    pub table_names: OnceCell<Vec<String>>,
    pub tables: RefCell<HashMap<String, Arc<Table>>>,
    pub version: Version,
    data_version: i64,
    // Declared last, so that the connection closes first.
    _in_use: FileLock,
}

impl Open {
    /// With a transaction begun.
    pub(super) fn new(replica: &Replica) -> Result<Self, ReadError> {
        let in_use = replica.lock_for_reading()?.ok_or(ReadError::BeingReplaced)?;
        let file = Stamp::of_file(replica.path())
            .ok_or_else(|| ReadError::Missing(replica.path().into()))?;
        let version = Version { file, log: Stamp::of_log(replica.path()) };
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let db = Connection::open_with_flags(replica.path(), flags)?;
        db.busy_timeout(Duration::from_secs(30))?;
        keep_plans(&db)?;
        let data_version = begin(&db)?;
        Ok(Self {
            db,
            table_names: OnceCell::new(),
            tables: RefCell::default(),
            version,
            data_version,
            _in_use: in_use,
        })
    }

    /// Begins another transaction, unless anything has changed: a sync can bring a new schema
    /// under the old one's number, which only a new connection notices.
    pub(super) fn again(self, replica: &Replica) -> Option<Self> {
        (Stamp::of_file(replica.path()) == Some(self.version.file)
            && begin(&self.db) == Ok(self.data_version))
        .then_some(self)
    }

    pub(super) fn end(mut self) -> Option<Self> {
        self.db.progress_handler(0, None::<fn() -> bool>).ok()?;
        self.db.prepare_cached("COMMIT").and_then(|mut commit| commit.execute([])).ok()?;
        Some(self)
    }
}

fn begin(db: &Connection) -> rusqlite::Result<i64> {
    db.prepare_cached("BEGIN")?.execute([])?;
    // A transaction takes its snapshot at the first read.
    db.prepare_cached("PRAGMA data_version")?.query_one([], |row| row.get(0))
}
