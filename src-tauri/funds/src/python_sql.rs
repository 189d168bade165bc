//! Reading the Python tool's `.pending.sql`. It is parsed, and never run.

use std::sync::LazyLock;

use alpha_replica::read::Value;
use regex::Regex;

use crate::{FUNDS, PROVIDERS};

/// What SQLite's `quote()` gives, apart from a BLOB, which that tool never wrote.
const LITERAL: &str = r"NULL|-?\d+(?:\.\d+)?(?:e[-+]?\d+)?|'(?:[^']|'')*'";

static GAP: LazyLock<Regex> = LazyLock::new(|| pattern(r"\A(?:\s|--[^\n]*)*"));
static STAMP: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"-- (\d{4}-\d\d-\d\d \d\d:\d\d:\d\d) [^\n]*\s*\z"));
static ASSIGNMENT: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r#""(\w+)"\s*=\s*({LITERAL})"#)));
static UPDATE: LazyLock<Regex> = LazyLock::new(|| {
    let one = format!(r#""\w+"\s*=\s*(?:{LITERAL})"#);
    pattern(&format!(
        r#"\AUPDATE\s+"(\w+)"\s+SET\s+({one}(?:\s*,\s*{one})*)\s+WHERE\s+"ID"\s*=\s*(-?\d+)\s*;"#
    ))
});

#[derive(Debug, PartialEq)]
pub(crate) struct Statement {
    /// The time in the comment above it, which its line in the audit log also has.
    pub at: Option<String>,
    pub table: &'static str,
    pub key: i64,
    pub values: Vec<(&'static str, Value)>,
}

/// Fails, naming the line, on anything that the tool would not have written.
pub(crate) fn parse(text: &str) -> Result<Vec<Statement>, String> {
    // On Windows it turned every line feed into CR LF, those inside values too.
    let from_windows = text.split('\n').next().is_some_and(|line| line.ends_with('\r'));
    let text = if from_windows { text.replace("\r\n", "\n") } else { text.into() };
    let (mut statements, mut rest) = (Vec::new(), &*text);
    loop {
        let gap = GAP.find(rest).map_or("", |gap| gap.as_str());
        rest = &rest[gap.len()..];
        if rest.is_empty() {
            return Ok(statements);
        }
        let at = STAMP.captures(gap).map(|found| found[1].to_owned());
        let (statement, length) = statement(rest, at).map_err(|fault| {
            format!("line {} {fault}", text[..text.len() - rest.len()].matches('\n').count() + 1)
        })?;
        statements.push(statement);
        rest = &rest[length..];
    }
}

/// The fuzzer's way in.
pub fn fuzz(text: &str) -> Result<(), String> {
    parse(text).map(drop)
}

fn statement(text: &str, at: Option<String>) -> Result<(Statement, usize), String> {
    let found = UPDATE.captures(text).ok_or("is not an UPDATE of one row by its ID")?;
    let table = crate::profile()
        .table(&found[1])
        .filter(|table| [FUNDS, PROVIDERS].contains(&&*table.name));
    let table = table.ok_or_else(|| format!("changes the table {}", &found[1]))?;
    let value = |set: regex::Captures| match table.column(&set[1]).filter(|column| !column.new_only)
    {
        Some(column) => Ok((&*column.name, value_of(&set[2]))),
        None => Err(format!("changes {}, which cannot be edited", &set[1])),
    };
    let values = ASSIGNMENT.captures_iter(&found[2]).map(value).collect::<Result<_, _>>()?;
    let key = found[3].parse().map_err(|_| "has an ID that is too large")?;
    Ok((Statement { at, table: &table.name, key, values }, found[0].len()))
}

fn value_of(literal: &str) -> Value {
    match literal.strip_prefix('\'').and_then(|text| text.strip_suffix('\'')) {
        Some(text) => Value::Text(text.replace("''", "'")),
        None => literal
            .parse()
            .map(Value::Integer)
            .or(literal.parse().map(Value::Real))
            .unwrap_or_default(),
    }
}

fn pattern(pattern: &str) -> Regex {
    Regex::new(&format!("(?i){pattern}")).expect("a pattern")
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCRIPT: &str = "-- 2026-03-04 10:15:00 FundsDataSets ID=42\n\
        UPDATE \"FundsDataSets\" SET \"Notes\" = 'It''s; \"ISIN\" = 1\n-- no comment\nUPDATE ', \"Processed\" = 1, \
        \"RIC\" = NULL WHERE \"ID\" = 42;\n\n";

    #[test]
    fn a_value_may_span_lines_and_look_like_sql() {
        let notes = "It's; \"ISIN\" = 1\n-- no comment\nUPDATE ".into();
        let expected = [Statement {
            at: Some("2026-03-04 10:15:00".into()),
            table: FUNDS,
            key: 42,
            values: vec![("Notes", notes), ("Processed", Value::Integer(1)), ("RIC", Value::Null)],
        }];
        assert_eq!(parse(SCRIPT).unwrap(), expected);
        assert_eq!(parse(&SCRIPT.replace('\n', "\r\n")).unwrap(), expected);
    }

    #[test]
    fn anything_else_is_named_by_its_line() {
        for (sql, fault) in [
            ("DROP TABLE FundsDataSets;", "line 6 is not an UPDATE"),
            (r#"UPDATE "FundsDataSets" SET "ISIN" = 'cut off"#, "line 6 is not an UPDATE"),
            (
                r#"UPDATE "Tickers" SET "ISIN" = 1 WHERE "ID" = 1;"#,
                "line 6 changes the table Tickers",
            ),
            (r#"UPDATE "FundsDataSets" SET "ID" = 1 WHERE "ID" = 2;"#, "line 6 changes ID"),
        ] {
            assert!(parse(&format!("{SCRIPT}{sql}")).unwrap_err().starts_with(fault), "{sql}");
        }
    }
}
