//! The checks that a proposed value must pass before a person is asked about it.

mod columns;
mod identifiers;
mod response;
mod text;

use std::sync::LazyLock;

use alpha_facts::Labels;
use alpha_replica::read::{Affinity, Column, Snapshot, Table, Value};
pub use columns::{FUND_COLUMNS, Rule};
pub use response::ResponseSchema;
use serde_json::{Map, Value as Json};

use crate::edit::{Draft, Finding, Kind};
use crate::schema::DOMICILE;
use crate::{FundsError, Result};

pub(crate) const MAX_VALUE_BYTES: usize = 1 << 20;
const MAX_FIELDS: usize = 100;
const KNOWN_VALUES_SHOWN: usize = 12;

/// One field of a refused proposal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BadField {
    pub column: String,
    pub fault: String,
}

/// Checks values against one table of a snapshot.
pub(crate) struct Checker<'a> {
    pub snapshot: &'a Snapshot,
    pub table: &'a Table,
    pub columns: Vec<(&'static str, Rule)>,
    pub append_notes: bool,
}

/// A value's verdict inside a check that could itself fail.
type Judged<T> = Result<Result<T, String>>;

impl Checker<'_> {
    /// Fails with every bad field at once.
    pub(crate) fn check_all(&self, fields: &Map<String, Json>) -> Result<Vec<Draft>> {
        match fields.len() {
            0 => return Err(FundsError::NoFields),
            1..=MAX_FIELDS => {}
            _ => return Err(FundsError::TooMuch { what: "fields", limit: MAX_FIELDS }),
        }
        let (mut drafts, mut bad) = (Vec::new(), Vec::new());
        for (column, given) in fields {
            match self.check(column, given)? {
                Ok(draft) => drafts.push(draft),
                Err(fault) => bad.push(BadField { column: excerpt(column), fault }),
            }
        }
        if bad.is_empty() { Ok(drafts) } else { Err(FundsError::BadFields(bad)) }
    }

    fn check(&self, name: &str, given: &Json) -> Judged<Draft> {
        let Some(&(_, rule)) = self.columns.iter().find(|(known, _)| *known == name) else {
            return Ok(Err(unknown_column(name, &self.columns)));
        };
        let Some(column) = self.table.find_column(name) else {
            return Ok(Err(format!("this database's {} has no such column", self.table.name)));
        };
        if column.is_generated {
            return Ok(Err(
                "the database works this column out from others, so it cannot be edited".into(),
            ));
        }
        let kind = match rule {
            Rule::Notes if self.append_notes => Kind::Append,
            Rule::Notes => Kind::ReplaceNotes,
            _ => Kind::Set,
        };
        let value = match self.read(rule, given)? {
            Ok(value) => value,
            Err(fault) => {
                let shown = excerpt(&given.to_string());
                return Ok(Err(format!("{shown} {fault}; expected {}", rule.expected())));
            }
        };
        if let Some(fault) = storage_fault(column, kind, &value)? {
            return Ok(Err(fault));
        }
        let findings = self
            .finding(rule, column, &value)?
            .into_iter()
            .chain(self.broken_reference(column, &value)?)
            .collect();
        Ok(Ok(Draft { column: name.into(), kind, value, findings }))
    }

    /// The script runs with foreign keys off, as the `sqlite3` shell does.
    fn broken_reference(&self, column: &Column, value: &Value) -> Result<Option<Finding>> {
        if *value == Value::Null {
            return Ok(None);
        }
        let message =
            |parent| format!("This column refers to the table {parent}, which has no such value.");
        let parent = self.snapshot.parent_without(self.table, column, value)?;
        Ok(parent.map(|parent| Finding::new("breaks_foreign_key", message(excerpt(&parent)))))
    }

    fn read(&self, rule: Rule, given: &Json) -> Judged<Value> {
        Ok(match (rule, given) {
            (_, Json::Null) => Ok(Value::Null),
            (Rule::Flag, _) => flag(given).map(Value::Integer).ok_or_else(|| "is neither".into()),
            (Rule::Response, _) => match ResponseSchema::derive(self.snapshot, self.table) {
                Ok(schema) => schema.check(given).map(Value::Text),
                Err(FundsError::NoResponseSchema) => {
                    Err("cannot be checked, as no fund has a response to take the keys from".into())
                }
                Err(error) => return Err(error),
            },
            (_, Json::String(given)) => {
                text::normalise(rule, given.trim()).map(Value::Text).map_err(Into::into)
            }
            // A number may already have lost its leading zeros.
            _ => Err("is not a string".into()),
        })
    }

    fn finding(&self, rule: Rule, column: &Column, value: &Value) -> Result<Option<Finding>> {
        let text = value.as_text().unwrap_or_default();
        Ok(match rule {
            _ if text.is_empty() => None,
            Rule::Isin if !identifiers::has_known_prefix(text) => Some(Finding::new(
                "unknown_isin_prefix",
                format!("{} is not a known country or ISIN prefix.", &text[..2]),
            )),
            Rule::Vocabulary => {
                let mut known = self.snapshot.distinct(self.table, column)?;
                known.retain(|known| !known.is_blank());
                // A country's name is no misspelling, and an empty column has no other to prefer.
                let is_first_country = known.is_empty()
                    && column.name.eq_ignore_ascii_case(DOMICILE)
                    && is_country(text);
                let is_known = is_first_country || known.iter().any(|known| known.same_as(value));
                (!is_known).then(|| new_word(text, &known))
            }
            _ => None,
        })
    }
}

fn is_country(text: &str) -> bool {
    static LABELS: LazyLock<Labels> = LazyLock::new(Labels::built_in);
    LABELS.country(text).is_some()
}

fn flag(given: &Json) -> Option<i64> {
    let number =
        given.as_f64().or_else(|| given.as_str()?.trim().parse::<u8>().ok().map(f64::from));
    [0, 1].into_iter().find(|&flag| number == Some(flag as f64))
}

fn new_word(text: &str, known: &[Value]) -> Finding {
    let shown = known.iter().take(KNOWN_VALUES_SHOWN).map(|value| excerpt(&value.to_string()));
    let nearest =
        known.iter().map(Value::to_string).rev().max_by_key(|known| likeness(text, known));
    let list = match nearest {
        None => "It has no values yet".into(),
        Some(nearest) => {
            let more = if known.len() > KNOWN_VALUES_SHOWN { ", …" } else { "" };
            let shown = shown.collect::<Vec<_>>().join(", ");
            format!("The nearest is “{}”. Known values: {shown}{more}", excerpt(&nearest))
        }
    };
    Finding::new("new_vocabulary", format!("“{}” is new to this column. {list}.", excerpt(text)))
}

fn unknown_column(name: &str, columns: &[(&str, Rule)]) -> String {
    let names: Vec<_> = columns.iter().map(|(name, _)| *name).collect();
    match names.iter().find(|known| known.eq_ignore_ascii_case(name.trim())) {
        Some(known) => format!("names are case-sensitive; expected {known}"),
        None => format!("cannot be edited; expected one of {}", names.join(", ")),
    }
}

/// Why the origin would not hold `value` exactly as the reviewer sees it.
fn storage_fault(column: &Column, kind: Kind, value: &Value) -> Result<Option<String>> {
    let bytes = value.bytes();
    Ok(if bytes.len() > MAX_VALUE_BYTES {
        Some(format!("is {} bytes long; expected at most {MAX_VALUE_BYTES}", bytes.len()))
    } else if bytes.contains(&0) {
        Some("holds a NUL character; expected text without one".into())
    } else if *value == Value::Null && column.not_null && kind != Kind::Append {
        Some("cannot be null in this database; expected a value".into())
    } else {
        let stored = as_stored(value, column.affinity)?;
        (!stored.same_as(value)).then(|| {
            format!("this database's column is numeric, and would store {value} as {stored}")
        })
    })
}

/// Asks SQLite, since only it knows exactly which texts it takes for numbers.
fn as_stored(value: &Value, affinity: Affinity) -> rusqlite::Result<Value> {
    let declared = match affinity {
        Affinity::Text | Affinity::None => return Ok(value.clone()),
        Affinity::Numeric => "NUMERIC",
        Affinity::Real => "REAL",
    };
    let db = rusqlite::Connection::open_in_memory()?;
    db.execute(&format!("CREATE TABLE probe (cell {declared})"), [])?;
    db.execute("INSERT INTO probe VALUES (?)", [value])?;
    db.query_one("SELECT cell FROM probe", [], |row| row.get(0))
}

/// Enough of a caller's text to recognise it in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// A rank for suggestions: higher when one text holds the other, and then when they are spelt alike.
pub(crate) fn likeness(a: &str, b: &str) -> (bool, u32) {
    let [a, b] = [a, b].map(|text| excerpt(text).to_lowercase());
    let overlaps = a.len().min(b.len()) > 2 && (a.contains(&b) || b.contains(&a));
    (overlaps, (strsim::jaro_winkler(&a, &b) * 1000.0) as u32)
}

/// The origin's own dates may use other separators.
pub(crate) fn date_of(value: &Value) -> Option<jiff::civil::Date> {
    value.as_text()?.trim().get(..10)?.replace(['.', '/'], "-").parse().ok()
}
