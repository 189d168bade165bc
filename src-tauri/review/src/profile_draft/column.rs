//! Drafting one column's rule.

use alpha_replica::read::{Affinity, Column, Value};
use serde::{Deserialize, Serialize};

use super::check_constraint::allowed_values;
use super::dates::{DATE_FORMATS, TIME_FORMATS, possible_formats};
use super::names::{ends_with_word, starts_with_word};
use super::values::Values;
use crate::RuleName;
use crate::profile::Rule;
use crate::rules::fits;

#[derive(Debug)]
pub(crate) struct ColumnDraft {
    pub name: String,
    pub lock: Option<ColumnLock>,
    pub rule: ColumnRule,
    /// For a date or a time, the formats that suit its values. With several, a person must choose.
    pub formats: Vec<&'static str>,
    /// The table that its foreign key leads to.
    pub refers_to: Option<String>,
    pub values: Values,
}

/// Why a column cannot be edited.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum ColumnLock {
    Generated,
    Bytes,
    /// It has a control character, which a profile refuses.
    UnusableName,
}

/// A rule as a form holds it. Only the parts that go with `name` count.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct ColumnRule {
    pub name: RuleName,
    /// None until a person has said how the dates are written.
    pub format: Option<String>,
    /// As they were typed, and empty for no limit.
    pub min: String,
    pub max: String,
    pub values: Vec<String>,
}

impl ColumnDraft {
    /// `definition` is the table's `CREATE TABLE` statement.
    pub(super) fn of(
        column: &Column,
        values: Values,
        refers_to: Option<String>,
        definition: &str,
    ) -> Self {
        let lock = if column.is_generated {
            Some(ColumnLock::Generated)
        } else if values.are_bytes() || values.filled == 0 && is_declared(column, &["BLOB"]) {
            Some(ColumnLock::Bytes)
        } else {
            column.name.contains(char::is_control).then_some(ColumnLock::UnusableName)
        };
        let mut formats = Vec::new();
        let rule = match allowed_values(definition, &column.name) {
            _ if refers_to.is_some() => RuleName::Reference.into(),
            Some(values) if values == ["0", "1"] => RuleName::Flag.into(),
            Some(values) => ColumnRule { values, ..RuleName::Choice.into() },
            None => match date_or_time(column, &values) {
                Some((name, possible)) => {
                    formats = possible;
                    let format = (formats.len() == 1).then(|| formats[0].into());
                    ColumnRule { format, ..name.into() }
                }
                None => identifier(column, &values)
                    .or_else(|| numeric(column, &values))
                    .unwrap_or_else(|| textual(column, &values))
                    .into(),
            },
        };
        Self { name: column.name.clone(), lock, rule, formats, refers_to, values }
    }

    /// Whether its rows share securities, as holdings do, so that a code is not its row's own.
    pub(crate) fn has_shared_values(&self) -> bool {
        self.values.repeat(2)
    }
}

impl From<RuleName> for ColumnRule {
    fn from(name: RuleName) -> Self {
        Self { name, format: None, min: String::new(), max: String::new(), values: Vec::new() }
    }
}

impl From<&Rule> for ColumnRule {
    fn from(rule: &Rule) -> Self {
        let bare = Self::from(rule.name());
        let typed = |end: Option<f64>| end.map(|end| end.to_string()).unwrap_or_default();
        match rule {
            Rule::Date(format) | Rule::Stamp(format) => {
                Self { format: Some(format.clone()), ..bare }
            }
            Rule::Integer(range) | Rule::Number(range) => {
                Self { min: typed(range.min), max: typed(range.max), ..bare }
            }
            Rule::Choice(values) => Self { values: values.clone(), ..bare },
            _ => bare,
        }
    }
}

fn date_or_time(column: &Column, values: &Values) -> Option<(RuleName, Vec<&'static str>)> {
    if values.filled == 0 {
        let is_time = is_declared(column, &["DATETIME", "TIMESTAMP"]);
        let is_date = is_declared(column, &["DATE"])
            || column.affinity == Affinity::Text && ends_with_word(&column.name, &["date"]);
        let name = if is_time { RuleName::Stamp } else { RuleName::Date };
        return (is_time || is_date).then_some((name, Vec::new()));
    }
    [(RuleName::Date, DATE_FORMATS), (RuleName::Stamp, TIME_FORMATS)]
        .into_iter()
        .map(|(name, formats)| (name, possible_formats(formats, values)))
        .find(|(_, possible)| !possible.is_empty())
}

fn identifier(column: &Column, values: &Values) -> Option<RuleName> {
    // With how many values it is told without its name. One code in ten passes a check digit by
    // chance, and a MIC or a RIC has none.
    let kinds = [
        (Rule::Figi, 1),
        (Rule::Isin, 1),
        (Rule::Lei, 1),
        (Rule::Cusip, 3),
        (Rule::Sedol, 3),
        (Rule::Mic, usize::MAX),
        (Rule::Ric, usize::MAX),
    ];
    let is_it = |(rule, enough): &(Rule, usize)| {
        let is_named = ends_with_word(&column.name, &[&rule.name().to_string()]);
        let all_fit = || values.mostly(|value| value.as_text().is_some() && fits(rule, value));
        match values.distinct.len() {
            0 => is_named,
            count => (is_named || count >= *enough) && all_fit(),
        }
    };
    kinds.into_iter().find(is_it).map(|(rule, _)| rule.name())
}

fn numeric(column: &Column, values: &Values) -> Option<RuleName> {
    let is_flag = |value: &Value| matches!(&*value.bytes(), b"0" | b"1");
    // A count may hold only ones so far.
    if values.distinct.iter().all(is_flag)
        && (values.distinct.len() == 2
            || is_declared(column, &["BOOL"])
            || starts_with_word(&column.name, &["is", "has"]))
    {
        return Some(RuleName::Flag);
    }
    let is_number = |value: &Value| match value {
        Value::Integer(_) | Value::Real(_) => true,
        _ => fits(&Rule::Number(Default::default()), value),
    };
    let has_fraction = |value: &Value| is_number(value) && value.bytes().contains(&b'.');
    let is_numeric = match values.filled {
        0 => matches!(column.affinity, Affinity::Numeric | Affinity::Real),
        _ => values.mostly(is_number),
    };
    if !is_numeric {
        None
    } else if values.distinct.iter().any(has_fraction)
        || is_declared(column, &["REAL", "FLOA", "DOUB", "DEC", "NUM", "MONEY"])
    {
        Some(RuleName::Number)
    } else {
        // Digits that are kept as text are a code, which may start with a zero.
        let are_digits_in_text = values.mostly(|value| value.as_text().is_some());
        (!are_digits_in_text).then_some(RuleName::Integer)
    }
}

fn textual(column: &Column, values: &Values) -> RuleName {
    const LONGEST_TERM: usize = 60;
    let is_url = match values.filled {
        0 => ends_with_word(&column.name, &["url", "website"]),
        _ => values.mostly(|value| fits(&Rule::Url, value)),
    };
    let are_few = match values.distinct.len() {
        0..=12 => values.repeat(2),
        13..=200 => values.repeat(4),
        _ => false,
    };
    if is_url {
        RuleName::Url
    } else if ends_with_word(&column.name, &["note", "notes", "remarks", "comments"]) {
        RuleName::Notes
    } else if are_few && values.mostly(|value| value.bytes().len() <= LONGEST_TERM) {
        RuleName::Vocabulary
    } else {
        RuleName::Text
    }
}

fn is_declared(column: &Column, types: &[&str]) -> bool {
    let declared = column.declared_type.to_ascii_uppercase();
    types.iter().any(|word| declared.contains(word))
}
