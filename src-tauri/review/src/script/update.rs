//! The guarded `UPDATE` of a row that the origin has.

use alpha_base::sqlite::quote_name;
use alpha_replica::read::Value;

use super::FOUND;
use super::literal::{holds, literal};
use super::step::Step;
use crate::State;
use crate::edit::Edit;
use crate::edit::notes::TRAILING_SPACE;

impl Step<'_> {
    /// Each notes its edit only if the row is there.
    pub(super) fn update_tests(&self) -> Vec<String> {
        let table = quote_name(&self.row.table);
        let marks = self.row.marks(&self.row.shape.no_marks).into_iter().map(|(column, values)| {
            let tests =
                Vec::from_iter(values.into_iter().map(|value| holds(&quote_name(column), value)));
            format!("({})", tests.join(" OR "))
        });
        // A collation may make another text equal to the key.
        let texts = self.row.key.cells().filter(|(_, value)| value.as_text().is_some());
        let exact_key = texts.map(|(column, value)| holds(&quote_name(column), value));
        let is_alone = self
            .row
            .shape
            .key_may_repeat
            .then(|| format!("(SELECT count(*) FROM {table} WHERE {}) = 1", self.at_key("")));
        let same_row = [self.at_key("")].into_iter().chain(exact_key).chain(is_alone).chain(marks);
        let same_row = Vec::from_iter(same_row).join(" AND ");
        let test = |edit: &&Edit| {
            let (is_due, is_done) = (self.is_due(edit), self.is_done(edit));
            format!(
                "INSERT INTO {FOUND} SELECT {}, {is_due}, {is_done} FROM {table} WHERE {same_row};",
                edit.id
            )
        };
        self.edits.iter().map(test).collect()
    }

    pub(super) fn update(&self) -> String {
        let table = quote_name(&self.row.table);
        let (mut assignments, mut guards) = (Vec::new(), vec![self.at_key(""), self.are_all_due()]);
        for edit in &self.edits {
            let column = quote_name(&edit.column);
            if self.only_adds(edit) {
                assignments.push(format!("{column} = {}", with_lines(&column, &edit.after)));
                guards.push(lacks_lines(&column, &edit.after));
            } else {
                assignments.push(format!("{column} = {}", literal(&edit.result())));
            }
        }
        guards.extend(self.displaces_no_row(&table));
        format!("UPDATE {table} SET {} WHERE {};", assignments.join(", "), guards.join(" AND "))
    }

    /// `prefix` goes before each column.
    fn at_key(&self, prefix: &str) -> String {
        let test = |(column, value)| format!("{prefix}{} = {}", quote_name(column), literal(value));
        Vec::from_iter(self.row.key.cells().map(test)).join(" AND ")
    }

    /// The cell holds what the reviewer saw, or will once the step ahead of this one has run.
    fn is_due(&self, edit: &Edit) -> String {
        if self.only_adds(edit) {
            return "1".into();
        }
        let is_ahead = |step: &Step| {
            step.edits.iter().any(|other| other.is_in(&edit.column) && other.id < edit.id)
        };
        let holds_before = holds(&quote_name(&edit.column), &edit.before);
        match Step::all_in(self.row).into_iter().rfind(is_ahead) {
            Some(ahead) => format!("{holds_before} OR {}", ahead.are_all_due()),
            None => holds_before,
        }
    }

    /// The cell holds this edit, or a later one of its chain. Lines that are not added are there.
    fn is_done(&self, edit: &Edit) -> String {
        if self.only_adds(edit) {
            return "1".into();
        }
        let results =
            self.rest_of_chain(edit).map(|edit| holds(&quote_name(&edit.column), &edit.result()));
        Vec::from_iter(results).join(" OR ")
    }

    /// An append ahead of a replacement is guarded exactly, or a second run would repeat it.
    fn only_adds(&self, edit: &Edit) -> bool {
        self.rest_of_chain(edit).all(Edit::is_append)
    }

    fn rest_of_chain(&self, edit: &Edit) -> impl Iterator<Item = &Edit> {
        self.row
            .cell(&edit.column)
            .filter(|later| later.id >= edit.id && later.state == State::Approved)
    }

    /// `OR ABORT` would do this too, but would also override the `OR IGNORE` inside a trigger.
    fn displaces_no_row(&self, table: &str) -> impl Iterator<Item = String> {
        let new_value = |column: &str| {
            let edit = self.edits.iter().find(|edit| edit.is_in(column))?;
            Some(format!("({})", literal(&edit.result())))
        };
        let keys = self.row.shape.replacing_keys.iter();
        keys.filter(|key| self.edits.iter().any(|edit| key.has(&edit.column))).map(move |key| {
            let (is_own, clash) = (self.at_key("other."), key.clash(table, new_value));
            format!(
                "NOT EXISTS (SELECT 1 FROM {table} AS other WHERE ({is_own}) IS NOT 1 AND {clash})"
            )
        })
    }
}

/// The SQL form of [`crate::edit::notes::append`].
fn with_lines(column: &str, lines: &Value) -> String {
    let space = TRAILING_SPACE.map(|byte| byte.to_string()).join(", ");
    format!(
        "coalesce(nullif(rtrim({column}, char({space})), '') || char(10), '') || {}",
        literal(lines)
    )
}

fn lacks_lines(column: &str, lines: &Value) -> String {
    let needle = literal(&Value::Text(format!("\n{}\n", lines.to_string().replace('\r', ""))));
    format!(
        "instr(char(10) || replace(coalesce({column}, ''), char(13), '') || char(10), {needle}) = 0"
    )
}
