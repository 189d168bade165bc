//! Reading a profile's TOML, and naming the line of a mistake.

use std::collections::BTreeMap;

use alpha_facts::Field;
use jiff::civil::{Date, date};
use jiff::fmt::strtime;
use regex::Regex;
use serde::Deserialize;
use toml::Spanned;

use super::{ColumnProfile, Completes, DocumentColumns, Range, Rule, RuleName, TableProfile};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct Mistake {
    pub line: usize,
    pub fault: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    tables: BTreeMap<Spanned<String>, Table>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Table {
    key: Names,
    identity: Names,
    fallback_identities: Vec<Vec<String>>,
    label: Names,
    title: Option<String>,
    group: Option<String>,
    noun: Option<String>,
    group_noun: Option<String>,
    new_rows: bool,
    essentials: Vec<String>,
    documents: DocumentColumns,
    /// Each is a rule's name, or a [`Column`].
    columns: BTreeMap<Spanned<String>, toml::Value>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a column's name, or a list of them")]
enum Names {
    One(String),
    Several(Vec<String>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Column {
    rule: RuleName,
    format: Option<String>,
    min: Option<f64>,
    max: Option<f64>,
    values: Option<Vec<toml::Value>>,
    pattern: Option<String>,
    table: Option<String>,
    column: Option<String>,
    means: Option<Means>,
    #[serde(default)]
    by: By,
    #[serde(default)]
    new_only: bool,
    stamps: Option<String>,
    completes: Option<Completes>,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum By {
    #[default]
    Anyone,
    Person,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Means {
    /// For an identifier that is not the row's own.
    Nothing,
    Name,
    #[serde(alias = "launch")]
    Inception,
    Closure,
    Domicile,
    #[serde(alias = "benchmark")]
    Index,
    Isin,
    Cusip,
    Sedol,
    Lei,
    Figi,
    Mic,
    Ric,
}

pub(super) fn parse(text: &str) -> Result<Vec<TableProfile>, Mistake> {
    let line_at = |start: usize| 1 + text.bytes().take(start).filter(|&b| b == b'\n').count();
    let file: File = toml::from_str(text).map_err(|error| Mistake {
        line: line_at(error.span().map_or(0, |span| span.start)),
        fault: error.message().into(),
    })?;
    let mut tables: Vec<TableProfile> = Vec::new();
    for (name, table) in as_written(file.tables) {
        let line = line_at(name.span().start);
        let name = new_name(name.into_inner(), line, tables.iter().map(|table| &table.name))?;
        tables.push(table.checked(name, line, line_at)?);
    }
    Ok(tables)
}

impl Table {
    fn checked(
        self,
        name: String,
        line: usize,
        line_at: impl Fn(usize) -> usize,
    ) -> Result<TableProfile, Mistake> {
        let mut columns: Vec<ColumnProfile> = Vec::new();
        for (name, given) in as_written(self.columns) {
            let line = line_at(name.span().start);
            let name = new_name(name.into_inner(), line, columns.iter().map(|known| &known.name))?;
            let mistake = |fault| Mistake { line, fault: format!("{name}: {fault}") };
            let mut column = Column::of(given).and_then(Column::checked).map_err(mistake)?;
            let folder = self.documents.folder.as_ref();
            column.person_only |= folder.is_some_and(|folder| folder.eq_ignore_ascii_case(&name));
            columns.push(ColumnProfile { name, line: Some(line), ..column });
        }
        let identities = [self.identity.into()].into_iter().chain(self.fallback_identities);
        let table = TableProfile {
            name,
            line: Some(line),
            key: self.key.into(),
            identities: identities.filter(|names| !names.is_empty()).collect(),
            label: self.label.into(),
            title: self.title,
            group: self.group,
            noun: self.noun.unwrap_or_else(|| "row".into()),
            group_noun: self.group_noun.unwrap_or_else(|| "group".into()),
            new_rows: self.new_rows,
            essentials: self.essentials,
            documents: self.documents,
            columns,
        };
        let unlisted = table.columns.iter().find_map(|column| {
            let stamped = column.stamps.as_ref().filter(|name| table.column(name).is_none())?;
            let fault = format!("{} stamps {stamped}, which is not listed", column.name);
            Some(Mistake { line: column.line?, fault })
        });
        unlisted.map_or(Ok(table), Err)
    }
}

impl Column {
    fn of(given: toml::Value) -> Result<Self, String> {
        let table = match given {
            toml::Value::Table(table) => table,
            name => toml::Table::from_iter([("rule".to_owned(), name)]),
        };
        table.try_into().map_err(|error| error.message().into())
    }

    /// Without its name and line.
    fn checked(mut self) -> Result<ColumnProfile, String> {
        let rule = self.take_rule()?;
        let left_over = [
            ("format", self.format.is_some()),
            ("min", self.min.is_some()),
            ("max", self.max.is_some()),
            ("values", self.values.is_some()),
            ("pattern", self.pattern.is_some()),
            ("table", self.table.is_some()),
            ("column", self.column.is_some()),
            ("stamps", self.stamps.is_some() && !matches!(rule, Rule::Stamp(_))),
        ];
        if let Some((key, _)) = left_over.iter().find(|(_, is_given)| *is_given) {
            return Err(format!("`{key}` does not go with the rule {}", self.rule));
        }
        let means = self.means.map_or_else(|| implied_by(&rule), Means::field);
        if matches!(means, Some(Field::Launch | Field::Closure)) && !matches!(rule, Rule::Date(_)) {
            return Err("only a column with the rule date can mean a day".into());
        }
        Ok(ColumnProfile {
            name: String::new(),
            line: None,
            rule,
            means,
            person_only: self.by == By::Person,
            new_only: self.new_only,
            stamps: self.stamps,
            completes: self.completes,
        })
    }

    /// Takes out the keys that the rule uses.
    fn take_rule(&mut self) -> Result<Rule, String> {
        Ok(match self.rule {
            RuleName::Date => Rule::Date(self.take_format("%Y.%m.%d")?),
            RuleName::Stamp => Rule::Stamp(self.take_format("%Y.%m.%d %H:%M:%S")?),
            RuleName::ReviewStamp => Rule::Stamp(self.take_format("%Y-%m-%d %H:%M:%S")?),
            RuleName::Integer => Rule::Integer(self.take_range()?),
            RuleName::Number => Rule::Number(self.take_range()?),
            RuleName::Choice => {
                let values = self.values.take().filter(|values| !values.is_empty());
                let text =
                    |value: toml::Value| value.as_str().map_or(value.to_string(), Into::into);
                Rule::Choice(
                    values.ok_or("a choice needs `values`")?.into_iter().map(text).collect(),
                )
            }
            RuleName::Pattern => {
                let written = self.pattern.take().ok_or("a pattern needs `pattern`")?;
                let whole = Regex::new(&written)
                    .and_then(|_| Regex::new(&format!(r"\A(?:{written})\z")))
                    .map_err(|_| format!("{written} is not a regular expression"))?;
                Rule::Pattern { written, whole }
            }
            RuleName::Reference => {
                Rule::Reference { table: self.table.take(), column: self.column.take() }
            }
            RuleName::Text => Rule::Text,
            RuleName::Vocabulary => Rule::Vocabulary,
            RuleName::Notes => Rule::Notes,
            RuleName::Url => Rule::Url,
            RuleName::Flag => Rule::Flag,
            RuleName::Response => Rule::Response,
            RuleName::Isin => Rule::Isin,
            RuleName::Cusip => Rule::Cusip,
            RuleName::Cins => Rule::Cins,
            RuleName::Sedol => Rule::Sedol,
            RuleName::Lei => Rule::Lei,
            RuleName::Figi => Rule::Figi,
            RuleName::Mic => Rule::Mic,
            RuleName::Ric => Rule::Ric,
        })
    }

    /// A format must give back the day that was written with it.
    fn take_format(&mut self, usual: &str) -> Result<String, String> {
        let format = self.format.take().unwrap_or_else(|| usual.into());
        let day = date(2021, 11, 23);
        let read = strtime::format(&format, day.at(0, 0, 0, 0))
            .and_then(|written| Date::strptime(&format, written));
        match read {
            Ok(read) if read == day => Ok(format),
            _ => Err(format!(
                "the format {format} must give a year, month and day, as %Y-%m-%d does"
            )),
        }
    }

    fn take_range(&mut self) -> Result<Range, String> {
        match (self.min.take(), self.max.take()) {
            (Some(min), Some(max)) if min > max => Err("`min` is above `max`".into()),
            (min, max) => Ok(Range { min, max }),
        }
    }
}

impl Means {
    fn field(self) -> Option<Field> {
        Some(match self {
            Self::Nothing => return None,
            Self::Name => Field::Name,
            Self::Inception => Field::Launch,
            Self::Closure => Field::Closure,
            Self::Domicile => Field::Domicile,
            Self::Index => Field::Index,
            Self::Isin => Field::Isin,
            Self::Cusip => Field::Cusip,
            Self::Sedol => Field::Sedol,
            Self::Lei => Field::Lei,
            Self::Figi => Field::Figi,
            Self::Mic => Field::Mic,
            Self::Ric => Field::Ric,
        })
    }
}

impl Default for Names {
    fn default() -> Self {
        Self::Several(Vec::new())
    }
}

impl From<Names> for Vec<String> {
    fn from(names: Names) -> Self {
        match names {
            Names::One(name) => vec![name],
            Names::Several(names) => names,
        }
    }
}

fn as_written<T>(entries: BTreeMap<Spanned<String>, T>) -> Vec<(Spanned<String>, T)> {
    let mut entries = Vec::from_iter(entries);
    entries.sort_by_key(|(name, _)| name.span().start);
    entries
}

fn implied_by(rule: &Rule) -> Option<Field> {
    match rule {
        Rule::Isin => Some(Field::Isin),
        Rule::Cusip | Rule::Cins => Some(Field::Cusip),
        Rule::Sedol => Some(Field::Sedol),
        Rule::Lei => Some(Field::Lei),
        Rule::Figi => Some(Field::Figi),
        Rule::Mic => Some(Field::Mic),
        Rule::Ric => Some(Field::Ric),
        _ => None,
    }
}

/// A line break in a name would split a statement of the script.
fn new_name<'a>(
    name: String,
    line: usize,
    mut earlier: impl Iterator<Item = &'a String>,
) -> Result<String, Mistake> {
    let fault = if name.contains(char::is_control) {
        format!("the name {name:?} holds a control character")
    } else if earlier.any(|other| other.eq_ignore_ascii_case(&name)) {
        format!("{name} is listed twice")
    } else {
        return Ok(name);
    };
    Err(Mistake { line, fault })
}
