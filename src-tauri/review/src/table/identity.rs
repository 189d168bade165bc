//! Which row an edit meant. A key is not enough, because keys get reused.

use alpha_replica::read::{Exact, Table, UniqueKey, Value};
use serde::{Deserialize, Serialize};

use super::Record;
use crate::Attention;

/// The profile's identities as they were when a row's edits were made, and its cells in them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Identity {
    choices: Vec<Vec<(String, Exact)>>,
}

/// What the guards of a row's edits must know of its table.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Shape {
    /// The columns of the identity that are missing, or are worked out from others.
    pub no_marks: Vec<String>,
    pub replacing_keys: Vec<UniqueKey>,
    /// The key is not the primary key, so nothing keeps two rows from having it.
    pub key_may_repeat: bool,
    /// Each stamped column, with its stamp.
    pub stamps: Vec<(String, String)>,
    /// Why a new row cannot be added.
    pub obstacle: Option<Attention>,
    /// The identity of the colleague's row that is in a new row's place.
    pub theirs: Option<Identity>,
}

impl Identity {
    pub(crate) fn of(choices: &[Vec<String>], record: &Record) -> Self {
        let cell = |column: &String| (column.clone(), Exact(record.get(column).clone()));
        Self { choices: choices.iter().map(|choice| choice.iter().map(cell).collect()).collect() }
    }

    /// The same columns, with their values in `record`.
    pub(crate) fn in_record(&self, record: &Record) -> Self {
        let mut identity = self.clone();
        for (column, Exact(value)) in identity.choices.iter_mut().flatten() {
            value.clone_from(record.get(column));
        }
        identity
    }

    pub(crate) fn columns(&self) -> impl Iterator<Item = &String> {
        self.choices.iter().flatten().map(|(column, _)| column)
    }

    /// For [`Shape::no_marks`].
    pub(crate) fn unusable_in(&self, table: &Table) -> Vec<String> {
        let is_unusable =
            |name: &&String| table.find_column(name).is_none_or(|column| column.is_generated);
        self.columns().filter(is_unusable).cloned().collect()
    }

    /// The cells that tell this row from another that takes its key.
    pub(crate) fn marks(&self, unusable: &[String]) -> Vec<(&str, &Value)> {
        let choice = self.applying(unusable).or(self.choices.len().checked_sub(1));
        let cells = choice.into_iter().flat_map(|choice| &self.choices[choice]);
        let usable = cells.filter(|(column, _)| !unusable.contains(column));
        usable.map(|(column, Exact(value))| (&**column, value)).collect()
    }

    /// The place of the first identity whose first column has a value.
    pub(crate) fn applying(&self, unusable: &[String]) -> Option<usize> {
        let is_set = |(column, Exact(value)): &(String, Exact)| {
            !unusable.contains(column) && !value.is_blank()
        };
        self.choices.iter().position(|choice| choice.first().is_some_and(is_set))
    }
}
