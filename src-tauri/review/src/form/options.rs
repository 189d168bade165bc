//! The values that a field offers.

use std::sync::Arc;

use alpha_base::names;
use alpha_replica::read::{Affinity, Column, Filter, ForeignKey, Snapshot, Table};
use serde::Serialize;

use super::Forms;
use crate::Result;
use crate::ledger::Scope;
use crate::profile::Rule;
use crate::rules::{known_values, reference_of};
use crate::table::Record;
use crate::words::excerpt;

/// A longer list is no help in choosing, so the value is typed.
const MAX_OPTIONS: usize = 500;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, specta::Type)]
pub struct ValueOption {
    pub value: String,
    pub label: String,
}

impl Forms<'_> {
    /// Every value that the column can be given, if they are few enough to list.
    pub(super) fn choices(
        self,
        snapshot: &Snapshot,
        table: &Table,
        rule: &Rule,
        column: &Column,
    ) -> Result<Option<Vec<ValueOption>>> {
        Ok(match rule {
            Rule::Choice(values) => Some(values.iter().map(ValueOption::plain).collect()),
            Rule::Flag => Some(vec![ValueOption::named("1", "Yes"), ValueOption::named("0", "No")]),
            Rule::Reference { .. } | Rule::Key => {
                match reference_of(snapshot, table, rule, column)? {
                    Some(target) => self.rows_referred_to(snapshot, &target)?,
                    None => None,
                }
            }
            _ => None,
        })
    }

    pub(super) fn suggestions(
        self,
        snapshot: &Snapshot,
        table: &Table,
        rule: &Rule,
        column: &Column,
    ) -> Result<Vec<ValueOption>> {
        if !matches!(rule, Rule::Vocabulary) {
            return Ok(Vec::new());
        }
        let known = known_values(&self.review.memo, snapshot, table, column)?;
        Ok(known.iter().take(MAX_OPTIONS).map(ValueOption::plain).collect())
    }

    /// With the new rows that have such a value already.
    fn rows_referred_to(
        self,
        snapshot: &Snapshot,
        target: &ForeignKey,
    ) -> Result<Option<Vec<ValueOption>>> {
        let Ok(table) = snapshot.table(&target.table) else { return Ok(None) };
        let Some(key) = target.column.as_ref().or(table.primary_key.first()) else {
            return Ok(None);
        };
        if snapshot.count(&table, &Filter::all())? > MAX_OPTIONS as u64 {
            return Ok(None);
        }
        let labels = self.label_columns(&table, key)?;
        let read = Vec::from_iter(labels.iter().chain([key]).map(String::as_str));
        let mut records = Record::all(snapshot, &table, &read)?;
        let new = self.review.read_ledger(|ledger| ledger.rows(Scope::NewIn(&table.name)))?;
        let new = new.iter().filter(|row| row.is_being_added());
        records.extend(new.map(|row| Record::with_cells(&table, row.new_values())));

        let option = |record: &Record| {
            let value = Some(record.get(key)).filter(|value| !value.is_blank())?.to_string();
            Some(match record.first_of(&labels).filter(|label| *label != value) {
                Some(label) => ValueOption::named(&value, &excerpt(&label)),
                None => ValueOption::plain(&value),
            })
        };
        let mut options = Vec::from_iter(records.iter().filter_map(option));
        options.sort_by(|a, b| names::compare(&a.label, &b.label));
        options.dedup();
        Ok(Some(options))
    }

    /// A table that has no label in the profile goes by its first column of text.
    fn label_columns(self, table: &Arc<Table>, key: &str) -> Result<Vec<String>> {
        let profile = self.review.profile.get()?;
        let named = profile.table(&table.name).into_iter().flat_map(|own| &own.label).cloned();
        let mut texts = table.columns.iter().filter(|column| column.affinity == Affinity::Text);
        let first_text = texts.find(|column| !column.name.eq_ignore_ascii_case(key));
        let labels = named.chain(first_text.map(|column| column.name.clone()));
        Ok(labels.filter(|name| !name.eq_ignore_ascii_case(key)).collect())
    }
}

impl ValueOption {
    fn plain(value: &impl ToString) -> Self {
        Self { value: value.to_string(), label: value.to_string() }
    }

    fn named(value: &str, name: &str) -> Self {
        Self { value: value.into(), label: format!("{name} ({value})") }
    }
}
