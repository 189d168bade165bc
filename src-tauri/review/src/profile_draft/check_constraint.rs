//! The values that a `CHECK (column IN (…))` allows. No pragma gives them.

use std::sync::LazyLock;

use regex::Regex;

const LITERAL: &str = r"'(?:[^']|'')*'|-?\d+";

static CHECK: LazyLock<Regex> = LazyLock::new(|| {
    let name = r#""(?:[^"]|"")+"|`[^`]+`|\[[^\]]+\]|\w+"#;
    let list = format!(r"(?:\s*(?:{LITERAL})\s*,?)+");
    Regex::new(&format!(r"(?i)\bCHECK\s*\(\s*({name})\s+IN\s*\(({list})\)\s*\)"))
        .expect("a valid pattern")
});
static VALUE: LazyLock<Regex> = LazyLock::new(|| Regex::new(LITERAL).expect("a valid pattern"));

/// `definition` is the table's `CREATE TABLE` statement.
pub(super) fn allowed_values(definition: &str, column: &str) -> Option<Vec<String>> {
    let mut checks = CHECK.captures_iter(definition);
    let check = checks.find(|check| unquoted(&check[1]).eq_ignore_ascii_case(column))?;
    let values = VALUE.find_iter(&check[2]).map(|value| unquoted(value.as_str()));
    Some(values.filter(|value| !value.trim().is_empty()).collect())
}

fn unquoted(text: &str) -> String {
    match text.chars().next() {
        Some(quote @ ('\'' | '"' | '`' | '[')) => {
            text[1..text.len() - 1].replace(&format!("{quote}{quote}"), &quote.to_string())
        }
        _ => text.into(),
    }
}
