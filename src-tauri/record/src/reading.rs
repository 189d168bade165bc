//! Reading the entries that follow a position: from a file, or through the shell on its host.

use std::path::Path;

use alpha_base::ProblemCode;
use alpha_replica::Cancel;
use rusqlite::Connection;

use crate::database::{Database, IfMissing};
use crate::record::{APPLICATION_ID, VERSION};
use crate::{Entry, EntryId, HomeId, MAX_BODY_BYTES, RecordError, Result};

const HAS_POSITION: &str = "it has that position";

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

impl Reading {
    /// `path` is the record, or a copy of it.
    pub(crate) fn of_file(record: &Database, path: &Path, after: Option<Position>) -> Result<Self> {
        let db = record.open(path, IfMissing::Fail)?;
        let (unreadable, address) = (|error| record.unreadable(error), record.address.clone());
        db.execute_batch("BEGIN").map_err(unreadable)?;
        match header(&db).map_err(unreadable)? {
            (APPLICATION_ID, VERSION, true, _) => entries_after(&db, after).map_err(unreadable),
            (APPLICATION_ID, version, ..) if version > VERSION => Err(RecordError::Newer(address)),
            (0, 0, _, false) => Err(RecordError::Missing(address)),
            _ => Err(RecordError::Foreign(address)),
        }
    }

    /// `None` if the host has no shell, or its file is not a record that has `after`.
    pub(crate) fn through_the_shell(
        record: &Database,
        after: Position,
        cancel: &Cancel,
    ) -> Result<Option<Self>> {
        let is_as_known = format!(
            "(SELECT application_id = {APPLICATION_ID} FROM pragma_application_id)
             AND (SELECT user_version = {VERSION} FROM pragma_user_version) AND {}",
            after.is_in_the_record()
        );
        let sql = format!(
            "BEGIN;
             SELECT '{HAS_POSITION}' WHERE {is_as_known};
             SELECT place || ' ' || stamp || ' ' || hex(id) || ' ' || hex(home) || ' ' || hex(kind) || ' ' || hex(body)
             FROM ({}) WHERE {is_as_known} ORDER BY place;
             COMMIT;",
            select_after(after.place)
        );
        let lines = match record.run(&sql, IfMissing::Fail, cancel) {
            Ok(lines) if lines.first().is_some_and(|first| first == HAS_POSITION) => lines,
            // A second wait for a host that does not answer would tell nothing new.
            Err(RecordError::Unreachable(address, cause))
                if !matches!(
                    cause.code,
                    ProblemCode::RemoteShellMissing | ProblemCode::OriginFailed
                ) =>
            {
                return Err(RecordError::Unreachable(address, cause));
            }
            _ => return Ok(None),
        };
        let entries = lines.into_iter().skip(1).map(|line| entry_in(&line)).collect::<Option<_>>();
        Ok(entries.map(|entries| Self { is_from_the_start: false, entries }))
    }
}

impl Position {
    /// As a condition in SQL.
    pub(crate) fn is_in_the_record(self) -> String {
        let Self { place, stamp } = self;
        format!(
            "EXISTS (SELECT 1 FROM entries WHERE place = {place} AND CAST(stamp AS INTEGER) = {stamp})"
        )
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

/// Whatever an entry's columns hold, each comes with the expected type and a bounded length.
fn select_after(place: i64) -> String {
    let short = |column| format!("coalesce(substr({column}, 1, 100), '') AS {column}");
    format!(
        "SELECT place, CAST(stamp AS INTEGER) AS stamp, {},
                CASE WHEN length(CAST(body AS BLOB)) <= {MAX_BODY_BYTES} THEN CAST(body AS BLOB) ELSE '' END AS body
         FROM entries WHERE place > {place} ORDER BY place",
        ["id", "home", "kind"].map(short).join(", ")
    )
}

fn entries_after(db: &Connection, after: Option<Position>) -> rusqlite::Result<Reading> {
    let has = |last: Position| {
        db.query_one(&format!("SELECT {}", last.is_in_the_record()), [], |row| row.get(0))
    };
    let after = match after {
        Some(last) if has(last)? => Some(last.place),
        _ => None,
    };
    let mut select = db.prepare(&select_after(after.unwrap_or(i64::MIN)))?;
    let entries = select.query_map([], |row| {
        let bytes = |at| -> rusqlite::Result<&[u8]> { Ok(row.get_ref(at)?.as_bytes()?) };
        let position = Position { place: row.get(0)?, stamp: row.get(1)? };
        Ok((position, entry_of([bytes(2)?, bytes(3)?, bytes(4)?, bytes(5)?])))
    })?;
    Ok(Reading { is_from_the_start: after.is_none(), entries: entries.collect::<Result<_, _>>()? })
}

fn entry_in(line: &str) -> Option<(Position, Entry)> {
    let [place, stamp, id, home, kind, body] = Vec::from_iter(line.split(' ')).try_into().ok()?;
    let bytes = |digits| hex::decode(digits).ok();
    let position = Position { place: place.parse().ok()?, stamp: stamp.parse().ok()? };
    Some((position, entry_of([&bytes(id)?, &bytes(home)?, &bytes(kind)?, &bytes(body)?])))
}

fn entry_of(columns: [&[u8]; 4]) -> Entry {
    let [id, home, kind, body] = columns.map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    Entry { id: EntryId(id), home: HomeId(home), kind, body }
}
