//! Drafting how a table's rows are told apart, named and grouped.

use alpha_replica::read::{Snapshot, Table};
use serde::{Deserialize, Serialize};

use super::ColumnDraft;
use super::names::{ends_with_word, noun_of};
use crate::profile::TableProfile;
use crate::{Result, RuleName};

/// The parts of a [`TableProfile`] that a form shows, apart from its columns.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct RowSettings {
    /// Empty while nothing tells the rows apart.
    pub key: Vec<String>,
    pub identity: Vec<String>,
    pub label: Option<String>,
    pub title: Option<String>,
    pub group: Option<String>,
    pub noun: String,
    pub new_rows: bool,
}

/// The primary key, or else the columns of a unique index that cannot be NULL. Empty if neither.
pub(crate) fn declared_key(snapshot: &Snapshot, table: &Table) -> Result<Vec<String>> {
    if !table.primary_key.is_empty() {
        return Ok(table.primary_key.clone());
    }
    let is_sure = |name: &String| {
        table.find_column(name).is_some_and(|column| column.not_null && !column.is_generated)
    };
    let mut unique = snapshot.unique_columns(table)?.into_iter();
    Ok(unique.find(|names| names.iter().all(is_sure)).unwrap_or_default())
}

impl RowSettings {
    pub(super) fn drafted(
        snapshot: &Snapshot,
        table: &Table,
        columns: &[ColumnDraft],
    ) -> Result<Self> {
        let key = declared_key(snapshot, table)?;
        let usable = Vec::from_iter(
            columns.iter().filter(|one| one.lock.is_none() && one.values.are_nearly_all_filled()),
        );
        let others = Vec::from_iter(usable.iter().copied().filter(|one| !key.contains(&one.name)));
        // A key that people chose is what they call the row, and is not handed out again.
        let has_own_code = key.len() == 1 && !table.assigns_keys;
        let name = name_column(&others, table.assigns_keys).map(|column| column.name.clone());
        let identity = match table.assigns_keys {
            true => identity(snapshot.unique_columns(table)?, &others, name.as_deref()),
            false => Vec::new(),
        };
        let (label, title) = if has_own_code { (None, name) } else { (name, None) };
        Ok(Self {
            group: group_column(&usable).map(|column| column.name.clone()),
            noun: noun_of(&table.name).unwrap_or_else(|| "row".into()),
            new_rows: false,
            key,
            identity,
            label,
            title,
        })
    }

    /// Columns that `table` lacks are left out, and the others are spelt as it spells them.
    pub(crate) fn of(profile: &TableProfile, table: &Table) -> Self {
        let known = |name: &String| Some(table.find_column(name)?.name.clone());
        let key: Option<Vec<_>> = profile.key.iter().map(known).collect();
        let identity = profile.identities.iter().find(|names| known(&names[0]).is_some());
        Self {
            key: key.filter(|key| !key.is_empty()).unwrap_or_else(|| table.primary_key.clone()),
            identity: identity.into_iter().flatten().filter_map(known).collect(),
            label: profile.label.iter().find_map(known),
            title: profile.title.as_ref().and_then(known),
            group: profile.group.as_ref().and_then(known),
            noun: profile.noun.clone(),
            new_rows: profile.new_rows,
        }
    }
}

/// Any text will do as a name where the key is only a number.
fn name_column<'a>(columns: &[&'a ColumnDraft], takes_any_text: bool) -> Option<&'a ColumnDraft> {
    let texts = columns.iter().copied().filter(|column| column.rule.name == RuleName::Text);
    let named = texts.clone().filter(|column| ends_with_word(&column.name, &["name", "title"]));
    // The first of those with the most different values.
    let most_varied = named.rev().max_by_key(|column| column.values.distinct.len());
    most_varied.or_else(|| texts.clone().find(|_| takes_any_text))
}

/// A group is shown by its value, so a foreign key that is a number makes a poor one.
fn group_column<'a>(columns: &[&'a ColumnDraft]) -> Option<&'a ColumnDraft> {
    let with = |rule| {
        columns.iter().copied().find(|column| {
            column.rule.name == rule
                && column.values.distinct.len() > 1
                && column.values.repeat(2)
                && column.values.mostly(|value| value.as_text().is_some())
        })
    };
    with(RuleName::Reference).or_else(|| with(RuleName::Vocabulary))
}

/// SQLite may give a deleted row's number to another, so such a key needs more beside it.
fn identity(unique: Vec<Vec<String>>, columns: &[&ColumnDraft], name: Option<&str>) -> Vec<String> {
    let find = |name: &str| columns.iter().copied().find(|column| column.name == name);
    let mut unique = unique.into_iter();
    if let Some(names) = unique.find(|names| names.iter().all(|name| find(name).is_some())) {
        return names;
    }
    let is_code = |column: &&ColumnDraft| {
        use RuleName::{Cusip, Figi, Isin, Sedol};
        matches!(column.rule.name, Isin | Cusip | Sedol | Figi)
            && column.values.distinct.len() == column.values.cells.len()
    };
    if let Some(code) = columns.iter().copied().find(is_code) {
        return vec![code.name.clone()];
    }
    // Two artists may each have an album of the same title.
    let parent = columns.iter().copied().find(|one| one.rule.name == RuleName::Reference);
    let with_parent = |name| [name].into_iter().chain(parent.map(|parent| &*parent.name));
    name.into_iter().flat_map(with_parent).map(Into::into).collect()
}
