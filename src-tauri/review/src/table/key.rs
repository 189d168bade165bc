//! How a row is addressed: by callers, and in the ledger.

use std::fmt;

use alpha_replica::read::{Exact, Filter, ReadError, Table, Value};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::EditUid;

/// The value itself for a key of one column, and an object by column for a composite one. Until a
/// new row lands, it is the unique ID of its first edit.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(untagged)]
pub enum RowKey {
    One(Value),
    Composite(#[specta(type = std::collections::HashMap<String, Value>)] IndexMap<String, Value>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct RowRef {
    pub table: String,
    pub key: RowKey,
}

/// A key's columns and their values. A new row has no values until the origin has it.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Key {
    pub columns: Vec<String>,
    pub values: Vec<Value>,
}

impl RowKey {
    pub(crate) fn as_uid(&self) -> Option<EditUid> {
        match self {
            Self::One(value) => value.as_text()?.parse().ok(),
            Self::Composite(_) => None,
        }
    }

    /// `None` unless it gives a value for exactly these columns. An object may come as its JSON.
    pub(crate) fn in_columns(&self, columns: &[String]) -> Option<Key> {
        let values = match (self, columns) {
            (Self::One(value), [_]) => vec![value.clone()],
            (Self::One(json), _) => {
                let cells = serde_json::from_str(json.as_text()?).ok()?;
                return Self::Composite(cells).in_columns(columns);
            }
            (Self::Composite(cells), _) if cells.len() != columns.len() => return None,
            (Self::Composite(cells), _) => {
                let value_of = |column: &String| {
                    let cell = cells.iter().find(|(name, _)| name.eq_ignore_ascii_case(column));
                    cell.map(|(_, value)| value.clone())
                };
                columns.iter().map(value_of).collect::<Option<_>>()?
            }
        };
        Some(Key { columns: columns.into(), values })
    }
}

impl RowRef {
    pub fn new(table: &str, key: impl Into<RowKey>) -> Self {
        Self { table: table.into(), key: key.into() }
    }
}

impl From<i64> for RowKey {
    fn from(key: i64) -> Self {
        Self::One(Value::Integer(key))
    }
}

impl From<&str> for RowKey {
    fn from(key: &str) -> Self {
        Self::One(key.into())
    }
}

impl From<EditUid> for RowKey {
    fn from(uid: EditUid) -> Self {
        Self::One(Value::Text(uid.to_string()))
    }
}

impl From<&Key> for RowKey {
    fn from(key: &Key) -> Self {
        match &key.values[..] {
            [only] => Self::One(only.clone()),
            _ => Self::Composite(
                key.cells().map(|(name, value)| (name.into(), value.clone())).collect(),
            ),
        }
    }
}

/// The values alone, such as "XLON, VWRL".
impl fmt::Display for RowKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::One(value) => value.fmt(f),
            Self::Composite(cells) => {
                f.write_str(&Vec::from_iter(cells.values().map(Value::to_string)).join(", "))
            }
        }
    }
}

impl Key {
    pub(crate) fn cells(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.columns.iter().map(String::as_str).zip(&self.values)
    }

    pub(crate) fn has(&self, column: &str) -> bool {
        self.columns.iter().any(|name| name.eq_ignore_ascii_case(column))
    }

    /// The same for two keys whose values are the same as bytes, as 5 and "5" are.
    pub(crate) fn spelling(&self) -> String {
        let spelt = |value: &Value| Exact(Value::text_from_bytes(value.bytes().into()));
        serde_json::json!(Vec::from_iter(self.values.iter().map(spelt))).to_string()
    }

    /// The rows that a caller may mean by it, who can give a number as text or the reverse.
    pub(crate) fn filter(&self, table: &Table) -> Result<Filter, ReadError> {
        let test = |(name, value): (&str, &Value)| {
            let column = table.column(name)?;
            Ok(match value {
                Value::Null | Value::Blob(_) | Value::RawText(_) => Filter::is(column, value),
                _ => Filter::equals(column, &value.to_string()),
            })
        };
        Ok(Filter::all_of(self.cells().map(test).collect::<Result<Vec<_>, ReadError>>()?))
    }
}

/// With its columns, such as "Venue XLON and Code VWRL".
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |(column, value): (&str, &Value)| {
            format!("{column} {}", crate::words::excerpt(&value.to_string()))
        };
        f.write_str(&Vec::from_iter(self.cells().map(part)).join(" and "))
    }
}
