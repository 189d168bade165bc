//! What a lookup asks for: as SQL for the replica's rows, and in Rust for those that have edits.

use alpha_replica::read::{Column, Filter, Table, Value};

use super::named_columns;
use super::overlay::Overlay;
use crate::table::{Editable, Key, Record};
use crate::words::search_words;
use crate::{EditUid, Result, ReviewError, RowKey};

#[derive(Debug, Clone, Copy)]
pub enum Matching<'a> {
    /// By the primary key, or else the profile's. A composite key comes as a JSON object.
    Key(&'a str),
    Equals {
        column: &'a str,
        value: &'a str,
    },
    IsNull(&'a str),
    /// Every word, in any letter case, is part of one of the columns; by default of any column.
    Words {
        text: &'a str,
        in_columns: &'a [String],
    },
}

pub(super) enum Test<'a> {
    Cells(Key),
    IsNull(&'a Column),
    NewRow(EditUid),
    Words(Vec<&'a str>, Vec<&'a Column>),
}

impl<'a> Test<'a> {
    pub(super) fn of(
        matching: Matching<'a>,
        table: &'a Table,
        overlay: &Overlay,
        editable: impl FnOnce() -> Option<Editable>,
    ) -> Result<Self> {
        Ok(match matching {
            Matching::Words { text, in_columns } => {
                Self::Words(search_words(text)?, named_columns(table, in_columns)?)
            }
            Matching::Equals { column, value } => Self::Cells(Key {
                columns: vec![table.column(column)?.name.clone()],
                values: vec![value.into()],
            }),
            Matching::IsNull(column) => Self::IsNull(table.column(column)?),
            Matching::Key(text) => match overlay.row_with_uid(text)? {
                Some((uid, None)) => Self::NewRow(uid),
                Some((_, Some(key))) => Self::Cells(key),
                None => {
                    let columns = match table.primary_key[..] {
                        [_] => table.primary_key.clone(),
                        _ => editable().map_or(table.primary_key.clone(), |editable| editable.key),
                    };
                    let key =
                        RowKey::from(text).in_columns(&columns).filter(|_| !columns.is_empty());
                    Self::Cells(key.ok_or_else(|| no_key(table, &columns))?)
                }
            },
        })
    }

    pub(super) fn filter(&self, table: &Table) -> Result<Filter> {
        Ok(match self {
            Self::Cells(key) => key.filter(table)?,
            Self::IsNull(column) => Filter::is_null(column),
            Self::NewRow(_) => Filter::none(),
            Self::Words(words, columns) => Filter::all_of(words.iter().map(|word| {
                Filter::any_of(columns.iter().map(|column| Filter::has_word(column, word)))
            })),
        })
    }

    /// Those that it looks at.
    pub(super) fn columns(&self) -> Vec<&str> {
        match self {
            Self::Cells(key) => key.columns.iter().map(String::as_str).collect(),
            Self::IsNull(column) => vec![&column.name],
            Self::NewRow(_) => Vec::new(),
            Self::Words(_, columns) => columns.iter().map(|column| &*column.name).collect(),
        }
    }

    pub(super) fn matches(&self, record: &Record) -> bool {
        match self {
            Self::Cells(key) => key.cells().all(|(column, wanted)| {
                *record.get(column) != Value::Null && record.get(column).same_as(wanted)
            }),
            Self::IsNull(column) => *record.get(&column.name) == Value::Null,
            Self::NewRow(_) => false,
            Self::Words(words, columns) => {
                let cells = columns.iter().map(|column| record.get(&column.name));
                let texts = cells.filter(|cell| !matches!(cell, Value::Blob(_)));
                let texts = Vec::from_iter(texts.map(|cell| cell.to_string().to_lowercase()));
                words
                    .iter()
                    .all(|word| texts.iter().any(|text| text.contains(&word.to_lowercase())))
            }
        }
    }
}

fn no_key(table: &Table, key: &[String]) -> ReviewError {
    let object = match key {
        [] => String::new(),
        _ => format!("`key` must be a JSON object with {}, or ", key.join(" and ")),
    };
    ReviewError::BadArgument(format!(
        "{} has no primary key of one column, so {object}`key_column` must name one of: {}",
        table.name,
        table.column_names().join(", "),
    ))
}
