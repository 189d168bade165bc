//! A table of the replica together with its profile, and how to tell one row from another.

mod find;
mod identity;
mod key;
mod record;

use std::path::Path;
use std::sync::Arc;

use alpha_facts::Field;
use alpha_replica::read::{Column, Filter, Snapshot, Table};
use serde::Serialize;

pub(crate) use self::find::Found;
pub(crate) use self::identity::{Identity, Shape};
pub(crate) use self::key::Key;
pub use self::key::{RowKey, RowRef};
pub use self::record::Record;
use crate::profile::{ColumnProfile, Mistake, Profile, TableProfile};
use crate::rules::key_rule;
use crate::words::excerpt;
use crate::{Result, ReviewError};

#[derive(Debug, Clone)]
pub(crate) struct Editable {
    pub profile: Arc<TableProfile>,
    pub table: Arc<Table>,
    /// Never empty.
    pub key: Vec<String>,
}

/// What people call a row.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, serde::Deserialize, specta::Type)]
pub struct Names {
    pub label: String,
    pub title: Option<String>,
    pub group: String,
}

impl Editable {
    /// `file` is where the team's part of `profile` came from.
    pub(crate) fn of(
        profile: &Profile,
        file: &Path,
        snapshot: &Snapshot,
        name: &str,
    ) -> Result<Self> {
        let Some(own) = profile.table(name) else {
            let names = profile.tables().iter().map(|table| table.name.clone());
            let known = names.filter(|name| snapshot.table(name).is_ok()).collect();
            return Err(ReviewError::NotEditable { table: excerpt(name), known });
        };
        let table = snapshot.table(name)?;
        // A slip in one of these would weaken the guards unnoticed.
        let mut guarding = own.key.iter().chain(own.identities.iter().flatten());
        if let (Some(line), Some(missing)) =
            (own.line, guarding.find(|name| table.find_column(name).is_none()))
        {
            let mistake = Mistake { line, fault: format!("{} has no column {missing}", own.name) };
            return Err(ReviewError::BadProfile { file: file.into(), mistake });
        }
        let key = if own.key.is_empty() { table.primary_key.clone() } else { own.key.clone() };
        key.iter().try_for_each(|name| table.column(name).map(drop))?;
        if key.is_empty() {
            return Err(ReviewError::NoKey(own.name.clone()));
        }
        Ok(Self { profile: Arc::clone(own), table, key })
    }

    pub(crate) fn name(&self) -> &str {
        &self.profile.name
    }

    pub(crate) fn is_key(&self, column: &str) -> bool {
        self.key.iter().any(|name| name.eq_ignore_ascii_case(column))
    }

    /// Whether a new row may leave its key to the origin.
    pub(crate) fn assigns_keys(&self) -> bool {
        self.table.assigns_keys && self.key.len() == 1 && self.is_key(&self.table.primary_key[0])
    }

    /// The listed columns, and before them those of the key and the identities, which a new row
    /// may set even if they are not listed.
    pub(crate) fn settable_columns(&self) -> Vec<ColumnProfile> {
        let mut columns = Vec::<ColumnProfile>::new();
        let marks = self.key.iter().chain(self.profile.identities.iter().flatten());
        for column in
            marks.filter(|_| self.profile.new_rows).filter_map(|name| self.table.find_column(name))
        {
            if self.profile.column(&column.name).is_none()
                && columns.iter().all(|known| known.name != column.name)
            {
                let rule =
                    key_rule(column.affinity, self.assigns_keys() && self.is_key(&column.name));
                columns.push(self.profile.unlisted(&column.name, rule));
            }
        }
        let listed = |column: &ColumnProfile| ColumnProfile {
            new_only: column.new_only || self.is_key(&column.name),
            ..column.clone()
        };
        columns.extend(self.profile.columns.iter().map(listed));
        columns
    }

    /// Those that tell a row apart, name it and lead to its documents.
    pub(crate) fn naming_columns(&self) -> Vec<&str> {
        let TableProfile { label, title, group, documents, columns, .. } = &*self.profile;
        let meant =
            columns.iter().filter(|column| matches!(column.means, Some(Field::Name | Field::Isin)));
        let singles = [title, group, &documents.folder, &documents.ticker].into_iter().flatten();
        let lists = [&self.key, label, &documents.name].into_iter().flatten();
        lists.chain(singles).chain(meant.map(|column| &column.name)).map(String::as_str).collect()
    }

    /// The rule by which a person can change this column of a row that exists.
    pub(crate) fn rule_of(&self, column: &str) -> Option<&ColumnProfile> {
        let is_stored = self.table.find_column(column).is_some_and(|column| !column.is_generated);
        self.profile
            .column(column)
            .filter(|known| is_stored && !known.new_only && !self.is_key(column))
    }

    pub(crate) fn key_of(&self, record: &Record) -> RowKey {
        RowKey::from(&record.key(&self.key))
    }

    /// Whether `key` is an edit's ID that stands in for the key of `record`.
    pub(crate) fn is_new(&self, key: &RowKey, record: &Record) -> bool {
        key.as_uid().is_some() && *key != self.key_of(record)
    }

    /// Whether a new row must give it a value.
    pub(crate) fn is_required(&self, column: &Column) -> bool {
        if self.is_key(&column.name) {
            return !self.assigns_keys();
        }
        let is_rowid = self.table.assigns_keys && self.table.primary_key[0] == column.name;
        column.not_null && !column.has_default && !column.is_generated && !is_rowid
    }

    pub(crate) fn identity(&self, record: &Record) -> Identity {
        Identity::of(&self.profile.identities, record)
    }

    /// The last of several identities is a makeshift, so it must tell this row from every other.
    pub(crate) fn require_identity(&self, snapshot: &Snapshot, record: &Record) -> Result<()> {
        let (identity, count) = (self.identity(record), self.profile.identities.len());
        let unusable = identity.unusable_in(&self.table);
        let applying = identity.applying(&unusable);
        if count < 2 || applying.is_some_and(|place| place + 1 < count) {
            return Ok(());
        }
        let marks = identity.marks(&unusable);
        let tests = marks.iter().filter_map(|&(column, value)| {
            Some(Filter::same_as(self.table.find_column(column)?, value))
        });
        if applying.is_some() && snapshot.count(&self.table, &Filter::all_of(tests))? <= 1 {
            return Ok(());
        }
        let firsts = self.profile.identities.iter().map(|choice| choice[0].clone());
        Err(ReviewError::AmbiguousRow {
            noun: self.profile.noun.clone(),
            key: record.key(&self.key).to_string(),
            columns: firsts.filter(|column| !unusable.contains(column)).collect(),
        })
    }

    pub(crate) fn names(&self, record: &Record) -> Names {
        let TableProfile { label, title, group, name, noun, .. } = &*self.profile;
        let by_key = || match record.first_of(&self.key) {
            Some(_) => self.key_of(record).to_string(),
            None => format!("New {noun}"),
        };
        Names {
            label: record.first_of(label).unwrap_or_else(by_key),
            title: record.first_of(title),
            group: group.as_ref().map_or(name.clone(), |group| record.get(group).to_string()),
        }
    }
}

impl Names {
    /// Enough for a person to tell which row it is, such as "VWCE, FTSE All-World, Vanguard".
    pub(crate) fn description(&self) -> String {
        let mut parts = vec![&*self.label, self.title.as_deref().unwrap_or_default(), &self.group];
        parts.retain(|part| !part.is_empty());
        parts.dedup();
        parts.join(", ")
    }
}
