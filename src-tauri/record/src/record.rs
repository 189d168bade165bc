//! Creating the record, adding to it, and reading what is new.

use std::fmt::Write;
use std::path::PathBuf;

use alpha_base::settings::SyncSettings;
use alpha_replica::{Cancel, OriginPlace, Replica, SyncOptions};

use crate::database::{Database, IfMissing, literal};
use crate::{DocumentStore, Entry, Position, Reading, RecordError, Result};

pub(crate) const APPLICATION_ID: i32 = i32::from_be_bytes(*b"ADTR");
pub(crate) const VERSION: i64 = 1;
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

impl Record {
    /// `address` is `[host:]path`, and is reached as `settings` reach the origin.
    pub fn new(address: &str, settings: &SyncSettings, copy: PathBuf) -> Self {
        Self { database: Database::new(address.into(), settings), copy: Replica::new(copy) }
    }

    /// Where colleagues look for it: `Global.team.db` for `Global.db`.
    pub fn address_beside(origin: &str) -> String {
        format!("{}.team.db", origin.strip_suffix(".db").unwrap_or(origin))
    }

    pub fn address_of_documents(record: &str) -> String {
        format!("{record}.documents")
    }

    pub fn address(&self) -> &str {
        &self.database.address
    }

    pub fn documents(&self) -> DocumentStore {
        let address = Self::address_of_documents(self.address());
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
        self.database.run(&sql, IfMissing::Create, cancel)?;
        // Both files are then there for whoever gives colleagues access to them.
        self.documents().create(cancel)
    }

    /// Adds all or none of those that the record lacks. It adds none if the record no longer has
    /// `after`, since they may depend on what it has lost. Only a reading tells which happened.
    pub fn append(
        &self,
        after: Option<Position>,
        entries: &[Entry],
        cancel: &Cancel,
    ) -> Result<()> {
        let guard = after.map_or("1".into(), Position::is_in_the_record);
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
        let path = match (self.database.place()?, after) {
            (OriginPlace::File(path), _) => path,
            (OriginPlace::Host(_), None) => self.sync_copy(cancel)?,
            // The page sync hashes the whole record, however little of it is new.
            (OriginPlace::Host(_), Some(after)) => {
                match Reading::through_the_shell(&self.database, after, cancel)? {
                    Some(reading) => return Ok(reading),
                    None => self.sync_copy(cancel)?,
                }
            }
        };
        Reading::of_file(&self.database, &path, after)
    }

    fn sync_copy(&self, cancel: &Cancel) -> Result<PathBuf> {
        let (settings, options) =
            (&self.database.settings, SyncOptions { new_origin: true, full: false });
        let syncer = self.copy.syncer(settings.timeout, cancel);
        let synced = syncer.and_then(|syncer| syncer.sync(settings, options, &|_| {}, cancel));
        synced.map(|_| self.copy.path().into()).map_err(|error| self.database.out_of_reach(error))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use rusqlite::Connection;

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
    fn the_shell_reads_what_the_file_holds_whatever_that_is_and_only_after_a_known_entry() {
        let (folder, cancel) = (tempfile::tempdir().unwrap(), &Cancel::default());
        let record = record_in(&folder);
        let change = |sql: &str| Connection::open(record.address()).unwrap().execute_batch(sql);
        record.create(cancel).unwrap();
        record.append(None, &[entry("first"), entry("two words\nand a line, é")], cancel).unwrap();
        change(&format!(
            "INSERT INTO entries (stamp, id, home, kind, body) VALUES ('x', x'', 1.5, '', x'ff00'),
                 (1e99, hex(zeroblob(500)), x'', x'', zeroblob({}))",
            crate::MAX_BODY_BYTES + 1
        ))
        .unwrap();
        let all = record.read(None, cancel).unwrap().entries;
        assert_eq!((all.len(), &*all[3].1.body), (4, ""));

        let after = |last| Reading::through_the_shell(&record.database, last, cancel).unwrap();
        assert_eq!(after(all[0].0).unwrap().entries, all[1..]);
        assert_eq!(after(all[3].0).unwrap().entries, []);
        assert!(after(Position { stamp: !all[0].0.stamp, ..all[0].0 }).is_none());
        change("PRAGMA user_version = 2").unwrap();
        assert!(after(all[0].0).is_none());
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
