//! Taking over the edits that the Python tool has not yet got to the origin.

use std::collections::HashMap;
use std::io::BufRead;

use alpha_replica::read::Value;
use alpha_replica::{Cancel, Progress};
use alpha_review::{ForeignChange, Imported, Person};
use serde::Deserialize;
use serde_json::Value as Json;

use crate::python_sql::{self, Statement};
use crate::{Funds, Result};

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

impl Funds<'_> {
    pub fn import_python_edits(
        self,
        by: &Person,
        progress: &dyn Fn(Progress),
        cancel: &Cancel,
    ) -> Result<Imported> {
        let parse =
            |text: &str| python_sql::parse(text).map(|statements| self.changes_in(&statements));
        Ok(self.review.foreign_script().import(by, CLIENT, parse, progress, cancel)?)
    }

    fn changes_in(self, statements: &[Statement]) -> Vec<ForeignChange> {
        let log = self.audit_log_of(statements);
        let mut changes = Vec::new();
        for statement in statements {
            for (column, after) in &statement.values {
                let logged = log.iter().rfind(|line| line.records(statement, column, after));
                changes.push(ForeignChange {
                    table: statement.table.into(),
                    key: statement.key.into(),
                    column: (*column).into(),
                    before: logged.map(|line| value_of(&line.changes[*column].before)),
                    after: after.clone(),
                    sources: logged.map(|line| line.sources.clone()).unwrap_or_default(),
                });
            }
        }
        changes
    }

    /// A line that cannot be read only costs an edit its `before` and its sources.
    fn audit_log_of(self, statements: &[Statement]) -> Vec<Logged> {
        let Ok(file) = std::fs::File::open(self.review.replica().beside(".audit.jsonl")) else {
            return Vec::new();
        };
        let lines = std::io::BufReader::new(file).split(b'\n').map_while(Result::ok);
        let lines = lines.filter_map(|line| serde_json::from_slice::<Logged>(&line).ok());
        lines.filter(|line| statements.iter().any(|statement| statement.key == line.key)).collect()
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
        self.key == statement.key
            && self.table.eq_ignore_ascii_case(statement.table)
            && apart.is_none_or(|apart| apart.as_secs() <= 2)
            && self.changes.get(column).is_some_and(|change| value_of(&change.after).same_as(after))
    }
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
