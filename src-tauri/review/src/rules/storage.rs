//! Whether the origin would hold a value exactly as the reviewer sees it.

use alpha_replica::read::{Affinity, Column, Value};

use crate::Result;

const MAX_VALUE_BYTES: usize = 1 << 20;

pub(super) fn fault(column: &Column, value: &Value, may_be_null: bool) -> Result<Option<String>> {
    let bytes = value.bytes();
    Ok(if bytes.len() > MAX_VALUE_BYTES {
        Some(format!("is {} bytes long; expected at most {MAX_VALUE_BYTES}", bytes.len()))
    } else if bytes.contains(&0) {
        Some("holds a NUL character; expected text without one".into())
    } else if *value == Value::Null && column.not_null && !may_be_null {
        Some("cannot be null in this database; expected a value".into())
    } else {
        let stored = as_stored(value, column.affinity)?;
        (!stored.same_as(value)).then(|| {
            format!("this database's column is numeric, and would store {value} as {stored}")
        })
    })
}

/// Asks SQLite, since only it knows exactly which texts it takes for numbers.
pub(super) fn as_stored(value: &Value, affinity: Affinity) -> rusqlite::Result<Value> {
    let declared = match (affinity, value) {
        // SQLite would write a number with other digits than the reviewer saw.
        (Affinity::Text, Value::Integer(_) | Value::Real(_)) => {
            return Ok(Value::Text(value.to_string()));
        }
        (Affinity::Text | Affinity::None, _) => return Ok(value.clone()),
        (Affinity::Numeric, _) => "NUMERIC",
        (Affinity::Real, _) => "REAL",
    };
    let db = rusqlite::Connection::open_in_memory()?;
    db.execute(&format!("CREATE TABLE probe (cell {declared})"), [])?;
    db.execute("INSERT INTO probe VALUES (?)", [value])?;
    db.query_one("SELECT cell FROM probe", [], |row| row.get(0))
}
