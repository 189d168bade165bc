//! What stops a person's choices from being saved, and what they may not expect of them.

use alpha_replica::read::{Column, Value};
use serde::Serialize;

use super::choices::{ColumnChoice, limit, listed_values};
use super::{Subject, TableChoices};
use crate::profile::{ColumnProfile, Profile, Rule};
use crate::rules::fits;
use crate::table::Editable;
use crate::words::excerpt;
use crate::{Result, ReviewError, RuleName};

#[derive(Debug, PartialEq, Eq, Serialize, specta::Type)]
pub struct Concern {
    pub about: ConcernTopic,
    pub message: String,
    pub stops_saving: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, specta::Type)]
#[serde(tag = "kind", content = "column", rename_all = "snake_case")]
pub enum ConcernTopic {
    Key,
    Columns,
    Column(String),
    NewRows,
}

pub(super) fn obstacles(subject: &Subject, choices: &TableChoices) -> Vec<Concern> {
    let (rows, mut found) = (&choices.rows, Vec::new());
    if rows.key.is_empty() {
        found
            .push((ConcernTopic::Key, "Choose the columns that tell one row from another.".into()));
    }
    let single = [&rows.label, &rows.title, &rows.group].into_iter().flatten();
    let listed = choices.columns.iter().map(|column| &column.name);
    for name in rows.key.iter().chain(&rows.identity).chain(single).chain(listed) {
        if subject.table.find_column(name).is_none() {
            found.push((
                ConcernTopic::Columns,
                format!("The table has no column {}.", excerpt(name)),
            ));
        }
    }
    if !choices.allow_anything() {
        found.push((ConcernTopic::Columns, "Tick at least one column, or allow new rows.".into()));
    }
    for column in choices.columns.iter().filter(|column| choices.lists(subject, column)) {
        let fault = column_fault(subject, choices, column);
        found.extend(fault.map(|fault| (ConcernTopic::Column(column.name.clone()), fault)));
    }
    let concern = |(about, message)| Concern { about, message, stops_saving: true };
    found.into_iter().map(concern).collect()
}

/// `own` is the team's file as it would be saved.
pub(super) fn warnings(subject: &Subject, own: &Profile) -> Result<Vec<Concern>> {
    let editable = Editable::of(own, &subject.file.path, &subject.snapshot, &subject.table.name)?;
    let misfits = editable.profile.columns.iter().filter_map(|column| {
        let draft = subject.draft.column(&column.name)?;
        Some((ConcernTopic::Column(draft.name.clone()), misfits(column, &draft.values.distinct)?))
    });
    let new_rows =
        new_row_faults(subject, &editable).into_iter().map(|one| (ConcernTopic::NewRows, one));
    let concern = |(about, message)| Concern { about, message, stops_saving: false };
    Ok(misfits.chain(new_rows).map(concern).collect())
}

/// A key that a person has just chosen is tried on every row, since no index vouches for it.
pub(super) fn require_sound_key(subject: &Subject, choices: &TableChoices) -> Result<()> {
    let key = &choices.rows.key;
    let columns: Result<Vec<_>, _> = key.iter().map(|name| subject.table.column(name)).collect();
    if *key == TableChoices::in_force(subject).rows.key
        || subject.snapshot.tells_rows_apart(&subject.table, &columns?)?
    {
        return Ok(());
    }
    Err(ReviewError::BadChoices(format!(
        "{} cannot be the key, because some rows have the same values there, or none.",
        key.join(" with ")
    )))
}

fn column_fault(
    subject: &Subject,
    choices: &TableChoices,
    column: &ColumnChoice,
) -> Option<String> {
    let ColumnChoice { name, rule, .. } = column;
    let (draft, known) = (subject.draft.column(name)?, subject.known_column(name));
    let is_listed = |stamped: &&String| {
        let mut columns = choices.columns.iter();
        let stamped = columns.find(|other| other.name.eq_ignore_ascii_case(stamped));
        stamped.is_none_or(|stamped| choices.lists(subject, stamped))
    };
    let stamps = known.and_then(|known| known.stamps.as_ref());
    Some(match rule.name {
        _ if draft.lock.is_some() && known.is_none() => format!("{name} cannot be edited."),
        RuleName::Date | RuleName::Stamp if rule.format.is_none() => match draft.formats.len() {
            0 | 1 => format!("Choose how {name} is written."),
            _ => format!(
                "The values of {name} do not tell whether the day or the month comes first. \
                 Choose how it is written."
            ),
        },
        RuleName::Stamp => {
            let stamped = stamps.filter(|stamped| !is_listed(stamped))?;
            format!("{name} records when {stamped} changes, so it can be ticked only with that.")
        }
        RuleName::Integer | RuleName::Number => match (limit(&rule.min), limit(&rule.max)) {
            (None, _) | (_, None) => format!("Write the limits of {name} as numbers, such as 2.5."),
            (Some(Some(min)), Some(Some(max))) if min > max => {
                format!("The lowest value of {name} is above its highest.")
            }
            _ => return None,
        },
        RuleName::Choice if listed_values(rule).is_empty() => {
            format!("List the values that {name} may have.")
        }
        _ => return None,
    })
}

fn misfits(column: &ColumnProfile, values: &[Value]) -> Option<String> {
    // These two are checked against other rows.
    if matches!(column.rule, Rule::Reference { .. } | Rule::Response) {
        return None;
    }
    let misfit = values.iter().find(|value| !fits(&column.rule, value))?;
    Some(format!(
        "Some values there now would be refused, such as “{}”. They stay as they are.",
        excerpt(&misfit.to_string())
    ))
}

fn new_row_faults(subject: &Subject, editable: &Editable) -> Vec<String> {
    if !editable.profile.new_rows {
        return Vec::new();
    }
    let settable = editable.settable_columns();
    let (mut unticked, mut locked, mut for_people) = (Vec::new(), Vec::new(), Vec::new());
    for Column { name, .. } in editable.table.columns.iter().filter(|one| editable.is_required(one))
    {
        let is_locked = subject.draft.column(name).is_some_and(|draft| draft.lock.is_some());
        match settable.iter().find(|column| column.name.eq_ignore_ascii_case(name)) {
            None if is_locked => locked.push(&**name),
            None => unticked.push(&**name),
            Some(column) if column.person_only => for_people.push(&**name),
            Some(_) => {}
        }
    }
    let mut faults = Vec::new();
    let mut add = |names: Vec<&str>, words: fn(String) -> String| {
        faults.extend((!names.is_empty()).then(|| words(names.join(", "))));
    };
    add(locked, |names| format!("No row can be added: each needs {names}, which cannot be set."));
    add(unticked, |names| {
        format!("No row can be added until you tick {names}, which every new row needs.")
    });
    add(for_people, |names| {
        format!("Assistants cannot add a row: each needs {names}, which only people may set.")
    });
    if editable.assigns_keys() && editable.profile.identities.is_empty() {
        faults.push(format!(
            "Each new row will need a value for {}, unless you choose other columns to \
             recognise a row by.",
            editable.key[0]
        ));
    }
    faults
}
