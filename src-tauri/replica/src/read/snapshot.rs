//! One consistent view of the replica.

use std::time::Duration;

use alpha_base::lock::{Access, FileLock};
use rusqlite::{Connection, OpenFlags};

use super::{ReadError, Table};
use crate::Replica;

/// The replica as it was when this was opened, whatever a sync does meanwhile.
///
/// Keep it for one request only: it holds up a sync that has to replace the file, and a new
/// connection is also what notices a replaced schema.
pub struct Snapshot {
    pub(super) db: Connection,
    // Declared last, so that the connection closes first.
    _in_use: FileLock,
}

impl Replica {
    pub fn read(&self) -> Result<Snapshot, ReadError> {
        let in_use = self.lock_file(Access::Shared)?.ok_or(ReadError::BeingReplaced)?;
        if !self.path().exists() {
            return Err(ReadError::Missing(self.path().into()));
        }
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let db = Connection::open_with_flags(self.path(), flags)?;
        db.busy_timeout(Duration::from_secs(30))?;
        // A transaction takes its snapshot at the first read.
        db.execute_batch("BEGIN")?;
        db.query_one("PRAGMA schema_version", [], |_| Ok(()))?;
        Ok(Snapshot { db, _in_use: in_use })
    }
}

impl Snapshot {
    /// In order of name, without views and SQLite's own tables.
    pub fn table_names(&self) -> Result<Vec<String>, ReadError> {
        let mut names = self.db.prepare_cached(
            r"SELECT name FROM sqlite_schema
              WHERE type = 'table' AND name NOT LIKE 'sqlite\_%' ESCAPE '\' ORDER BY name",
        )?;
        Ok(names.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// Writes this snapshot to a new file.
    pub fn copy_to(&self, path: &std::path::Path) -> Result<(), ReadError> {
        Ok(self.db.backup(rusqlite::MAIN_DB, path, None::<fn(_)>)?)
    }

    pub fn table(&self, name: &str) -> Result<Table, ReadError> {
        self.table_among(self.table_names()?, name)
    }

    /// Finds `name` among the `known` tables only, so that an error does not reveal the others.
    pub fn table_among(&self, known: Vec<String>, name: &str) -> Result<Table, ReadError> {
        match known.iter().find(|known| known.eq_ignore_ascii_case(name)) {
            Some(name) => Ok(Table::describe(&self.db, name)?),
            None => Err(ReadError::UnknownTable { name: name.into(), known }),
        }
    }
}
