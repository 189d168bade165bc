//! Taking the cards of the Python tool's ledger. Its columns are not documented, so they are
//! matched by name as they are found, inside JSON columns too.

use std::collections::BTreeSet;
use std::path::Path;

use alpha_base::files::drafts::DraftFolder;
use alpha_base::files::{self, IoContext};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use rusqlite::Connection;
use rusqlite::types::ValueRef;
use serde::Serialize;
use serde_json::{Map, Value};

use super::{Card, CardContent, Cards};
use crate::{CardId, CardStatus, ResearchError, Result};

const TEXT_KEYS: [&str; 5] = ["card_id", "title", "version", "stop_condition", "reviewer"];

#[derive(Debug, Default, Serialize, specta::Type)]
pub struct CardsImported {
    pub imported: u32,
    pub unchanged: u32,
    pub skipped: u32,
    pub unmapped_columns: BTreeSet<String>,
    /// Each row that was skipped or changed on the way, and why.
    pub notes: Vec<String>,
}

impl Cards<'_> {
    /// It never replaces a card of other content, and the old ledger is only copied.
    pub fn import(self, from: &Path) -> Result<CardsImported> {
        let mut report = CardsImported::default();
        let rows = rows_of(from, &mut report.unmapped_columns)?;
        self.lab.write(|journal| {
            for (number, row) in (1..).zip(rows) {
                let mut note = |text: &str| {
                    report.notes.push(format!("Row {number} {}", alpha_base::secrets::redact(text)))
                };
                let Ok(card) = card_of(row, &mut note)
                    .inspect_err(|fault| note(&format!("was skipped: {fault}")))
                else {
                    report.skipped += 1;
                    continue;
                };
                match card.stored(&journal.db)? {
                    Some(ours) if ours.content != card.content => {
                        note(&format!(
                            "was skipped: this ledger has other content for that version of {}",
                            card.card_id
                        ));
                        report.skipped += 1;
                    }
                    Some(ours) if ours.status >= card.status => report.unchanged += 1,
                    _ => {
                        card.store(&journal.db)?;
                        report.imported += 1;
                    }
                }
            }
            Ok(report)
        })
    }
}

fn rows_of(file: &Path, unmapped: &mut BTreeSet<String>) -> Result<Vec<Map<String, Value>>> {
    // Even a reader of a WAL database writes files beside it.
    let scratch = DraftFolder::new_in(&std::env::temp_dir()).doing("copy", file)?;
    let copy = scratch.path().join("old.db");
    for suffix in ["", "-wal", "-journal"] {
        let part = files::with_suffix(file, suffix);
        if suffix.is_empty() || part.exists() {
            std::fs::copy(&part, files::with_suffix(&copy, suffix)).doing("read", &part)?;
        }
    }
    let db = Connection::open(copy)?;
    let unusable = |error| {
        ResearchError::bad(file.display(), format!("its method cards cannot be read ({error})"))
    };
    let mut select = db.prepare("SELECT * FROM method_cards").map_err(unusable)?;
    let columns: Vec<String> = select.column_names().map(Into::into).collect();
    let rows = select.query_map([], |row| {
        let mut fields = Map::new();
        for (at, column) in columns.iter().enumerate() {
            gather(&mut fields, unmapped, column, json_of(row.get_ref(at)?), true);
        }
        if let Some(id) = fields.remove("id") {
            fields.entry("card_id").or_insert(id);
        }
        Ok(fields)
    });
    rows.and_then(Iterator::collect).map_err(unusable)
}

/// A column wins over a key of the same name in a JSON column, which an approval may not have rewritten.
fn gather(
    fields: &mut Map<String, Value>,
    unmapped: &mut BTreeSet<String>,
    name: &str,
    value: Value,
    is_column: bool,
) {
    let lower = name.to_lowercase();
    let key = match lower.trim_end_matches("_json") {
        "method_card_id" => "card_id",
        "card_version" => "version",
        "approved_by" | "reviewed_by" => "reviewer",
        "approved_at" | "reviewed_at" => "approval_timestamp",
        key => key,
    };
    let value = match value {
        Value::Number(number) if TEXT_KEYS.contains(&key) => number.to_string().into(),
        Value::String(text) if !TEXT_KEYS.contains(&key) && text.starts_with(['[', '{']) => {
            serde_json::from_str(&text).unwrap_or(text.into())
        }
        other => other,
    };
    match value {
        Value::Object(inner) if is_column => inner
            .into_iter()
            .for_each(|(name, value)| gather(fields, unmapped, &name, value, false)),
        _ if key != "id"
            && !CardContent::KEYS.contains(&key)
            && !CardContent::OTHER_KEYS.contains(&key) =>
        {
            unmapped.extend([name.into()])
        }
        Value::Null => {}
        value if is_column => drop(fields.insert(key.into(), value)),
        value => drop(fields.entry(key).or_insert(value)),
    }
}

fn card_of(mut row: Map<String, Value>, note: &mut impl FnMut(&str)) -> Result<Card, String> {
    // An enum may have been stored by its name.
    if let Some(Value::String(level)) = row.get_mut("evidence_level") {
        level.make_ascii_lowercase();
    }
    let row = Value::Object(row);
    let content: CardContent =
        serde_json::from_value(row.clone()).map_err(|error| error.to_string())?;
    let card_id = CardId::from(row["card_id"].as_str().ok_or("it has no card_id")?);
    content.check(&card_id)?;
    let draft = Card::draft(
        card_id,
        content,
        serde_json::from_value(row["source_references"].clone()).unwrap_or_default(),
    );
    let reviewer = row["reviewer"].as_str().and_then(|name| super::named(name).ok());
    match row["status"].as_str().unwrap_or("draft").parse() {
        Ok(CardStatus::Draft) => return Ok(draft),
        Ok(CardStatus::Approved) if reviewer.is_none() => {
            note("names no reviewer, and so is a draft here")
        }
        Ok(status) => {
            return Ok(Card {
                status,
                reviewer,
                approval_timestamp: row["approval_timestamp"].as_str().and_then(time_of),
                ..draft
            });
        }
        Err(_) => note(&format!("has the status {}, and so is a draft here", row["status"])),
    }
    Ok(draft)
}

/// The Python tool's times are in UTC, whether or not they say so.
fn time_of(text: &str) -> Option<Timestamp> {
    text.parse().ok().or_else(|| TimeZone::UTC.to_timestamp(text.parse().ok()?).ok())
}

fn json_of(cell: ValueRef) -> Value {
    match cell {
        ValueRef::Null => Value::Null,
        ValueRef::Integer(number) => number.into(),
        ValueRef::Real(number) => number.into(),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => String::from_utf8_lossy(bytes).into(),
    }
}
