//! All that a person is shown of one table.

use alpha_replica::read::Value;
use serde::Serialize;

use super::choices::ColumnChoice;
use super::{ProfileVersion, Subject, TableChoices};
use crate::profile::spelt_out;
use crate::profile_draft::{
    ColumnDraft, ColumnLock, DATE_FORMATS, TIME_FORMATS, declared_key, reading,
};
use crate::words::excerpt;
use crate::{Result, RuleName};

const SAMPLES: usize = 3;
const MAX_SUGGESTED_CHOICES: usize = 30;

#[derive(Debug, Serialize, specta::Type)]
pub struct TableForm {
    pub choices: TableChoices,
    /// One for each of the choices' columns, in their order.
    pub columns: Vec<ColumnFacts>,
    /// The database declares no key, so a person chooses it.
    pub key_is_open: bool,
    pub key_is_automatic: bool,
    pub is_on: bool,
    /// The team's choices hide built-in ones.
    pub replaces_built_in: bool,
    /// Columns that the team's file names and the database lacks. Saving takes them out.
    pub lost_columns: Vec<String>,
    pub version: ProfileVersion,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct ColumnFacts {
    pub name: String,
    pub lock: Option<ColumnLock>,
    /// Only a new row sets it.
    pub new_only: bool,
    /// It names a folder, so it is always a person's to set.
    pub always_person_only: bool,
    pub refers_to: Option<String>,
    pub samples: Vec<String>,
    /// The rules that it can be given.
    pub rules: Vec<RuleName>,
    /// What a fixed list starts with.
    pub suggested_values: Vec<String>,
    /// In each, those that suit its values come first.
    pub date_formats: Vec<DateFormat>,
    pub time_formats: Vec<DateFormat>,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct DateFormat {
    pub format: String,
    /// Such as "DD/MM/YYYY, so 03/04/2015 is 3 April 2015".
    pub words: String,
}

impl TableForm {
    pub(super) fn of(subject: &Subject) -> Result<Self> {
        let (choices, table) = (TableChoices::in_force(subject), &subject.table);
        let own = subject.file.profile.table(&table.name);
        let named = own.into_iter().flat_map(|own| {
            own.named_columns().chain(own.columns.iter().map(|column| &column.name))
        });
        let mut lost_columns =
            Vec::from_iter(named.filter(|name| table.find_column(name).is_none()).cloned());
        lost_columns.sort();
        lost_columns.dedup();
        let columns = subject.draft.columns.iter().zip(&choices.columns);
        Ok(Self {
            columns: columns.map(|(draft, choice)| facts(subject, draft, choice)).collect(),
            key_is_open: declared_key(&subject.snapshot, table)?.is_empty(),
            key_is_automatic: subject.assigns(&choices.rows.key),
            is_on: choices.allow_anything(),
            replaces_built_in: own.is_some() && subject.built_in_table().is_some(),
            version: subject.file.version(),
            lost_columns,
            choices,
        })
    }
}

fn facts(subject: &Subject, draft: &ColumnDraft, choice: &ColumnChoice) -> ColumnFacts {
    use RuleName::*;
    let mut rules = vec![Text, Vocabulary, Choice, Notes, Integer, Number, Flag, Date, Stamp, Url];
    rules.extend(draft.refers_to.as_ref().map(|_| Reference));
    rules.extend([Isin, Cusip, Sedol, Lei, Figi, Mic, Ric]);
    if !rules.contains(&choice.rule.name) {
        rules.push(choice.rule.name);
    }
    let known = subject.known_column(&draft.name);
    let folder = subject.in_force().and_then(|table| table.documents.folder.as_ref());
    let values = draft.values.distinct.iter().map(Value::to_string);
    let mut suggested_values = match draft.values.distinct.len() {
        ..=MAX_SUGGESTED_CHOICES => values.clone().filter(|one| !one.contains('\n')).collect(),
        _ => Vec::new(),
    };
    suggested_values.sort_by(|a: &String, b| alpha_base::names::compare(a, b));
    let formats = |usual, rule| {
        formats(usual, choice.rule.format.as_deref().filter(|_| choice.rule.name == rule), draft)
    };
    ColumnFacts {
        name: draft.name.clone(),
        // A column that the profile lists can always be taken off it.
        lock: draft.lock.filter(|_| !choice.editable),
        new_only: known.is_some_and(|known| known.new_only),
        always_person_only: folder.is_some_and(|name| name.eq_ignore_ascii_case(&draft.name)),
        refers_to: match known.map(|known| &known.rule) {
            Some(crate::profile::Rule::Reference { table: Some(table), .. }) => Some(table.clone()),
            _ => draft.refers_to.clone(),
        },
        samples: values.take(SAMPLES).map(|value| excerpt(&value)).collect(),
        date_formats: formats(DATE_FORMATS, Date),
        time_formats: formats(TIME_FORMATS, Stamp),
        suggested_values,
        rules,
    }
}

fn formats(usual: &[&str], chosen: Option<&str>, draft: &ColumnDraft) -> Vec<DateFormat> {
    let values = &draft.values.distinct;
    // A value that the possible formats read differently shows best what the choice means.
    let is_telling = |value: &&Value| match draft.formats[..] {
        [first, second, ..] => reading(first, value) != reading(second, value),
        _ => true,
    };
    let example = values.iter().find(is_telling).or(values.first());
    let mut formats = usual.to_vec();
    formats.extend(chosen.filter(|chosen| !usual.contains(chosen)));
    formats.sort_by_key(|format| !draft.formats.iter().any(|possible| possible == format));
    let described = |format: &str| {
        let shape = spelt_out(format);
        let words = match example.and_then(|value| Some((value, reading(format, value)?))) {
            Some((value, day)) => format!("{shape}, so {value} is {day}"),
            None => shape,
        };
        DateFormat { format: format.into(), words }
    };
    formats.into_iter().map(described).collect()
}
