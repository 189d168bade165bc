//! Every table of the database, and whether it can be edited.

use alpha_base::names;
use alpha_replica::read::{ReadError, Snapshot, TableKind};
use serde::Serialize;

use super::{ProfileFile, ProfileVersion};
use crate::profile_draft::declared_key;
use crate::{Result, Review};

#[derive(Debug, Serialize, specta::Type)]
pub struct TableList {
    /// Empty before the first sync.
    pub tables: Vec<ListedTable>,
    pub mistakes: Vec<String>,
    pub version: ProfileVersion,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct ListedTable {
    pub name: String,
    pub state: TableState,
}

#[derive(Debug, PartialEq, Eq, Serialize, specta::Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum TableState {
    On {
        columns: Vec<String>,
        new_rows: bool,
        built_in: bool,
    },
    Off,
    /// Nothing tells its rows apart, unless a person knows of something.
    NoKey,
    Impossible {
        reason: String,
    },
    /// The team's file has it, and the database does not.
    Missing,
}

impl TableList {
    pub(super) fn of(review: &Review, file: &ProfileFile) -> Result<Self> {
        let tables = match review.replica.read() {
            Err(ReadError::Missing(_)) => Vec::new(),
            snapshot => tables(review, file, &snapshot?)?,
        };
        Ok(Self { tables, mistakes: review.tables().mistakes(), version: file.version() })
    }
}

/// Why no choice could make this table editable.
pub(super) fn reason_against(snapshot: &Snapshot, name: &str) -> Result<Option<&'static str>> {
    let mut kinds = snapshot.table_kinds()?.into_iter();
    Ok(kinds.find(|(known, _)| known == name).and_then(|(_, kind)| reason(name, kind)))
}

fn reason(name: &str, kind: TableKind) -> Option<&'static str> {
    match kind {
        TableKind::View => Some("It is a view, which only shows rows of other tables."),
        TableKind::Virtual => Some("It is a search index or the like, which SQLite keeps itself."),
        TableKind::Ordinary => name
            .contains(char::is_control)
            .then_some("Its name has a line break or another hidden character."),
    }
}

fn tables(review: &Review, file: &ProfileFile, snapshot: &Snapshot) -> Result<Vec<ListedTable>> {
    let profile = file.profile.clone().over(review.profile.built_in());
    let state = |name: &str, kind| -> Result<_> {
        if let Some(reason) = reason(name, kind) {
            return Ok(TableState::Impossible { reason: reason.into() });
        }
        let (table, own) = (snapshot.table(name)?, profile.table(name));
        let is_known = |name: &String| table.find_column(name).is_some();
        let has_key = own.is_some_and(|own| match &*own.key {
            [] => !table.primary_key.is_empty(),
            key => key.iter().all(is_known),
        });
        let Some(own) = own.filter(|_| has_key) else {
            let is_keyless = declared_key(snapshot, &table)?.is_empty();
            return Ok(if is_keyless { TableState::NoKey } else { TableState::Off });
        };
        let key = if own.key.is_empty() { &table.primary_key } else { &own.key };
        let is_editable = |name: &String| {
            own.column(name).is_some_and(|column| !column.new_only)
                && !key.iter().any(|part| part.eq_ignore_ascii_case(name))
        };
        let columns = Vec::from_iter(table.column_names().into_iter().filter(is_editable));
        Ok(match columns.is_empty() && !own.new_rows {
            true => TableState::Off,
            false => {
                TableState::On { columns, new_rows: own.new_rows, built_in: own.line.is_none() }
            }
        })
    };
    let mut tables = Vec::new();
    for (name, kind) in snapshot.table_kinds()? {
        // One table that this SQLite cannot read must not hide the others.
        let state = state(&name, kind)
            .unwrap_or_else(|error| TableState::Impossible { reason: error.to_string() });
        tables.push(ListedTable { name, state });
    }
    for own in file.profile.tables().iter().filter(|own| snapshot.table(&own.name).is_err()) {
        tables.retain(|view| !view.name.eq_ignore_ascii_case(&own.name));
        tables.push(ListedTable { name: own.name.clone(), state: TableState::Missing });
    }
    tables.sort_by(|a, b| names::compare(&a.name, &b.name));
    Ok(tables)
}
