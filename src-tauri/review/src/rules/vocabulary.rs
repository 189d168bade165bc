//! A column whose values should be among those that it has already.

use std::sync::{Arc, LazyLock};

use alpha_facts::{Field, Labels};
use alpha_replica::read::{Column, Snapshot, Table, Value};

use crate::Result;
use crate::edit::{Finding, FindingCode};
use crate::memo::Memo;
use crate::words::{excerpt, likeness};

const KNOWN_VALUES_SHOWN: usize = 12;

/// A column's different values that are not blank, sorted as bytes.
pub(crate) fn known_values(
    memo: &Memo,
    snapshot: &Snapshot,
    table: &Table,
    column: &Column,
) -> Result<Arc<Vec<Value>>> {
    memo.get(snapshot, &[&table.name, &column.name], || {
        Ok(snapshot
            .distinct(table, column)?
            .into_iter()
            .filter(|known| !known.is_blank())
            .collect())
    })
}

pub(crate) fn is_country(text: &str) -> bool {
    static LABELS: LazyLock<Labels> = LazyLock::new(Labels::built_in);
    LABELS.country(text).is_some()
}

pub(super) fn new_word(text: &str, known: &[Value], means: Option<Field>) -> Option<Finding> {
    // A country's name is no misspelling, and an empty column has no other to prefer.
    let is_first_country = known.is_empty() && means == Some(Field::Domicile) && is_country(text);
    if is_first_country || known.iter().any(|known| *known.bytes() == *text.as_bytes()) {
        return None;
    }
    let shown = known.iter().take(KNOWN_VALUES_SHOWN).map(|value| excerpt(&value.to_string()));
    let nearest =
        known.iter().map(Value::to_string).rev().max_by_key(|known| likeness(text, known));
    let list = match nearest {
        None => "It has no values yet".into(),
        Some(nearest) => {
            let more = if known.len() > KNOWN_VALUES_SHOWN { ", …" } else { "" };
            let shown = shown.collect::<Vec<_>>().join(", ");
            format!("The nearest is “{}”. Known values: {shown}{more}", excerpt(&nearest))
        }
    };
    let message = format!("“{}” is new to this column. {list}.", excerpt(text));
    Some(Finding::new(FindingCode::NewVocabulary, message))
}
