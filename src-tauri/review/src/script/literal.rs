//! Values as SQL: printable ASCII on one line, whatever the value holds.

use alpha_replica::read::Value;

/// Old SQLite builds allow a function no more arguments than this.
const MAX_ARGUMENTS: usize = 100;

/// A longer `||` chain would deepen the expression, which SQLite limits.
const MAX_CHAINED: usize = 16;

pub(super) fn literal(value: &Value) -> String {
    match value {
        Value::Null => "NULL".into(),
        Value::Integer(number) => number.to_string(),
        Value::Real(number) => format!("{number:?}").replace("inf", "9e999"),
        Value::Text(text) if !text.contains('\0') => text_literal(text),
        Value::Blob(bytes) => blob(bytes),
        Value::Text(_) | Value::RawText(_) => format!("CAST({} AS TEXT)", blob(&value.bytes())),
    }
}

/// A test that `column` holds the same bytes as `value`, with NULL equal to `''`.
pub(super) fn holds(column: &str, value: &Value) -> String {
    let bytes = value.bytes();
    match value {
        Value::Real(_) => format!("{column} IS {}", literal(value)),
        Value::RawText(_) | Value::Blob(_) | Value::Text(_) if !is_plain_text(value) => {
            format!("CAST({column} AS BLOB) IS {}", blob(&bytes))
        }
        // The result of a function has no collation, so NOCASE or RTRIM cannot widen the test.
        _ => format!("coalesce(CAST({column} AS TEXT), '') = {}", text_literal(&value.to_string())),
    }
}

fn is_plain_text(value: &Value) -> bool {
    value.bytes().is_empty() || value.as_text().is_some_and(|text| !text.contains('\0'))
}

/// `char()` takes code points, so this suits a database in UTF-16 as well as one in UTF-8.
fn text_literal(text: &str) -> String {
    let is_printable = |c: &char| matches!(c, ' '..='~');
    let chars: Vec<char> = text.chars().collect();
    let mut pieces = Vec::new();
    for run in chars.chunk_by(|a, b| is_printable(a) == is_printable(b)) {
        if is_printable(&run[0]) {
            pieces.push(format!("'{}'", String::from_iter(run).replace('\'', "''")));
        } else {
            pieces.extend(run.chunks(MAX_ARGUMENTS).map(|chunk| {
                let codes: Vec<_> = chunk.iter().map(|&c| u32::from(c).to_string()).collect();
                format!("char({})", codes.join(", "))
            }));
        }
    }
    match pieces.len() {
        0 => "''".into(),
        1..=MAX_CHAINED => pieces.join(" || "),
        _ => format!("(SELECT group_concat(column1, '') FROM (VALUES ({})))", pieces.join("), (")),
    }
}

fn blob(bytes: &[u8]) -> String {
    format!("x'{}'", hex::encode(bytes))
}
