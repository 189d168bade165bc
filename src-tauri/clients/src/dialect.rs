//! Reading and changing our one entry in a client's settings, with all the rest left as it is.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstObject, CstRootNode};
use serde::Serialize;
use serde_json::{Map, Value};
use toml_edit::{DocumentMut, Item, TableLike};

use crate::Client;

const NAME: &str = "alpha";

pub(crate) type Entry = Map<String, Value>;
/// In words that follow "because".
type Fault = String;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    Json,
    JsonWithComments,
    /// With trailing commas too.
    Jsonc,
    Toml,
}

impl Client {
    pub(crate) fn entry_in(&self, text: &str) -> Result<Option<Entry>, Fault> {
        Ok(self.split(text)?.0)
    }

    /// `text` with this entry, or with none. `tidy` also drops a list of servers that is left empty.
    pub(crate) fn with_entry(
        &self,
        text: &str,
        entry: Option<&Entry>,
        tidy: bool,
    ) -> Result<String, Fault> {
        let (text, (old, rest)) = (unmarked(text), self.split(text)?);
        let old = old.unwrap_or_default();
        let change = entry.map(|new| Change {
            set: new.iter().filter(|&(key, value)| old.get(key) != Some(value)).collect(),
            unset: old.keys().filter(|key| !new.contains_key(*key)).collect(),
        });
        let edited = match self.dialect {
            Dialect::Toml => edit_toml(text, self.servers, change, tidy),
            _ => CstRootNode::parse(text, &self.dialect.options())
                .ok()
                .and_then(|root| edit_json(&root, self.servers, change, tidy)),
        };
        let is_as_meant = |edited: &String| {
            self.split(edited).is_ok_and(|(now, others)| now.as_ref() == entry && others == rest)
        };
        edited
            .filter(is_as_meant)
            .ok_or_else(|| "it is laid out in a way that cannot be changed safely".into())
    }

    /// Our entry, and everything else.
    fn split(&self, text: &str) -> Result<(Option<Entry>, Entry), Fault> {
        let mut rest =
            object(self.dialect.parse(unmarked(text))?, "its content")?.unwrap_or_default();
        let mut servers = object(rest.remove(self.servers), self.servers)?.unwrap_or_default();
        let entry = object(servers.remove(NAME), NAME)?;
        rest.insert(self.servers.into(), servers.into());
        Ok((entry, rest))
    }
}

impl Dialect {
    /// A fault names its line, and never quotes it, since these files hold secrets.
    fn parse(self, text: &str) -> Result<Option<Value>, Fault> {
        let at = |line: usize, what: &dyn std::fmt::Display| {
            format!("line {line} has a mistake ({what})")
        };
        if self == Self::Toml {
            let line = |error: &toml::de::Error| {
                text.bytes()
                    .take(error.span().unwrap_or_default().start)
                    .filter(|&byte| byte == b'\n')
                    .count()
                    + 1
            };
            return toml::from_str(text)
                .map(Some)
                .map_err(|error| at(line(&error), &error.message()));
        }
        // The parser that edits would take comments whatever the options say.
        jsonc_parser::parse_to_serde_value(text, &self.options())
            .map_err(|error| at(error.line_display(), error.kind()))
    }

    fn options(self) -> ParseOptions {
        ParseOptions {
            allow_comments: self != Self::Json,
            allow_trailing_commas: self == Self::Jsonc,
            allow_loose_object_property_names: false,
            allow_missing_commas: false,
            allow_single_quoted_strings: false,
            allow_hexadecimal_numbers: false,
            allow_unary_plus_numbers: false,
            allow_bare_decimal_point_numbers: false,
            allow_non_finite_numbers: false,
            allow_extended_string_escapes: false,
        }
    }
}

struct Change<'a> {
    set: Vec<(&'a String, &'a Value)>,
    unset: Vec<&'a String>,
}

fn edit_json(root: &CstRootNode, key: &str, change: Option<Change>, tidy: bool) -> Option<String> {
    let top = root.object_value_or_create()?;
    let servers = top.object_value_or_create(key)?;
    // Parsers differ on which of two such keys counts.
    let is_repeated = |within: &CstObject, key| {
        within.properties().iter().filter(|one| one.decoded_name().as_deref() == Some(key)).count()
            > 1
    };
    if is_repeated(&top, key) || is_repeated(&servers, NAME) {
        return None;
    }
    let Some(Change { set, unset }) = change else {
        servers.get(NAME)?.remove();
        if tidy && servers.properties().is_empty() {
            top.get(key)?.remove();
        }
        return Some(root.to_string());
    };
    let entry = servers.object_value_or_create(NAME)?;
    unset.into_iter().filter_map(|key| entry.get(key)).for_each(|property| property.remove());
    for (key, value) in set {
        match entry.get(key) {
            Some(property) => property.set_value(cst(value)),
            None => drop(entry.append(key, cst(value))),
        }
    }
    Some(root.to_string())
}

fn cst(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(cst).collect()),
        Value::Object(pairs) => CstInputValue::Object(
            pairs.iter().map(|(key, value)| (key.clone(), cst(value))).collect(),
        ),
    }
}

fn edit_toml(text: &str, key: &str, change: Option<Change>, tidy: bool) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let servers = table_in(document.as_table_mut(), key)?;
    if let Some(Change { set, unset }) = change {
        let entry = table_in(servers, NAME)?;
        unset.into_iter().for_each(|key| drop(entry.remove(key)));
        for (key, value) in set {
            *entry.entry(key).or_insert(Item::None) =
                Item::Value(value.serialize(toml_edit::ser::ValueSerializer::new()).ok()?);
        }
    } else if servers.remove(NAME).is_some() && tidy && servers.is_empty() {
        document.remove(key);
    }
    Some(with_line_ends_of(text, &document.to_string()))
}

/// A real table, since a header that is added later under an inline one breaks the whole file.
fn table_in<'a>(parent: &'a mut dyn TableLike, key: &str) -> Option<&'a mut dyn TableLike> {
    if !parent.contains_key(key) {
        let mut table = toml_edit::Table::new();
        table.set_implicit(true);
        parent.insert(key, Item::Table(table));
    }
    parent.get_mut(key)?.as_table_like_mut()
}

/// `toml_edit` ends every line with LF.
fn with_line_ends_of(old: &str, new: &str) -> String {
    let usual = if old.contains("\r\n") { "\r\n" } else { "\n" };
    let mut rest: &[&str] =
        &old.split_inclusive('\n').filter(|line| line.ends_with('\n')).collect::<Vec<_>>();
    let restore = |line: &str| match rest.iter().position(|was| was.lines().next() == Some(line)) {
        Some(at) if at == 0 || !line.is_empty() => {
            let was = rest[at];
            rest = &rest[at + 1..];
            was.to_owned()
        }
        _ => format!("{line}{usual}"),
    };
    new.lines().map(restore).collect()
}

fn object(value: Option<Value>, name: &str) -> Result<Option<Entry>, Fault> {
    match value {
        Some(Value::Object(object)) => Ok(Some(object)),
        Some(_) => Err(format!("{name} is not a list of named settings")),
        None => Ok(None),
    }
}

/// Claude Desktop drops every server from a file that has a byte order mark.
fn unmarked(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}
