//! Changing a profile's TOML, while its comments and layout stay.

use alpha_replica::read::Table as DatabaseTable;
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, Value};

use crate::profile::Profile;
use crate::{Result, ReviewError};

const TABLES: &str = "tables";
const COLUMNS: &str = "columns";

pub(super) struct ProfileToml {
    /// The comments that open the file. In the document they would belong to its first table.
    head: String,
    document: DocumentMut,
    has_windows_line_ends: bool,
}

impl ProfileToml {
    /// `text` has passed [`Profile::parse`], so its parts have the shapes that are expected here.
    pub(super) fn parse(text: &str) -> Result<Self> {
        let (has_windows_line_ends, text) = (text.contains("\r\n"), text.replace("\r\n", "\n"));
        let is_comment = |line: &&str| line.trim().is_empty() || line.trim().starts_with('#');
        let comments: String = text.split_inclusive('\n').take_while(is_comment).collect();
        // A comment that no blank line follows is about the table below it.
        let head_length = match comments.len() == text.len() {
            true => text.len(),
            false => comments.rfind("\n\n").map_or(0, |at| at + 2),
        };
        let (head, rest) = text.split_at(head_length);
        let document = rest.parse().map_err(|error: toml_edit::TomlError| {
            ReviewError::BadChoices(error.message().into())
        })?;
        Ok(Self { head: head.into(), document, has_windows_line_ends })
    }

    /// As the program will read it.
    pub(super) fn parsed(&self) -> Result<Profile> {
        Profile::parse(&self.to_string()).map_err(|mistake| ReviewError::BadChoices(mistake.fault))
    }

    pub(super) fn remove_table(&mut self, name: &str) {
        if let Some(tables) = self.document.get_mut(TABLES).and_then(Item::as_table_like_mut) {
            remove(tables, name);
        }
    }

    /// A table that the file lacks starts as the one of its name in `other`, or else empty.
    pub(super) fn table_or_copy(&mut self, name: &str, other: &Self) -> &mut dyn TableLike {
        let tables = child(self.document.as_table_mut(), TABLES, implicit_table);
        child(tables, name, || other.table(name).map(copy).unwrap_or_default())
    }

    pub(super) fn column(&self, table: &str, column: &str) -> Option<&Item> {
        find(self.table(table)?.get(COLUMNS)?.as_table_like()?, column)
    }

    fn table(&self, name: &str) -> Option<&dyn TableLike> {
        find(self.document.get(TABLES)?.as_table_like()?, name)?.as_table_like()
    }
}

impl std::fmt::Display for ProfileToml {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let body = self.document.to_string();
        let parts = [self.head.trim_end(), body.trim_matches('\n')];
        let parts = parts.iter().filter(|part| !part.is_empty()).map(|part| format!("{part}\n"));
        let text = Vec::from_iter(parts).join("\n");
        f.write_str(&if self.has_windows_line_ends { text.replace('\n', "\r\n") } else { text })
    }
}

pub(super) fn columns(table: &mut dyn TableLike) -> &mut dyn TableLike {
    child(table, COLUMNS, implicit_table)
}

/// Lends `change` a column's entry as a table, however it is written. A new one starts as `usual`.
pub(super) fn edit_column(
    columns: &mut dyn TableLike,
    name: &str,
    usual: Option<&Item>,
    change: impl FnOnce(&mut dyn TableLike),
) {
    let name = spelling(columns, name).unwrap_or_else(|| name.into());
    if let Some(table) = columns.get_mut(&name).and_then(Item::as_table_mut) {
        return change(table);
    }
    let written = columns.get(&name).or(usual).and_then(Item::as_value);
    let mut entry = match written {
        Some(Value::InlineTable(entry)) => entry.clone(),
        Some(rule) => InlineTable::from_iter([("rule", rule.clone().decorated("", ""))]),
        None => InlineTable::new(),
    };
    let before = entry.to_string();
    change(&mut entry);
    if entry.to_string() == before && columns.contains_key(&name) {
        return;
    }
    entry.fmt();
    let rule_alone = entry.get("rule").filter(|_| entry.len() == 1).cloned();
    set(columns, &name, Some(rule_alone.unwrap_or(entry.into())));
}

/// `None` takes the key out. The comments around a value that is replaced stay.
pub(super) fn set(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    let Some(mut value) = value else {
        table.remove(key);
        return;
    };
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(earlier) => {
            *value.decor_mut() = earlier.decor().clone();
            *earlier = value;
        }
        None => {
            value.decor_mut().clear();
            table.insert(key, value.into());
        }
    }
}

pub(super) fn remove(table: &mut dyn TableLike, name: &str) {
    if let Some(name) = spelling(table, name) {
        table.remove(&name);
    }
}

/// A built-in table may name columns that a database lacks, but a team's table may not.
pub(super) fn drop_missing_columns(table: &mut dyn TableLike, known: &DatabaseTable) {
    let is_known =
        |name: &Value| name.as_str().is_some_and(|name| known.find_column(name).is_some());
    let keep_known = |table: &mut dyn TableLike, key: &str| {
        let is_left = match table.get_mut(key).and_then(Item::as_value_mut) {
            Some(Value::Array(names)) => {
                names.retain(is_known);
                !names.is_empty()
            }
            Some(name) => is_known(name),
            None => false,
        };
        if !is_left {
            table.remove(key);
        }
    };
    // A part of a key is no key, and an identity applies by its first column.
    let names = |key: &str| match table.get(key).and_then(Item::as_value) {
        Some(Value::Array(names)) => Vec::from_iter(names.iter().map(is_known)),
        name => Vec::from_iter(name.map(is_known)),
    };
    let is_lost = [
        ("key", names("key").contains(&false)),
        ("identity", names("identity").first() == Some(&false)),
    ];
    for (key, _) in is_lost.into_iter().filter(|(_, is_lost)| *is_lost) {
        table.remove(key);
    }
    if let Some(others) = table.get_mut("fallback_identities").and_then(Item::as_array_mut) {
        others
            .retain(|names| names.as_array().and_then(|names| names.get(0)).is_some_and(is_known));
        others.iter_mut().filter_map(Value::as_array_mut).for_each(|names| names.retain(is_known));
    }
    for key in ["identity", "label", "title", "group", "essentials"] {
        keep_known(table, key);
    }
    if let Some(documents) = table.get_mut("documents").and_then(Item::as_table_like_mut) {
        ["folder", "name", "ticker"].into_iter().for_each(|key| keep_known(documents, key));
    }
    let columns = columns(table);
    for name in Vec::from_iter(columns.iter().map(|(name, _)| name.to_owned())) {
        if known.find_column(&name).is_none() {
            columns.remove(&name);
        } else if let Some(entry) = columns.get_mut(&name).and_then(Item::as_table_like_mut) {
            keep_known(entry, "stamps");
        }
    }
}

/// Like SQLite, a profile ignores the case of ASCII letters.
fn spelling(table: &dyn TableLike, name: &str) -> Option<String> {
    table.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(key, _)| key.into())
}

fn find<'a>(table: &'a dyn TableLike, name: &str) -> Option<&'a Item> {
    table.get(&spelling(table, name)?)
}

fn child<'a>(
    parent: &'a mut dyn TableLike,
    name: &str,
    new: impl FnOnce() -> Table,
) -> &'a mut dyn TableLike {
    let name = spelling(parent, name).unwrap_or_else(|| {
        parent.insert(name, Item::Table(new()));
        name.into()
    });
    parent.get_mut(&name).and_then(Item::as_table_like_mut).expect("a profile has a table there")
}

/// It has a heading only if it has values.
fn implicit_table() -> Table {
    let mut table = Table::new();
    table.set_implicit(true);
    table
}

/// Without its place in the document that it came from.
fn copy(table: &dyn TableLike) -> Table {
    let item = |item: &Item| item.as_table().map_or(item.clone(), |inner| copy(inner).into());
    let mut copied = Table::new();
    for (key, inner) in table.iter() {
        copied.insert(key, item(inner));
    }
    copied
}
