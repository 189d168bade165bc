//! Taking over the edits that the Python tool has not yet got to the origin.
//!
//! It wrote them into the replica too, so that says which row each meant but not what the origin
//! holds. A full sync comes before anything is stored, and a failed one changes nothing.

use std::collections::HashMap;
use std::io::BufRead;
use std::path::PathBuf;

use alpha_replica::read::{Snapshot, Value};
use alpha_replica::{Cancel, Progress, SyncOptions};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value as Json;
use sha2::{Digest, Sha256};

use super::Imported;
use super::python_sql::{self, Statement};
use crate::edit::{Draft, Occasion, Provenance, notes};
use crate::ledger::{Action, Change};
use crate::schema::{NOTES, Record, Subject};
use crate::{Funds, FundsError, Kind, Person, Result};

const CLIENT: &str = "the Python tool";

/// A line of its audit log, which was never cleared and so proves nothing about what is pending.
#[derive(Deserialize)]
struct Logged {
    at: String,
    table: String,
    #[serde(rename = "ID")]
    key: i64,
    changes: HashMap<String, LoggedChange>,
    #[serde(default)]
    sources: Vec<String>,
}

#[derive(Deserialize)]
struct LoggedChange {
    before: Json,
    after: Json,
}

/// One row's statements, and that row as the Python tool saw it.
struct OldRow {
    subject: Subject,
    key: i64,
    record: Option<Record>,
    statements: Vec<Statement>,
}

impl Funds {
    pub fn has_python_edits(&self) -> bool {
        matches!(self.script_file().refuse_if_foreign(), Err(FundsError::ForeignScript(_)))
    }

    /// Keeps the file under another name, and returns that.
    pub fn set_python_edits_aside(&self, by: &Person) -> Result<Option<PathBuf>> {
        let set_aside = |_: &mut Change| self.script_file().set_foreign_aside("discarded");
        self.with_ledger(|ledger| ledger.write(Action::by(by, "discard"), set_aside))
    }

    /// Each content is taken in once, and the file itself is kept under another name.
    pub fn import_python_edits(
        &self,
        by: &Person,
        progress: &dyn Fn(Progress),
        cancel: &Cancel,
    ) -> Result<Imported> {
        let syncer = self.wait_for_turn(progress, cancel)?;
        if !self.has_python_edits() {
            return Err(FundsError::NothingToImport);
        }
        let file = self.script_file();
        let text = super::read(file.path())?;
        let statements = python_sql::parse(&text)
            .map_err(|fault| FundsError::BadImport { file: file.path().into(), fault })?;
        let rows = by_row(statements, self.replica.read().ok().as_ref());
        self.fetch(&syncer, SyncOptions { full: true, new_origin: false }, progress, cancel)?;

        let log = self.audit_log_of(&rows);
        self.with_ledger(|ledger| {
            let mut report = ledger.write(Action::by(by, "import"), |change| {
                let mut report = Imported::default();
                let is_new = change.note_import(&hex::encode(Sha256::digest(&text)))?;
                let snapshot = self.replica.read()?;
                for row in &rows {
                    let imported =
                        if is_new { self.import_row(change, &snapshot, row, &log)? } else { 0 };
                    let values: usize =
                        row.statements.iter().map(|statement| statement.values.len()).sum();
                    report.imported += imported as u32;
                    report.unchanged += (values - imported) as u32;
                }
                Ok(report)
            })?;
            report.original = file.set_foreign_aside("imported")?;
            ledger.refresh_files();
            Ok(report)
        })
    }

    /// Proposes on top of the values that the log says were there, and then lets the origin's
    /// present values land those edits or put them in conflict.
    fn import_row(
        &self,
        change: &mut Change,
        snapshot: &Snapshot,
        old: &OldRow,
        log: &[Logged],
    ) -> Result<usize> {
        let now = Record::fetch(snapshot, &*old.subject.table(snapshot)?, old.key)?;
        let meant = old.record.clone().or_else(|| now.clone()).unwrap_or_default();
        let mut row = change.row_for(old.subject, old.key, &meant)?;
        let (known, mut unused_ids, at) = (row.edits.len(), change.unused_ids()?, change.action.at);
        let mut first_values = HashMap::new();
        change.update(&mut row, |row| {
            for statement in &old.statements {
                for (column, after) in &statement.values {
                    let logged = log.iter().rfind(|line| line.records(statement, column, after));
                    let stored: &Value =
                        first_values.entry(column).or_insert_with(|| match logged {
                            Some(line) => value_of(&line.changes[*column].before),
                            None => {
                                now.as_ref().map(|now| now.get(column).clone()).unwrap_or_default()
                            }
                        });
                    let sources = logged.map(|line| line.sources.clone()).unwrap_or_default();
                    let draft = draft(column, &row.overlaid(column, stored), after);
                    row.propose(
                        &mut unused_ids,
                        draft,
                        stored,
                        &Provenance { client: CLIENT.into(), by_person: false, at, sources },
                    );
                }
            }
            row.pair_response_with_stamp();
            row.observe(now.as_ref(), self.origin().as_deref(), Occasion::Sync);
        })?;
        Ok(row.edits.len() - known)
    }

    /// A line that cannot be read only costs an edit its `before` and its sources.
    fn audit_log_of(&self, rows: &[OldRow]) -> Vec<Logged> {
        let Ok(file) = std::fs::File::open(self.replica.beside(".audit.jsonl")) else {
            return Vec::new();
        };
        let lines = std::io::BufReader::new(file).split(b'\n').map_while(Result::ok);
        let lines = lines.filter_map(|line| serde_json::from_slice::<Logged>(&line).ok());
        lines.filter(|line| rows.iter().any(|row| row.key == line.key)).collect()
    }
}

impl Logged {
    /// The two files were stamped one after the other, so their seconds may differ.
    fn records(&self, statement: &Statement, column: &str, after: &Value) -> bool {
        let time = |text: &str| text.parse::<jiff::civil::DateTime>().ok();
        let apart = statement
            .at
            .as_deref()
            .and_then(time)
            .zip(time(&self.at))
            .map(|(a, b)| a.duration_since(b).abs());
        (self.key, self.table.parse()) == (statement.key, Ok(statement.subject))
            && apart.is_none_or(|apart| apart.as_secs() <= 2)
            && self.changes.get(column).is_some_and(|change| value_of(&change.after).same_as(after))
    }
}

fn by_row(statements: Vec<Statement>, replica: Option<&Snapshot>) -> Vec<OldRow> {
    let mut rows = IndexMap::new();
    for statement in statements {
        let (subject, key) = (statement.subject, statement.key);
        let row = rows.entry((subject, key)).or_insert_with(|| {
            let record = replica.and_then(|replica| {
                Record::fetch(replica, &*subject.table(replica).ok()?, key).ok()?
            });
            OldRow { subject, key, record, statements: Vec::new() }
        });
        row.statements.push(statement);
    }
    rows.into_values().collect()
}

/// It wrote a cell's whole notes, even to add a line.
fn draft(column: &str, before: &Value, after: &Value) -> Draft {
    let (kind, value) = match notes::added(before, after) {
        _ if column != NOTES => (Kind::Set, after.clone()),
        Some(lines) => (Kind::Append, lines),
        None => (Kind::ReplaceNotes, after.clone()),
    };
    Draft { column: column.into(), kind, value, findings: Vec::new() }
}

fn value_of(json: &Json) -> Value {
    match json {
        Json::Null => Value::Null,
        Json::String(text) => Value::Text(text.clone()),
        other => other
            .as_i64()
            .map(Value::Integer)
            .or(other.as_f64().map(Value::Real))
            .unwrap_or_default(),
    }
}
