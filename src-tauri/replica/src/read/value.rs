//! What a cell holds, and how that travels as JSON without loss.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use rusqlite::types::{FromSql, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Integer(i64),
    Real(f64),
    Text(String),
    /// Text that is not UTF-8, which SQLite stores without complaint.
    RawText(Vec<u8>),
    Blob(Vec<u8>),
}

impl Value {
    pub fn text_from_bytes(bytes: Vec<u8>) -> Self {
        String::from_utf8(bytes).map_or_else(|raw| Self::RawText(raw.into_bytes()), Self::Text)
    }

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The value as `CAST(… AS BLOB)` would give it, with nothing for NULL.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        match self {
            Self::Null => Cow::Borrowed(&[]),
            Self::Integer(number) => number.to_string().into_bytes().into(),
            Self::Real(number) => format!("{number:?}").into_bytes().into(),
            Self::Text(text) => text.as_bytes().into(),
            Self::RawText(bytes) | Self::Blob(bytes) => bytes.into(),
        }
    }

    /// Equal as bytes, whatever a column's collation, with NULL equal to `''`.
    pub fn same_as(&self, other: &Self) -> bool {
        self.bytes() == other.bytes()
    }

    pub fn is_blank(&self) -> bool {
        self.bytes().trim_ascii().is_empty()
    }
}

impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.bytes()))
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl FromSql for Value {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Ok(match value {
            ValueRef::Null => Self::Null,
            ValueRef::Integer(number) => Self::Integer(number),
            ValueRef::Real(number) => Self::Real(number),
            ValueRef::Text(bytes) => Self::text_from_bytes(bytes.into()),
            ValueRef::Blob(bytes) => Self::Blob(bytes.into()),
        })
    }
}

impl ToSql for Value {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(ToSqlOutput::Borrowed(match self {
            Self::Null => ValueRef::Null,
            Self::Integer(number) => ValueRef::Integer(*number),
            Self::Real(number) => ValueRef::Real(*number),
            Self::Text(text) => ValueRef::Text(text.as_bytes()),
            Self::RawText(bytes) => ValueRef::Text(bytes),
            Self::Blob(bytes) => ValueRef::Blob(bytes),
        }))
    }
}

/// A cell's value. Integers beyond 2^53 and infinities are strings.
#[derive(Serialize, Deserialize, specta::Type)]
#[serde(untagged)]
enum CellValue<'a> {
    Null,
    Integer(i64),
    Real(f64),
    Text(Cow<'a, str>),
    Bytes { base64: String },
}

/// A value as it is stored inside JSON, from where it comes back with its type.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "Tagged", try_from = "Tagged")]
pub struct Exact(pub Value);

/// Bytes are in hexadecimal, which SQL can read and write.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Tagged {
    Null,
    Integer(i64),
    Real(f64),
    Text(String),
    RawText { text: String },
    Blob { blob: String },
}

impl From<Exact> for Tagged {
    fn from(Exact(value): Exact) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Integer(number) => Self::Integer(number),
            Value::Real(number) => Self::Real(number),
            Value::Text(text) => Self::Text(text),
            Value::RawText(bytes) => Self::RawText { text: hex::encode(bytes) },
            Value::Blob(bytes) => Self::Blob { blob: hex::encode(bytes) },
        }
    }
}

impl TryFrom<Tagged> for Exact {
    type Error = hex::FromHexError;

    fn try_from(tagged: Tagged) -> Result<Self, Self::Error> {
        Ok(Self(match tagged {
            Tagged::Null => Value::Null,
            Tagged::Integer(number) => Value::Integer(number),
            Tagged::Real(number) => Value::Real(number),
            Tagged::Text(text) => Value::Text(text),
            Tagged::RawText { text } => Value::text_from_bytes(hex::decode(text)?),
            Tagged::Blob { blob } => Value::Blob(hex::decode(blob)?),
        }))
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match CellValue::deserialize(deserializer)? {
            CellValue::Null => Self::Null,
            CellValue::Integer(number) => Self::Integer(number),
            CellValue::Real(number) => Self::Real(number),
            CellValue::Text(text) => Self::Text(text.into()),
            CellValue::Bytes { base64 } => {
                Self::Blob(BASE64_STANDARD.decode(base64).map_err(de::Error::custom)?)
            }
        })
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let wire = match self {
            Self::Null => CellValue::Null,
            Self::Integer(n) if n.unsigned_abs() <= 1 << 53 => CellValue::Integer(*n),
            Self::Integer(n) => CellValue::Text(n.to_string().into()),
            Self::Real(n) if n.is_finite() => CellValue::Real(*n),
            Self::Real(n) if *n > 0.0 => CellValue::Text("Infinity".into()),
            Self::Real(_) => CellValue::Text("-Infinity".into()),
            Self::Text(text) => CellValue::Text(text.into()),
            Self::RawText(bytes) | Self::Blob(bytes) => {
                CellValue::Bytes { base64: BASE64_STANDARD.encode(bytes) }
            }
        };
        wire.serialize(serializer)
    }
}

impl specta::Type for Value {
    fn definition(types: &mut specta::Types) -> specta::datatype::DataType {
        CellValue::definition(types)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_value_is_bent_to_fit_json() {
        let db = rusqlite::Connection::open_in_memory().unwrap();
        for (sql, json) in [
            ("NULL", "null"),
            ("9007199254740992", "9007199254740992"),
            ("-9007199254740993", r#""-9007199254740993""#),
            ("0.1", "0.1"),
            ("-9e999", r#""-Infinity""#),
            ("'037833100'", r#""037833100""#),
            ("x'00ff'", r#"{"base64":"AP8="}"#),
            ("CAST(x'e9' AS TEXT)", r#"{"base64":"6Q=="}"#),
        ] {
            let value: Value =
                db.query_one(&format!("SELECT {sql}"), [], |row| row.get(0)).unwrap();
            assert_eq!(serde_json::to_string(&value).unwrap(), json);
        }
    }
}
