//! One guarded statement: the tests that come before any write, and the record of a skip.

use alpha_replica::read::Value;

use super::literal::literal;
use super::{FOUND, SKIPPED};
use crate::edit::{Edit, Row};
use crate::{EditId, RowKey, State};

/// An approved edit, two that are guarded as one, or the cells of a new row.
#[derive(Debug)]
pub(crate) struct Step<'a> {
    pub row: &'a Row,
    /// In order; never empty.
    pub edits: Vec<&'a Edit>,
}

/// A step's two parts of the script, as whole lines.
pub(super) struct StepText {
    pub tests: String,
    pub statements: String,
}

impl<'a> Step<'a> {
    pub(super) fn all_in(row: &'a Row) -> Vec<Self> {
        let is_approved = |edit: &&Edit| edit.state == State::Approved;
        let approved = row.edits.iter().filter(|edit| row.can_leave(edit));
        if row.is_new() {
            let step = Self { row, edits: approved.collect() };
            return Vec::from_iter(Some(step).filter(|step| !step.edits.is_empty()));
        }
        let step = |edit: &'a Edit| match edit.partner.map(|id| &row[id]).filter(is_approved) {
            Some(partner) if partner.id > edit.id => None,
            partner => Some(Self { row, edits: partner.into_iter().chain([edit]).collect() }),
        };
        approved.filter_map(step).collect()
    }

    /// Steps run in this order. A new row keeps its first place, since later rows may refer to it.
    pub(super) fn place(&self) -> EditId {
        let last = self.edits[self.edits.len() - 1];
        last.new_row.unwrap_or(last.id)
    }

    /// Names the edits for a person. Unlike a comment in the script, it holds user data.
    pub(crate) fn describe(&self) -> String {
        let label = &self.row.names.label;
        if self.row.is_new() {
            return format!("edit {} (the new row {label})", self.edits[0].id);
        }
        let edits =
            self.edits.iter().map(|edit| format!("edit {} ({} of {label})", edit.id, edit.column));
        edits.collect::<Vec<_>>().join(" and ")
    }

    /// Statements that note for each edit whether it is due or done.
    pub(super) fn tests(&self) -> Vec<String> {
        if self.row.is_new() { self.insert_tests() } else { self.update_tests() }
    }

    /// The write, and then a statement that records its edits if it wrote nothing.
    pub(crate) fn statements(&self) -> Vec<String> {
        let table = literal(&self.row.table.as_str().into());
        let key = match self.row.public_key() {
            RowKey::One(value) => literal(&value),
            composite => literal(&Value::Text(composite.to_string())),
        };
        let record = |Edit { id, column, .. }: &Edit| {
            format!(
                "SELECT {id}, {table}, {key}, {} WHERE changes() = 0 AND NOT EXISTS \
                 (SELECT 1 FROM {FOUND} WHERE edit = {id} AND is_done)",
                literal(&column.as_str().into()),
            )
        };
        let records = Vec::from_iter(self.edits.iter().copied().map(record));
        vec![
            if self.row.is_new() { self.insert() } else { self.update() },
            format!("INSERT INTO {SKIPPED} {};", records.join(" UNION ALL ")),
        ]
    }

    pub(super) fn text(&self) -> StepText {
        let lines = |lines: Vec<String>| lines.into_iter().map(|line| line + "\n").collect();
        StepText {
            tests: lines(self.tests()),
            statements: lines([vec![self.comment()], self.statements()].concat()),
        }
    }

    pub(super) fn are_all_due(&self) -> String {
        let ids = self.ids();
        format!(
            "(SELECT sum(is_due) FROM {FOUND} WHERE edit IN ({})) IS {}",
            ids.join(", "),
            ids.len()
        )
    }

    /// It names the row only where that takes no text of a user's.
    fn comment(&self) -> String {
        let is_plain =
            |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let (Row { table, key, .. }, ids) = (self.row, self.ids().join(" and "));
        match (&key.columns[..], &key.values[..]) {
            _ if !is_plain(table) => format!("-- edit {ids}"),
            _ if self.row.is_new() => format!("-- {table}, a new row, edit {ids}"),
            ([column], [Value::Integer(key)]) if is_plain(column) => {
                format!("-- {table} {column}={key}, edit {ids}")
            }
            _ => format!("-- {table}, edit {ids}"),
        }
    }

    fn ids(&self) -> Vec<String> {
        self.edits.iter().map(|edit| edit.id.to_string()).collect()
    }
}
