//! `<replica>.audit.jsonl`: one line per row and approval, in the Python tool's format.
//!
//! A line is committed to an outbox with its decision, and appended to the file afterwards. So a
//! crash can delay a line, but can neither lose nor repeat it.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use alpha_base::files::IoContext;
use alpha_base::json::one_line;
use alpha_base::sqlite::not_storable;
use indexmap::{IndexMap, IndexSet};
use jiff::tz::TimeZone;
use rusqlite::Connection;
use serde::Serialize;

use super::Action;
use crate::edit::{Edit, Row};
use crate::propose::BeforeAfter;
use crate::{EditId, Result, RowKey, Via};

const NEWLINE: &str = if cfg!(windows) { "\r\n" } else { "\n" };

#[derive(Serialize)]
struct Line<'a> {
    at: String,
    table: String,
    #[serde(rename = "ID")]
    key: RowKey,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    new_row: bool,
    changes: IndexMap<&'a str, BeforeAfter>,
    sources: IndexSet<&'a String>,
    edits: Vec<EditId>,
    clients: IndexSet<&'a str>,
    approved_by: &'a str,
    via: Via,
    /// Makes each line unlike any other, even for two approvals within a second.
    decision: i64,
}

pub(super) fn enqueue(
    db: &Connection,
    action_id: i64,
    action: &Action,
    row: &Row,
    approved: &[&Edit],
) -> Result<()> {
    if approved.is_empty() {
        return Ok(());
    }
    let mut changes = IndexMap::new();
    for edit in approved {
        let first = BeforeAfter { before: edit.before.clone(), after: edit.result() };
        changes.entry(&*edit.column).or_insert(first).after = edit.result();
    }
    let line = Line {
        at: action.at.to_zoned(TimeZone::system()).strftime("%F %T").to_string(),
        table: row.table.clone(),
        key: row.public_key(),
        new_row: row.is_new(),
        changes,
        sources: approved.iter().flat_map(|edit| &edit.provenance.sources).collect(),
        edits: approved.iter().map(|edit| edit.id).collect(),
        clients: approved.iter().map(|edit| &*edit.provenance.client).collect(),
        approved_by: &action.actor,
        via: action.via,
        decision: action_id,
    };
    db.execute(
        "INSERT INTO audit_outbox (line) VALUES (?)",
        [one_line(&line).map_err(not_storable)?],
    )?;
    Ok(())
}

/// Moves the outbox into the file. The caller holds the ledger's write lock.
pub(super) fn flush(db: &Connection, path: &Path) -> Result<()> {
    let mut outbox = db.prepare_cached("SELECT line FROM audit_outbox ORDER BY id")?;
    let lines: Vec<String> = outbox.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
    if lines.is_empty() {
        return Ok(());
    }
    let known: i64 = db.query_one("SELECT audit_bytes FROM upkeep", [], |row| row.get(0))?;
    let length = append_missing(path, known.unsigned_abs(), &lines).doing("append to", path)?;
    db.execute("UPDATE upkeep SET audit_bytes = ?", [length.cast_signed()])?;
    db.execute("DELETE FROM audit_outbox", [])?;
    Ok(())
}

/// Appends what an interrupted attempt did not already write after the `known` length.
fn append_missing(path: &Path, known: u64, lines: &[String]) -> io::Result<u64> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    // A file that has shrunk was rotated, and all of it is new.
    let start = if file.metadata()?.len() < known { 0 } else { known };
    file.seek(SeekFrom::Start(start))?;
    let mut tail = Vec::new();
    file.read_to_end(&mut tail)?;

    let mut pieces = tail.split(|&byte| byte == b'\n');
    let torn = pieces.next_back().unwrap_or_default();
    let written: HashSet<_> = pieces.map(<[u8]>::trim_ascii_end).collect();
    let missing = lines.iter().filter(|line| !written.contains(line.as_bytes()));
    let text: String = missing.flat_map(|line| [line, NEWLINE]).collect();
    match text.as_bytes().strip_prefix(torn) {
        Some(rest) => file.write_all(rest)?,
        None => file.write_all([NEWLINE, &text].concat().as_bytes())?,
    }
    file.sync_all()?;
    Ok(file.metadata()?.len())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn an_append_cut_at_any_byte_is_completed_without_repeats() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("audit.jsonl");
        let whole = "old\n{\"a\": \"é\"}\n{\"b\": 2}\n";
        let lines = ["{\"a\": \"é\"}".to_owned(), "{\"b\": 2}".to_owned()];
        for cut in 4..=whole.len() {
            std::fs::write(&path, &whole.as_bytes()[..cut]).unwrap();
            assert_eq!(append_missing(&path, 4, &lines).unwrap(), whole.len() as u64);
            assert_eq!(std::fs::read_to_string(&path).unwrap(), whole);
        }
    }

    #[test]
    fn another_programs_unfinished_line_is_kept_apart() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("audit.jsonl");
        std::fs::write(&path, "theirs").unwrap();
        append_missing(&path, 0, &["ours".into()]).unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "theirs\nours\n");
    }
}
