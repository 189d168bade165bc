//! What can be edited: the tables, their columns and their rules.

use std::sync::Arc;

use alpha_replica::read::{Column, Filter, ReadError, Value};
use serde::Serialize;

use crate::profile::{ColumnProfile, Profile, Rule, TableProfile};
use crate::table::{Editable, Record};
use crate::words::excerpt;
use crate::{ResponseSchema, Result, Review, ReviewError, RuleName};

const SAMPLE_VALUES: usize = 3;
const SAMPLE_ROWS: usize = 200;

#[derive(Clone, Copy)]
pub struct Tables<'a> {
    pub(crate) review: &'a Review,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct EditableTable {
    pub name: String,
    pub noun: String,
    /// None if its rows are not grouped.
    pub group_noun: Option<String>,
    pub new_rows: bool,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct TableDescription {
    pub table: String,
    pub rows: u64,
    pub editable: bool,
    pub new_rows: bool,
    pub key: Vec<String>,
    /// A new row may leave its key out.
    pub key_is_automatic: bool,
    /// What else tells one row from another: the first of these whose first column has a value.
    pub identities: Vec<Vec<String>>,
    pub label: Vec<String>,
    pub group: Option<String>,
    pub columns: Vec<ColumnDescription>,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct ColumnDescription {
    pub name: String,
    /// None if the column cannot be set at all.
    pub rule: Option<ValueRule>,
    /// A new row must give it a value.
    pub required: bool,
    /// The table that its foreign key leads to.
    pub references: Option<String>,
    pub samples: Vec<Value>,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct ValueRule {
    pub name: RuleName,
    /// What a new value must be.
    pub expected: String,
    pub choices: Vec<String>,
    pub person_only: bool,
    pub new_only: bool,
}

impl Tables<'_> {
    /// The team's file over the built-in tables. It fails while that file has a mistake.
    pub fn profile(self) -> Result<Arc<Profile>> {
        self.review.profile.get()
    }

    /// Those of the profile that the replica has. None before the first sync.
    pub fn editable(self) -> Result<Vec<EditableTable>> {
        let snapshot = match self.review.replica.read() {
            Err(ReadError::Missing(_)) => return Ok(Vec::new()),
            opened => opened?,
        };
        let summary = |table: &TableProfile| {
            self.review.editable(&snapshot, &table.name).ok().map(|_| EditableTable {
                name: table.name.clone(),
                noun: table.noun.clone(),
                group_noun: table.group.is_some().then(|| table.group_noun.clone()),
                new_rows: table.new_rows,
            })
        };
        Ok(self.profile()?.tables().iter().filter_map(|table| summary(table)).collect())
    }

    pub fn require_editable(self, table: &str) -> Result<()> {
        self.review.editable(&self.review.replica.read()?, table).map(drop)
    }

    /// What is wrong with the team's file, and what it names that the replica lacks, each with its line.
    pub fn mistakes(self) -> Vec<String> {
        let (profile, snapshot) = match (self.profile(), self.review.replica.read()) {
            (Err(error), _) => return vec![error.to_string()],
            (Ok(profile), Ok(snapshot)) => (profile, snapshot),
            (Ok(_), Err(_)) => return Vec::new(),
        };
        let file = self.review.settings.profile.display();
        let mut mistakes = Vec::new();
        for (own, line) in profile.tables().iter().filter_map(|own| Some((own, own.line?))) {
            let Ok(table) = snapshot.table(&own.name) else {
                mistakes
                    .push(format!("{file}, line {line}: the database has no table {}", own.name));
                continue;
            };
            let listed =
                own.columns.iter().map(|column| (&column.name, column.line.unwrap_or(line)));
            for (name, line) in own.named_columns().map(|name| (name, line)).chain(listed) {
                if table.find_column(name).is_none() {
                    mistakes
                        .push(format!("{file}, line {line}: {} has no column {name}", own.name));
                }
            }
        }
        mistakes
    }

    pub fn describe(self, name: &str) -> Result<TableDescription> {
        let snapshot = self.review.replica.read()?;
        let table = snapshot.table_or_view(name)?;
        let editable = match self.review.editable(&snapshot, name) {
            Err(ReviewError::NotEditable { .. } | ReviewError::NoKey(_)) => None,
            editable => Some(editable?),
        };
        let records = Record::matching(&snapshot, &table, &Filter::all(), SAMPLE_ROWS)?;
        let settable = editable.as_ref().map(Editable::settable_columns).unwrap_or_default();
        let column = |column: &Column| {
            let profile = listed(&settable, column);
            Ok(ColumnDescription {
                name: profile.map_or(&column.name, |profile| &profile.name).clone(),
                rule: profile.map(ValueRule::of),
                required: editable.as_ref().is_some_and(|editable| editable.is_required(column)),
                references: snapshot.foreign_key(&table, column)?.map(|key| key.table),
                samples: samples(&records, column),
            })
        };
        let profile = editable.as_ref().map(|editable| &editable.profile);
        Ok(TableDescription {
            table: table.name.clone(),
            rows: snapshot.count(&table, &Filter::all())?,
            editable: editable.is_some(),
            new_rows: profile.is_some_and(|profile| profile.new_rows),
            key: editable.as_ref().map_or(&table.primary_key, |editable| &editable.key).clone(),
            key_is_automatic: editable.as_ref().map_or(table.assigns_keys, Editable::assigns_keys),
            identities: profile.map(|profile| profile.identities.clone()).unwrap_or_default(),
            label: profile.map(|profile| profile.label.clone()).unwrap_or_default(),
            group: profile.and_then(|profile| profile.group.clone()),
            columns: table.columns.iter().map(column).collect::<Result<_>>()?,
        })
    }

    /// The keys that a column with the rule `response` needs. `None` if no row has an object.
    pub fn response_schema(self, table: &str, column: &str) -> Result<Option<ResponseSchema>> {
        let snapshot = self.review.replica.read()?;
        let table = snapshot.table(table)?;
        ResponseSchema::of(&self.review.memo, &snapshot, &table, table.column(column)?)
    }
}

impl ValueRule {
    pub(crate) fn of(column: &ColumnProfile) -> Self {
        Self {
            name: column.rule.name(),
            expected: column.rule.expected(),
            choices: if let Rule::Choice(values) = &column.rule {
                values.clone()
            } else {
                Vec::new()
            },
            person_only: column.person_only,
            new_only: column.new_only,
        }
    }
}

pub(crate) fn listed<'a>(
    settable: &'a [ColumnProfile],
    column: &Column,
) -> Option<&'a ColumnProfile> {
    settable
        .iter()
        .find(|known| !column.is_generated && known.name.eq_ignore_ascii_case(&column.name))
}

/// The first few different values, each cut short.
fn samples(records: &[Record], column: &Column) -> Vec<Value> {
    let mut samples = Vec::new();
    for value in records.iter().map(|record| record.get(&column.name)) {
        let sample = match value {
            Value::Text(text) if !value.is_blank() => Value::Text(excerpt(text)),
            Value::Integer(_) | Value::Real(_) => value.clone(),
            _ => continue,
        };
        if samples.len() < SAMPLE_VALUES && !samples.contains(&sample) {
            samples.push(sample);
        }
    }
    samples
}
