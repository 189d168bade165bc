//! One guarded `UPDATE`: the tests that come before any write, and the record of a skip.

use alpha_base::sqlite::quote_name;
use alpha_replica::read::Value;

use super::literal::{holds, literal};
use super::{FOUND, SKIPPED};
use crate::State;
use crate::edit::notes::TRAILING_SPACE;
use crate::edit::{Edit, Row};
use crate::schema::KEY;

/// An approved edit, or two that are guarded as one.
#[derive(Debug)]
pub(crate) struct Step<'a> {
    pub row: &'a Row,
    /// In order; never empty.
    pub edits: Vec<&'a Edit>,
}

impl<'a> Step<'a> {
    pub(super) fn all_in(row: &'a Row) -> impl Iterator<Item = Self> {
        let is_approved = |edit: &&Edit| edit.state == State::Approved;
        row.edits.iter().filter(is_approved).filter_map(move |edit| {
            match edit.partner.map(|id| &row[id]).filter(is_approved) {
                Some(partner) if partner.id > edit.id => None,
                partner => Some(Self { row, edits: partner.into_iter().chain([edit]).collect() }),
            }
        })
    }

    /// Names the edits for a person. Unlike a comment in the script, it holds user data.
    pub(crate) fn describe(&self) -> String {
        let label = self.row.identity.label();
        let edits =
            self.edits.iter().map(|edit| format!("edit {} ({} of {label})", edit.id, edit.column));
        edits.collect::<Vec<_>>().join(" and ")
    }

    pub(super) fn comment(&self) -> String {
        let ids: Vec<_> = self.edits.iter().map(|edit| edit.id.to_string()).collect();
        format!("-- {} {KEY}={}, edit {}", self.row.subject, self.row.key, ids.join(" and "))
    }

    /// For each edit, a statement that notes whether it is due or done, if its row is there.
    pub(super) fn tests(&self) -> Vec<String> {
        let table = quote_name(self.row.subject.into());
        let marks = self.row.marks(&self.row.shape).into_iter().map(|(column, values)| {
            let tests =
                Vec::from_iter(values.into_iter().map(|value| holds(&quote_name(column), value)));
            format!("({})", tests.join(" OR "))
        });
        let same_row = Vec::from_iter(std::iter::once(self.at_key()).chain(marks)).join(" AND ");
        let test = |edit: &&Edit| {
            let (is_due, is_done) = (self.is_due(edit), self.is_done(edit));
            format!(
                "INSERT INTO {FOUND} SELECT {}, {is_due}, {is_done} FROM {table} WHERE {same_row};",
                edit.id
            )
        };
        self.edits.iter().map(test).collect()
    }

    /// The update, and then a statement that records its edits if it wrote nothing.
    pub(crate) fn statements(&self) -> Vec<String> {
        let Row { subject, key, .. } = self.row;
        let table = quote_name(subject.into());
        let (mut assignments, mut guards) = (Vec::new(), vec![self.at_key(), self.are_all_due()]);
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
        let record = |Edit { id, column, .. }: &Edit| {
            format!(
                "SELECT {id}, '{subject}', {key}, {} WHERE changes() = 0 AND NOT EXISTS \
                 (SELECT 1 FROM {FOUND} WHERE edit = {id} AND is_done)",
                literal(&column.as_str().into()),
            )
        };
        let records = Vec::from_iter(self.edits.iter().copied().map(record));
        vec![
            format!(
                "UPDATE {table} SET {} WHERE {};",
                assignments.join(", "),
                guards.join(" AND ")
            ),
            format!("INSERT INTO {SKIPPED} {};", records.join(" UNION ALL ")),
        ]
    }

    fn at_key(&self) -> String {
        format!("{} = {}", quote_name(KEY), self.row.key)
    }

    fn are_all_due(&self) -> String {
        let ids = Vec::from_iter(self.edits.iter().map(|edit| edit.id.to_string()));
        format!(
            "(SELECT sum(is_due) FROM {FOUND} WHERE edit IN ({})) IS {}",
            ids.join(", "),
            ids.len()
        )
    }

    /// The cell holds what the reviewer saw, or will once the step ahead of this one has run.
    fn is_due(&self, edit: &Edit) -> String {
        if self.only_adds(edit) {
            return "1".into();
        }
        let is_ahead = |step: &Self| {
            step.edits.iter().any(|other| other.column == edit.column && other.id < edit.id)
        };
        let holds_before = holds(&quote_name(&edit.column), &edit.before);
        match Self::all_in(self.row).filter(is_ahead).last() {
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
            let edit = self.edits.iter().find(|edit| edit.column.eq_ignore_ascii_case(column))?;
            Some(format!("({})", literal(&edit.result())))
        };
        let keys = self.row.shape.replacing_keys.iter();
        keys.filter(|key| self.edits.iter().any(|edit| key.has(&edit.column))).map(move |key| {
            let (id, clash) = (quote_name(KEY), key.clash(table, new_value));
            format!(
                "NOT EXISTS (SELECT 1 FROM {table} AS other WHERE other.{id} != {} AND {clash})",
                self.row.key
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
