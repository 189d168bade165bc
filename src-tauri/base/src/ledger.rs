//! Opening a ledger that several processes, of different releases, may share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, TransactionBehavior};
use rusqlite_migration::{M, Migrations};

use crate::files::{self, FileError, IoContext};
use crate::lock::{Access, FileLock};
use crate::sqlite::{SqliteError, keep_plans, require_sound};

const BUSY_WAIT: Duration = Duration::from_secs(30);

/// One kind of ledger.
pub struct Schema {
    /// Tells this kind from any other database. The first migration must set it.
    pub application_id: i32,
    pub migrations: &'static [&'static str],
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum LedgerError {
    #[error("{} was written by a newer Alpha Desk, and was left untouched", .0.display())]
    #[diagnostic(code(ledger_newer), help("Update Alpha Desk, then restart your assistants"))]
    Newer(PathBuf),

    #[error("{} is not a ledger of Alpha Desk, and was left untouched", .0.display())]
    #[diagnostic(code(ledger_foreign), help("Move that file away, or restore it from a backup"))]
    Foreign(PathBuf),

    #[error("{} is damaged, and was left untouched", .0.display())]
    #[diagnostic(
        code(ledger_damaged),
        help("Restore it from a backup, or move it away to start a new one")
    )]
    Damaged(PathBuf),

    #[error("Another process is still preparing {}", .0.display())]
    #[diagnostic(code(busy), help("Try again in a moment"))]
    Busy(PathBuf),

    #[error("Could not bring {} up to date: {source}", path.display())]
    #[diagnostic(code(migration_failed), help("Check that the disk has room, then try again"))]
    Migration { path: PathBuf, source: Box<rusqlite_migration::Error> },

    #[error(transparent)]
    #[diagnostic(transparent)]
    File(#[from] FileError),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Sqlite(#[from] SqliteError),
}

impl Schema {
    /// Opens the ledger, creating or migrating it. Its transactions are immediate and durable.
    pub fn open(&self, path: &Path) -> Result<Connection, LedgerError> {
        files::create_parent(path)?;
        let mut db = Connection::open(path)?;
        db.busy_timeout(BUSY_WAIT)?;
        keep_plans(&db)?;
        db.set_transaction_behavior(TransactionBehavior::Immediate);
        if !self.is_current(&db, path)? {
            self.migrate(&mut db, path)?;
        }
        db.execute_batch("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")?;
        Ok(db)
    }

    /// Reads all of the ledger, where opening reads only its start.
    pub fn examine(&self, path: &Path) -> Result<(), LedgerError> {
        require_sound(&self.open(path)?).map_err(|error| {
            if error.is_damage() { LedgerError::Damaged(path.into()) } else { error.into() }
        })
    }

    /// For each transaction of a connection that stays open, since a newer release may have
    /// migrated the file meanwhile.
    pub fn require_known(&self, db: &Connection, path: &Path) -> Result<(), LedgerError> {
        let is_known = version_of(db)? <= self.migrations.len() as i64;
        is_known.then_some(()).ok_or_else(|| LedgerError::Newer(path.into()))
    }

    /// Fails on a file that this release must not write to.
    fn is_current(&self, db: &Connection, path: &Path) -> Result<bool, LedgerError> {
        let header = db.query_one(
            "SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_schema)
             FROM pragma_application_id, pragma_user_version",
            [],
            |row| <(i32, i64, bool)>::try_from(row),
        );
        let latest = self.migrations.len() as i64;
        match header {
            Ok((0, 0, false)) => Ok(false),
            Ok((id, ..)) if id != self.application_id => Err(LedgerError::Foreign(path.into())),
            Ok((_, version, _)) if version > latest => Err(LedgerError::Newer(path.into())),
            Ok((_, version, _)) => Ok(version == latest),
            Err(error) => Err(match error.sqlite_error_code() {
                Some(ErrorCode::NotADatabase) => LedgerError::Foreign(path.into()),
                Some(ErrorCode::DatabaseCorrupt) => LedgerError::Damaged(path.into()),
                _ => error.into(),
            }),
        }
    }

    fn migrate(&self, db: &mut Connection, path: &Path) -> Result<(), LedgerError> {
        // The migrator reads the version before its transaction, so two processes must take turns.
        let lock = files::with_suffix(path, ".lock");
        let _turn = FileLock::acquire(&lock, Access::Exclusive, BUSY_WAIT)?
            .ok_or_else(|| LedgerError::Busy(path.into()))?;
        if self.is_current(db, path)? {
            return Ok(());
        }
        back_up(db, path)?;
        db.pragma_update(None, "journal_mode", "WAL")?;
        Migrations::new(self.migrations.iter().copied().map(M::up).collect())
            .to_latest(db)
            .map_err(|source| LedgerError::Migration { path: path.into(), source: source.into() })
    }
}

/// Keeps the ledger as the release before had it, in `<ledger>.v<version>.backup`.
fn back_up(db: &Connection, path: &Path) -> Result<(), LedgerError> {
    let version = version_of(db)?;
    if version > 0 {
        let [draft, backup] = [".copying", &format!(".v{version}.backup")]
            .map(|suffix| files::with_suffix(path, suffix));
        files::remove(&draft)?;
        db.backup(rusqlite::MAIN_DB, &draft, None::<fn(_)>)?;
        files::rename(&draft, &backup).doing("write", &backup)?;
    }
    Ok(())
}

fn version_of(db: &Connection) -> rusqlite::Result<i64> {
    db.prepare_cached("PRAGMA user_version")?.query_one([], |row| row.get(0))
}

impl From<rusqlite::Error> for LedgerError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sqlite(error.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: &str = "PRAGMA application_id = 7; CREATE TABLE t (a); INSERT INTO t VALUES (1);";
    const OLD: Schema = Schema { application_id: 7, migrations: &[FIRST] };
    const NEW: Schema =
        Schema { application_id: 7, migrations: &[FIRST, "ALTER TABLE t ADD b DEFAULT 2"] };

    #[test]
    fn a_newer_release_keeps_the_data_and_an_older_one_is_then_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ledger.db");
        let old = OLD.open(&path).unwrap();
        let new = NEW.open(&path).unwrap();
        assert_eq!(new.query_one("SELECT a + b FROM t", [], |row| row.get(0)), Ok(3));
        assert!(matches!(OLD.require_known(&old, &path), Err(LedgerError::Newer(_))));
        assert!(matches!(OLD.open(&path), Err(LedgerError::Newer(_))));
    }

    #[test]
    fn the_release_before_can_open_the_backup_and_without_one_nothing_is_migrated() {
        let folder = tempfile::tempdir().unwrap();
        let [path, backup] =
            ["ledger.db", "ledger.db.v1.backup"].map(|name| folder.path().join(name));
        let old = OLD.open(&path).unwrap();
        old.execute("INSERT INTO t VALUES (5)", []).unwrap();

        std::fs::create_dir(&backup).unwrap();
        assert!(matches!(NEW.open(&path), Err(LedgerError::File(_))));
        OLD.require_known(&old, &path).unwrap();

        std::fs::remove_dir(&backup).unwrap();
        NEW.open(&path).unwrap();
        assert_eq!(
            OLD.open(&backup).unwrap().query_one("SELECT sum(a) FROM t", [], |row| row.get(0)),
            Ok(6)
        );
    }

    #[test]
    fn a_foreign_file_is_refused_untouched() {
        let folder = tempfile::tempdir().unwrap();
        let (database, text) = (folder.path().join("other.db"), folder.path().join("letter.txt"));
        Connection::open(&database).unwrap().execute_batch("CREATE TABLE theirs (a)").unwrap();
        std::fs::write(&text, "not a database ".repeat(20)).unwrap();
        for path in [database, text] {
            let before = std::fs::read(&path).unwrap();
            assert!(matches!(OLD.open(&path), Err(LedgerError::Foreign(_))));
            assert_eq!(std::fs::read(&path).unwrap(), before);
        }
    }

    #[test]
    fn many_can_create_the_ledger_at_once() {
        for _ in 0..10 {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("ledger.db");
            std::thread::scope(|scope| {
                for _ in 0..8 {
                    scope.spawn(|| NEW.open(&path).unwrap());
                }
            });
            let db = NEW.open(&path).unwrap();
            assert_eq!(db.query_one("SELECT count(*) FROM t", [], |row| row.get(0)), Ok(1));
        }
    }
}
