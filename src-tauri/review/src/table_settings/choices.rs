//! What a person chooses for one table, and how that is written into the team's file.

use serde::{Deserialize, Serialize};
use toml_edit::{Array, TableLike, Value};

use super::Subject;
use super::profile_toml::{self, ProfileToml, edit_column, set};
use crate::profile_draft::{ColumnDraft, ColumnRule, RowSettings, noun_of};
use crate::{Result, RuleName};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct TableChoices {
    pub table: String,
    pub rows: RowSettings,
    pub columns: Vec<ColumnChoice>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct ColumnChoice {
    pub name: String,
    /// It does not count for a key's column, which only a new row sets.
    pub editable: bool,
    pub rule: ColumnRule,
    pub person_only: bool,
}

impl TableChoices {
    pub(super) fn in_force(subject: &Subject) -> Self {
        let profile = subject.in_force();
        let column = |draft: &ColumnDraft| {
            let known = subject.known_column(&draft.name);
            ColumnChoice {
                name: draft.name.clone(),
                editable: profile.is_some_and(|profile| profile.column(&draft.name).is_some()),
                rule: known.map_or_else(|| draft.rule.clone(), |known| (&known.rule).into()),
                person_only: known.is_some_and(|known| known.person_only),
            }
        };
        let drafted = &subject.draft.rows;
        let mut rows = profile
            .map_or_else(|| drafted.clone(), |profile| RowSettings::of(profile, &subject.table));
        if rows.key.is_empty() {
            rows.key.clone_from(&drafted.key);
        }
        let columns = subject.draft.columns.iter().map(column).collect();
        Self { table: subject.table.name.clone(), rows, columns }
    }

    pub(super) fn allow_anything(&self) -> bool {
        self.rows.new_rows || self.columns.iter().any(|one| one.editable && !self.is_key(one))
    }

    /// Whether the profile will list it. A key is listed so that its rule checks new rows, but plain
    /// text would only refuse the numbers that an unlisted key takes.
    pub(super) fn lists(&self, subject: &Subject, column: &ColumnChoice) -> bool {
        if !self.is_key(column) {
            return column.editable;
        }
        let is_locked = subject.draft.column(&column.name).is_none_or(|one| one.lock.is_some());
        let needs_entry = column.rule.name != RuleName::Text || column.person_only;
        let is_given = !subject.assigns(&self.rows.key) && !is_locked;
        self.rows.new_rows && (column.editable || is_given && needs_entry)
    }

    /// The team's file with these choices. What a person has left as it was shown is not touched,
    /// so the keys that a form does not show stay.
    pub(super) fn written(&self, subject: &Subject) -> Result<ProfileToml> {
        let mut toml = ProfileToml::parse(&subject.file.text)?;
        let built_in = ProfileToml::parse(subject.built_in.built_in_text())?;
        let shown = Self::in_force(subject);
        let table = toml.table_or_copy(&subject.table.name, &built_in);
        profile_toml::drop_missing_columns(table, &subject.table);
        self.write_rows(table, subject, subject.in_force().map(|_| &shown.rows));

        let columns = profile_toml::columns(table);
        for column in &self.columns {
            let name = &subject.table.column(&column.name)?.name;
            if !self.lists(subject, column) {
                profile_toml::remove(columns, name);
                continue;
            }
            let known = subject.known_column(name);
            let has_shared_values =
                subject.draft.column(name).is_some_and(|one| one.has_shared_values());
            edit_column(columns, name, built_in.column(&subject.table.name, name), |entry| {
                let earlier = known.map(|known| ColumnRule::from(&known.rule));
                if earlier.as_ref() != Some(&column.rule) {
                    write_rule(
                        entry,
                        &column.rule,
                        earlier.map(|rule| rule.name),
                        has_shared_values,
                    );
                }
                if known.is_some_and(|known| known.person_only) != column.person_only {
                    set(entry, "by", column.person_only.then(|| "person".into()));
                }
            });
        }
        Ok(toml)
    }

    /// `shown` is None for a table that has no profile yet.
    fn write_rows(
        &self,
        table: &mut dyn TableLike,
        subject: &Subject,
        shown: Option<&RowSettings>,
    ) {
        let names = |names: &[String]| (!names.is_empty()).then(|| Array::from_iter(names).into());
        let values = |rows: &RowSettings| -> [(&str, Option<Value>); 7] {
            let noun = Some(rows.noun.trim()).filter(|noun| !noun.is_empty());
            [
                ("identity", names(&rows.identity)),
                ("label", rows.label.as_ref().map(Into::into)),
                ("title", rows.title.as_ref().map(Into::into)),
                ("group", rows.group.as_ref().map(Into::into)),
                ("noun", noun.map(Into::into)),
                ("group_noun", rows.group.as_deref().and_then(noun_of).map(Into::into)),
                ("new_rows", rows.new_rows.then(|| true.into())),
            ]
        };
        let key = &self.rows.key;
        let is_primary = *key == subject.table.primary_key;
        if shown.is_none_or(|shown| shown.key != *key) || !is_primary && !table.contains_key("key")
        {
            set(table, "key", names(key).filter(|_| !is_primary));
        }
        let earlier = shown.map(values);
        let spelt = |value: &Option<Value>| value.as_ref().map(Value::to_string);
        for (place, (name, value)) in values(&self.rows).into_iter().enumerate() {
            if earlier.as_ref().is_none_or(|earlier| spelt(&earlier[place].1) != spelt(&value)) {
                set(table, name, value);
            }
        }
    }

    fn is_key(&self, column: &ColumnChoice) -> bool {
        self.rows.key.contains(&column.name)
    }
}

/// An end of a range as it was typed. The outer `None` is for what is not a number.
pub(super) fn limit(typed: &str) -> Option<Option<f64>> {
    match typed.trim() {
        "" => Some(None),
        typed => typed.parse().ok().filter(|number: &f64| number.is_finite()).map(Some),
    }
}

/// Those that are not blank, each once.
pub(super) fn listed_values(rule: &ColumnRule) -> Vec<&str> {
    let values = rule.values.iter().map(|value| value.trim()).filter(|value| !value.is_empty());
    Vec::from_iter(indexmap::IndexSet::<_>::from_iter(values))
}

fn write_rule(
    entry: &mut dyn TableLike,
    rule: &ColumnRule,
    earlier: Option<RuleName>,
    has_shared_values: bool,
) {
    use RuleName::*;
    if earlier != Some(rule.name) {
        set(entry, "rule", Some(rule.name.to_string().into()));
        for key_of_the_earlier_rule in ["pattern", "table", "column", "stamps", "means"] {
            set(entry, key_of_the_earlier_rule, None);
        }
        if has_shared_values && matches!(rule.name, Isin | Cusip | Sedol | Figi | Ric) {
            set(entry, "means", Some("nothing".into()));
        }
    }
    let has_range = matches!(rule.name, Integer | Number);
    let end = |typed: &str| {
        let end = limit(typed).flatten().filter(|_| has_range)?;
        Some(typed.trim().parse::<i64>().map_or(end.into(), Value::from))
    };
    let format = rule.format.as_ref().filter(|_| matches!(rule.name, Date | Stamp));
    set(entry, "format", format.map(Into::into));
    set(entry, "min", end(&rule.min));
    set(entry, "max", end(&rule.max));
    set(
        entry,
        "values",
        (rule.name == Choice).then(|| Array::from_iter(listed_values(rule)).into()),
    );
}
