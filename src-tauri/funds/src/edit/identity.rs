//! Whether the origin's row under a key is still the row that the edits meant.

use alpha_replica::read::Value;

use super::{Occasion, Row};
use crate::schema::{NAME, Record, Shape};

impl Row {
    /// The cells that must keep their values for this to be the same row. Each comes with the
    /// values that it may hold: the one that was last seen, and any that we may have written.
    pub(crate) fn marks(&self, shape: &Shape) -> Vec<(&'static str, Vec<&Value>)> {
        let with_ours = |(column, seen)| {
            let ours = self.cell(column).filter(|edit| column == NAME && edit.once_approved);
            (column, std::iter::once(seen).chain(ours.map(|edit| &edit.after)).collect())
        };
        self.identity.marks(self.subject, shape).into_iter().map(with_ours).collect()
    }

    pub(crate) fn is_held_by(&self, record: &Record) -> bool {
        let holds = |(column, values): &(&str, Vec<&Value>)| {
            values.iter().any(|value| record.get(column).same_as(value))
        };
        self.marks(record.shape()).iter().all(holds)
    }

    /// A person says that `record` is this row under a new name. The edits of `newer`, which were
    /// made to it under that name, join ours.
    pub(crate) fn recognise(&mut self, record: &Record, newer: Option<Self>, origin: Option<&str>) {
        self.identity = record.identity(self.subject);
        self.observe(Some(record), origin, Occasion::Glance);
        self.edits.extend(newer.into_iter().flat_map(|row| row.edits));
        self.edits.sort_by_key(|edit| edit.id);
        self.observe(Some(record), origin, Occasion::Glance);
    }
}
