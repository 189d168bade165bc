//! What a person fills in: the field for one column, and the form for a new row.

mod new_row;
mod options;

use alpha_replica::read::{Column, Snapshot};
use serde::Serialize;

pub use self::new_row::{NewRowField, NewRowForm, Submitted};
pub use self::options::ValueOption;
use crate::profile::ColumnProfile;
use crate::table::Editable;
use crate::{Result, Review, ValueRule};

#[derive(Clone, Copy)]
pub struct Forms<'a> {
    pub(crate) review: &'a Review,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct ValueField {
    pub column: String,
    pub rule: ValueRule,
    pub options: Vec<ValueOption>,
    /// The value is chosen among `options`. Otherwise they are suggestions.
    pub is_choice: bool,
}

impl Forms<'_> {
    /// `None` if the profile does not let the column be set.
    pub fn field(self, table: &str, column: &str) -> Result<Option<ValueField>> {
        let snapshot = self.review.replica.read()?;
        let editable = self.review.editable(&snapshot, table)?;
        let found = settable(&editable).find(|(known, _)| known.name.eq_ignore_ascii_case(column));
        found
            .map(|(profile, column)| self.field_of(&snapshot, &editable, &profile, column))
            .transpose()
    }

    fn field_of(
        self,
        snapshot: &Snapshot,
        editable: &Editable,
        profile: &ColumnProfile,
        column: &Column,
    ) -> Result<ValueField> {
        let choices = self.choices(snapshot, &editable.table, &profile.rule, column)?;
        Ok(ValueField {
            column: profile.name.clone(),
            rule: ValueRule::of(profile),
            is_choice: choices.is_some(),
            options: match choices {
                Some(choices) => choices,
                None => self.suggestions(snapshot, &editable.table, &profile.rule, column)?,
            },
        })
    }
}

/// The columns that can be set, in the table's order.
fn settable(editable: &Editable) -> impl Iterator<Item = (ColumnProfile, &Column)> {
    let profiles = editable.settable_columns();
    let columns = editable.table.columns.iter();
    columns
        .filter_map(move |column| Some((crate::tables::listed(&profiles, column)?.clone(), column)))
}
