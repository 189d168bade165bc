//! The form with which a person adds a row, and what comes of sending it.

use serde::Serialize;
use serde_json::Map;

use super::{Forms, ValueField, settable};
use crate::profile::TableProfile;
use crate::{BadField, NewRow, Person, Result, ReviewError, RowRef};

#[derive(Debug, Serialize, specta::Type)]
pub struct NewRowForm {
    pub noun: String,
    /// The column that holds a row's group.
    pub group: Option<String>,
    /// Those that are required come first, then those that name the row.
    pub fields: Vec<NewRowField>,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct NewRowField {
    #[serde(flatten)]
    pub field: ValueField,
    pub required: bool,
    /// The form can fold it away.
    pub is_minor: bool,
}

#[derive(Debug, PartialEq, Serialize, specta::Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Submitted {
    Proposed {
        row: RowRef,
    },
    /// Nothing was stored.
    Refused {
        fields: Vec<BadField>,
    },
}

/// A form of no more fields than this shows them all.
const SHORT_FORM: usize = 12;

impl Forms<'_> {
    pub fn new_row(self, table: &str) -> Result<NewRowForm> {
        let snapshot = self.review.replica.read()?;
        let editable = self.review.editable(&snapshot, table)?;
        let TableProfile { noun, group, identities, label, title, essentials, new_rows, .. } =
            &*editable.profile;
        if !new_rows {
            return Err(ReviewError::NoNewRows(editable.name().into()));
        }
        // A row whose key is left to the origin must be known by something else.
        let known_by = match &identities[..] {
            _ if !editable.assigns_keys() => None,
            [] => editable.key.first(),
            [only] => only.first(),
            _ => None,
        };
        let naming = identities.iter().flatten().chain(label).chain(title).chain(group);
        let is_among = |name: &str, known: &String| known.eq_ignore_ascii_case(name);

        let mut ranked = Vec::new();
        for (profile, column) in settable(&editable) {
            let name = &profile.name;
            let required =
                editable.is_required(column) || known_by.is_some_and(|known| is_among(name, known));
            let is_automatic = editable.is_key(name) || profile.stamps.is_some();
            if is_automatic && !required {
                continue;
            }
            let rank = if required {
                Rank::Required
            } else if naming.clone().any(|known| is_among(name, known)) {
                Rank::Naming
            } else if essentials.iter().any(|known| is_among(name, known)) {
                Rank::Essential
            } else {
                Rank::Other
            };
            ranked.push((rank, self.field_of(&snapshot, &editable, &profile, column)?));
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        let is_long = ranked.len() > SHORT_FORM;
        let field = |(rank, field)| NewRowField {
            field,
            required: rank == Rank::Required,
            is_minor: is_long && rank == Rank::Other,
        };
        let fields = Vec::from_iter(ranked.into_iter().map(field));
        let mut columns = fields.iter().map(|one| &one.field.column);
        let group = columns.find(|name| group.as_ref().is_some_and(|group| is_among(name, group)));
        Ok(NewRowForm { noun: noun.clone(), group: group.cloned(), fields })
    }

    /// `cells` are columns with what was typed for them, and the blank ones are left out. A refusal
    /// names the missing values together with the wrong ones.
    pub fn submit_new_row(
        self,
        by: &Person,
        table: &str,
        cells: Vec<(String, String)>,
        source: Option<String>,
    ) -> Result<Submitted> {
        let given = cells.into_iter().filter(|(_, value)| !value.trim().is_empty());
        let fields = Map::from_iter(given.map(|(column, value)| (column, value.into())));
        let form = self.new_row(table)?.fields.into_iter();
        let missing = form.filter(|one| one.required && !fields.contains_key(&one.field.column));
        let mut bad = Vec::from_iter(missing.map(|one| BadField {
            fault: format!("needs a value; expected {}", one.field.rule.expected),
            column: one.field.column,
        }));

        let row = NewRow { table: table.into(), fields, sources: Vec::from_iter(source) };
        match self.review.proposals(by).add_row(&row) {
            Ok(added) => {
                return Ok(Submitted::Proposed { row: RowRef::new(&added.table, added.key) });
            }
            Err(ReviewError::BadFields(mut others)) => {
                others.retain(|other| bad.iter().all(|known| known.column != other.column));
                bad.extend(others);
            }
            Err(ReviewError::NoFields | ReviewError::NoIdentity(_)) if !bad.is_empty() => {}
            Err(error) => return Err(error),
        }
        Ok(Submitted::Refused { fields: bad })
    }
}

/// The order of a form's fields.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Required,
    Naming,
    Essential,
    Other,
}
