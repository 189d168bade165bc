//! Whether the origin's row under a key is still the row that the edits meant.

use alpha_replica::read::Value;

use super::chain::Cause;
use super::{Occasion, Row};
use crate::table::Record;

impl Row {
    /// The cells that must keep their values for this to be the same row. Each comes with the
    /// values that it may hold: the one that was last seen, and any that we may have written.
    pub(crate) fn marks(&self, unusable: &[String]) -> Vec<(&str, Vec<&Value>)> {
        let with_ours = |(column, seen)| {
            let ours = self.cell(column).filter(|edit| edit.once_approved);
            (column, std::iter::once(seen).chain(ours.map(|edit| &edit.after)).collect())
        };
        self.identity.marks(unusable).into_iter().map(with_ours).collect()
    }

    pub(crate) fn is_held_by(&self, record: &Record) -> bool {
        let holds = |(column, values): &(&str, Vec<&Value>)| {
            values.iter().any(|value| record.get(column).same_as(value))
        };
        self.marks(&self.identity.unusable_in(record.table())).iter().all(holds)
    }

    /// A person says that `record` is this row under a new name. The edits of `newer`, which were
    /// made to it under that name, join ours.
    pub(crate) fn recognise(&mut self, record: &Record, newer: Option<Self>, origin: Option<&str>) {
        self.identity = self.identity.in_record(record);
        self.observe(Some(record), origin, Occasion::BetweenSyncs);
        self.take_edits_of(newer);
        self.observe(Some(record), origin, Occasion::BetweenSyncs);
    }

    /// A new row has turned out to be the one that `other` has edits for.
    pub(crate) fn merge(&mut self, other: Option<Self>) {
        self.take_edits_of(other);
        self.relink(Cause::Decision);
    }

    fn take_edits_of(&mut self, other: Option<Self>) {
        self.edits.extend(other.into_iter().flat_map(|row| row.edits));
        self.edits.sort_by_key(|edit| edit.id);
    }
}
