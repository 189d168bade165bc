//! Creating the record, adding to it, and reading what is new.

use std::fmt::Write;
use std::path::PathBuf;

use alpha_base::settings::SyncSettings;
use alpha_replica::{Cancel, OriginPlace, Replica, SyncOptions};
use rusqlite::Connection;

use crate::database::{Database, IfMissing, literal};
use crate::{DocumentStore, Entry, MAX_BODY_BYTES, RecordError, Result};

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"ADTR");
const VERSION: i64 = 1;
/// For SQLite 3.31 or later.
const TABLE: &str = "CREATE TABLE IF NOT EXISTS entries (
    place INTEGER PRIMARY KEY AUTOINCREMENT,
    stamp INTEGER NOT NULL DEFAULT (random()),
    id    TEXT NOT NULL UNIQUE,
    home  TEXT NOT NULL,
    kind  TEXT NOT NULL,
    body  TEXT NOT NULL
);";

pub struct Record {
    database: Database,
    /// Of a record on another computer, which the page sync keeps.
    copy: Replica,
}

/// An entry's place. The stamp is drawn as it is added, so a record that has both still has all
/// that came before, and was not restored from a backup.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub place: i64,
    pub stamp: i64,
}

#[derive(Debug)]
pub struct Reading {
    /// Otherwise they follow the position that was given.
    pub is_from_the_start: bool,
    pub entries: Vec<(Position, Entry)>,
}

impl Record {
    /// `address` is `[host:]path`, and is reached as `settings` reach the origin.
    pub fn new(address: &str, settings: &SyncSettings, copy: PathBuf) -> Self {
        Self { database: Database::new(address.into(), settings), copy: Replica::new(copy) }
    }

    /// Where colleagues look for it: `Global.team.db` for `Global.db`.
    pub fn address_beside(origin: &str) -> String {
        format!("{}.team.db", origin.strip_suffix(".db").unwrap_or(origin))
    }

    pub fn address(&self) -> &str {
        &self.database.address
    }

    pub fn documents(&self) -> DocumentStore {
        let address = format!("{}.documents", self.address());
        DocumentStore(Database::new(address, &self.database.settings))
    }

    /// It copies nothing, and does not tell a record from another database.
    pub fn exists(&self, cancel: &Cancel) -> Result<bool> {
        let probed = alpha_replica::probe(&self.database.settings, cancel);
        match probed.map_err(|error| self.database.out_of_reach(error)) {
            Err(RecordError::Missing(_)) => Ok(false),
            probed => probed.map(|_| true),
        }
    }

    /// For after [`Self::read`] has found it missing. Two homes may do this at once.
    pub fn create(&self, cancel: &Cancel) -> Result<()> {
        // An older `sqlite3_rsync` needs the log, and a network share cannot have one.
        let log = match self.database.place()? {
            OriginPlace::Host(_) => "PRAGMA journal_mode = WAL;",
            OriginPlace::File(_) => "",
        };
        let marks =
            format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION};");
        let sql = format!("{log}\nBEGIN IMMEDIATE;\n{marks}\n{TABLE}\nCOMMIT;");
        self.database.run(&sql, IfMissing::Create, cancel).map(drop)
    }

    /// Adds all or none of those that the record lacks. It adds none if the record no longer has
    /// `after`, since they may depend on what it has lost. Only a reading tells which happened.
    pub fn append(
        &self,
        after: Option<Position>,
        entries: &[Entry],
        cancel: &Cancel,
    ) -> Result<()> {
        let guard = after.map_or("1".into(), |Position { place, stamp }| {
            format!("EXISTS (SELECT 1 FROM entries WHERE place = {place} AND stamp = {stamp})")
        });
        let mut sql = String::from("BEGIN IMMEDIATE;\n");
        for Entry { id, home, kind, body } in entries {
            let values = [literal(id), literal(home), literal(kind), literal(body)].join(", ");
            let insert = "INSERT OR IGNORE INTO entries (id, home, kind, body)";
            let _ = writeln!(sql, "{insert} SELECT {values} WHERE {guard};");
        }
        tracing::trace!("adding to the record");
        self.database.run(&(sql + "COMMIT;"), IfMissing::Fail, cancel)?;
        tracing::trace!("added to the record");
        Ok(())
    }

    /// One caller at a time may do this.
    pub fn read(&self, after: Option<Position>, cancel: &Cancel) -> Result<Reading> {
        tracing::trace!("reading the record");
        let path = match self.database.place()? {
            OriginPlace::File(path) => path,
            OriginPlace::Host(_) => self.sync_copy(cancel)?,
        };
        let db = self.database.open(&path, IfMissing::Fail)?;
        let unreadable = |error| self.database.unreadable(error);
        db.execute_batch("BEGIN").map_err(unreadable)?;
        let address = self.address().into();
        match header(&db).map_err(unreadable)? {
            (APPLICATION_ID, VERSION, true, _) => entries_after(&db, after).map_err(unreadable),
            (APPLICATION_ID, version, ..) if version > VERSION => Err(RecordError::Newer(address)),
            (0, 0, _, false) => Err(RecordError::Missing(address)),
            _ => Err(RecordError::Foreign(address)),
        }
    }

    fn sync_copy(&self, cancel: &Cancel) -> Result<PathBuf> {
        let (settings, options) =
            (&self.database.settings, SyncOptions { new_origin: true, full: false });
        let syncer = self.copy.syncer(settings.timeout, cancel);
        let synced = syncer.and_then(|syncer| syncer.sync(settings, options, &|_| {}, cancel));
        synced.map(|_| self.copy.path().into()).map_err(|error| self.database.out_of_reach(error))
    }
}

/// The file's kind and version, and whether it has the table of entries and anything at all.
fn header(db: &Connection) -> rusqlite::Result<(i32, i64, bool, bool)> {
    db.query_one(
        "SELECT application_id, user_version,
                EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'entries' AND type = 'table'),
                EXISTS (SELECT 1 FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )
}

fn entries_after(db: &Connection, after: Option<Position>) -> rusqlite::Result<Reading> {
    let mut has =
        db.prepare("SELECT 1 FROM entries WHERE place = ? AND CAST(stamp AS INTEGER) = ?")?;
    let after = match after {
        Some(Position { place, stamp }) if has.exists([place, stamp])? => Some(place),
        _ => None,
    };
    let mut select = db.prepare(&format!(
        "SELECT place, CAST(stamp AS INTEGER), substr(id, 1, 100), substr(home, 1, 100), substr(kind, 1, 100),
                iif(octet_length(body) <= {MAX_BODY_BYTES}, CAST(body AS BLOB), x'')
         FROM entries WHERE place > ? ORDER BY place"
    ))?;
    let entries = select.query_map([after.unwrap_or(i64::MIN)], |row| {
        let text = |at| -> rusqlite::Result<String> {
            Ok(String::from_utf8_lossy(row.get_ref(at)?.as_bytes()?).into())
        };
        let entry = Entry { id: row.get(2)?, home: row.get(3)?, kind: text(4)?, body: text(5)? };
        Ok((Position { place: row.get(0)?, stamp: row.get(1)? }, entry))
    })?;
    Ok(Reading { is_from_the_start: after.is_none(), entries: entries.collect::<Result<_, _>>()? })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::{EntryId, HomeId};

    fn record_in(folder: &tempfile::TempDir) -> Record {
        let path = folder.path().join("team.db");
        Record::new(path.to_str().unwrap(), &SyncSettings::default(), folder.path().join("copy.db"))
    }

    fn entry(body: &str) -> Entry {
        Entry {
            id: EntryId::random(),
            home: HomeId::random(),
            kind: "note".into(),
            body: body.into(),
        }
    }

    #[test]
    fn an_entry_is_added_once_and_a_restored_record_is_told_from_the_one_that_was_read() {
        let (folder, cancel) = (tempfile::tempdir().unwrap(), &Cancel::default());
        let (record, entries) = (record_in(&folder), [entry("');\n.shell \0"), entry("second")]);
        assert!(matches!(record.read(None, cancel), Err(RecordError::Missing(_))));
        record.create(cancel).unwrap();
        record.append(None, &entries[..1], cancel).unwrap();
        let backup = fs::read(record.address()).unwrap();
        record.append(None, &entries, cancel).unwrap();
        let (positions, read): (Vec<_>, Vec<_>) =
            record.read(None, cancel).unwrap().entries.into_iter().unzip();
        assert_eq!(read, entries);
        assert_eq!(record.read(Some(positions[0]), cancel).unwrap().entries.len(), 1);

        fs::write(record.address(), backup).unwrap();
        record.append(Some(positions[0]), &entries[1..], cancel).unwrap();
        record
            .append(Some(positions[1]), &[entry("it may rest on what was lost")], cancel)
            .unwrap();
        let reading = record.read(Some(positions[1]), cancel).unwrap();
        assert_eq!((reading.is_from_the_start, reading.entries.len()), (true, 2));
    }

    #[test]
    fn another_database_and_a_newer_record_are_refused() {
        let (folder, cancel) = (tempfile::tempdir().unwrap(), &Cancel::default());
        let record = record_in(&folder);
        let change = |sql| Connection::open(record.address()).unwrap().execute_batch(sql).unwrap();
        change("CREATE TABLE entries (own)");
        assert!(matches!(record.read(None, cancel), Err(RecordError::Foreign(_))));
        change("PRAGMA application_id = 0x41445452; PRAGMA user_version = 2");
        assert!(matches!(record.read(None, cancel), Err(RecordError::Newer(_))));
        fs::write(record.address(), "a letter ".repeat(50)).unwrap();
        assert!(matches!(record.read(None, cancel), Err(RecordError::Foreign(_))));
    }
}
