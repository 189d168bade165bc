//! One consistent view of the replica.

use std::path::Path;
use std::sync::Arc;

use alpha_base::cancel::Limits;
use alpha_base::mutex::lock;
use alpha_base::sqlite::require_sound;
use rusqlite::Connection;

use super::connection::Open;
use super::{Lease, ReadError, Table};
use crate::Replica;
use crate::stamp::Stamp;

/// The replica as it was when this was opened, whatever a sync does meanwhile.
///
/// Keep it for one request only: it holds up a sync that has to replace the file.
pub struct Snapshot {
    open: Option<Open>,
    lease: Lease,
}

/// Snapshots of one version hold the same data.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Version {
    pub(super) file: Stamp,
    pub(super) log: Option<Stamp>,
}

impl Replica {
    pub fn read(&self) -> Result<Snapshot, ReadError> {
        let kept = lock(&self.lease).take().and_then(|open| open.again(self));
        let open = kept.map_or_else(|| Open::new(self), Ok)?;
        Ok(Snapshot { open: Some(open), lease: lock(&self.lease).renewed(self) })
    }

    /// Opens a connection on another thread, for the first read to find. A failure is that read's to report.
    pub fn open_ahead(&self) {
        let replica = self.clone();
        std::thread::spawn(move || replica.path().is_file() && replica.read().is_ok());
    }

    /// Whether an earlier read has left its connection for the next.
    pub fn is_kept_open(&self) -> bool {
        lock(&self.lease).holds_one()
    }
}

impl Snapshot {
    pub fn version(&self) -> Version {
        self.open().version
    }

    /// Has every query of this snapshot fail once `limits` say to stop.
    pub fn stop_at(&mut self, limits: &Limits) -> Result<(), ReadError> {
        const STEPS_BETWEEN_CHECKS: i32 = 10_000;
        let limits = limits.clone();
        let must_stop = move || limits.check().is_err();
        Ok(self.db_mut().progress_handler(STEPS_BETWEEN_CHECKS, Some(must_stop))?)
    }

    /// In order of name, without views and SQLite's own tables.
    pub fn table_names(&self) -> Result<Vec<String>, ReadError> {
        if let Some(names) = self.open().table_names.get() {
            return Ok(names.clone());
        }
        let mut select = self.db().prepare(
            r"SELECT name FROM sqlite_schema
              WHERE type = 'table' AND name NOT LIKE 'sqlite\_%' ESCAPE '\' ORDER BY name",
        )?;
        let names = select.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
        Ok(self.open().table_names.get_or_init(|| names).clone())
    }

    /// Writes this snapshot to a new file.
    pub fn copy_to(&self, path: &Path) -> Result<(), ReadError> {
        Ok(self.db().backup(rusqlite::MAIN_DB, path, None::<fn(_)>)?)
    }

    /// Reads every page.
    pub fn examine(&self) -> Result<(), ReadError> {
        Ok(require_sound(self.db())?)
    }

    pub fn table(&self, name: &str) -> Result<Arc<Table>, ReadError> {
        self.table_among(self.table_names()?, name)
    }

    /// The same, for reading alone: `name` may also be a view's.
    pub fn table_or_view(&self, name: &str) -> Result<Arc<Table>, ReadError> {
        self.table(name).or_else(|_| self.table_among(self.table_and_view_names()?, name))
    }

    /// Finds `name` among the `known` tables only, so that an error does not reveal the others.
    pub fn table_among(&self, known: Vec<String>, name: &str) -> Result<Arc<Table>, ReadError> {
        let Some(name) = known.iter().find(|known| known.eq_ignore_ascii_case(name)) else {
            return Err(ReadError::UnknownTable { name: name.into(), known });
        };
        let mut described = self.open().tables.borrow_mut();
        if !described.contains_key(name) {
            described.insert(name.clone(), Table::describe(self.db(), name)?.into());
        }
        Ok(Arc::clone(&described[name]))
    }

    pub(crate) fn db(&self) -> &Connection {
        &self.open().db
    }

    pub(crate) fn db_mut(&mut self) -> &mut Connection {
        &mut self.open.as_mut().expect("only dropping takes it").db
    }

    fn open(&self) -> &Open {
        self.open.as_ref().expect("only dropping takes it")
    }
}

impl Drop for Snapshot {
    fn drop(&mut self) {
        if let Some(idle) = self.open.take().and_then(Open::end) {
            self.lease.keep(idle);
        }
    }
}
