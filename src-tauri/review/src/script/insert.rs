//! The guarded `INSERT` of a new row.

use alpha_base::sqlite::quote_name;

use super::FOUND;
use super::literal::{holds, literal};
use super::step::Step;

impl Step<'_> {
    /// It is due while no row has its key or identity, and done once just one has, with our values.
    pub(super) fn insert_tests(&self) -> Vec<String> {
        let values = self.row.new_values();
        let held = values.iter().map(|(column, value)| holds(&quote_name(column), value));
        let (is_ours, rivals) = (Vec::from_iter(held).join(" AND "), self.rivals());
        let ids = Vec::from_iter(self.edits.iter().map(|edit| format!("({})", edit.id))).join(", ");
        vec![format!(
            "INSERT INTO {FOUND} SELECT column1, found = 0, found = 1 AND ours = 1 \
             FROM (VALUES {ids}), (SELECT count(*) AS found, total({is_ours}) AS ours FROM {rivals});"
        )]
    }

    pub(super) fn insert(&self) -> String {
        let (table, values) = (quote_name(&self.row.table), self.row.new_values());
        let (columns, literals): (Vec<_>, Vec<_>) =
            values.iter().map(|(column, value)| (quote_name(column), literal(value))).unzip();
        // An earlier step may have given its identity to another row.
        let mut guards =
            vec![self.are_all_due(), format!("NOT EXISTS (SELECT 1 FROM {})", self.rivals())];
        guards.extend(self.row.shape.replacing_keys.iter().map(|key| {
            let clash = key.clash(&table, |name| {
                let (_, value) =
                    values.iter().find(|(column, _)| column.eq_ignore_ascii_case(name))?;
                Some(format!("({})", literal(value)))
            });
            format!("NOT EXISTS (SELECT 1 FROM {table} AS other WHERE {clash})")
        }));
        let (columns, literals, guards) =
            (columns.join(", "), literals.join(", "), guards.join(" AND "));
        format!("INSERT INTO {table} ({columns}) SELECT {literals} WHERE {guards};")
    }

    /// The rows that have its key or its identity, to follow `FROM`.
    fn rivals(&self) -> String {
        let tests = self.row.new_marks().into_iter().map(|marks| {
            let equal = marks
                .iter()
                .map(|(column, value)| format!("{} = {}", quote_name(column), literal(value)));
            format!("({})", Vec::from_iter(equal).join(" AND "))
        });
        format!("{} WHERE {}", quote_name(&self.row.table), Vec::from_iter(tests).join(" OR "))
    }
}
