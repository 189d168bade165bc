//! One guarded `UPDATE`, and the test of whether it was skipped.

use alpha_base::sqlite::quote_name;
use alpha_replica::read::Value;

use super::SKIPPED;
use super::literal::{holds, literal};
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

    /// The update, and then a statement for each edit that records it if it was skipped.
    pub(crate) fn statements(&self) -> Vec<String> {
        let Row { subject, key, identity, .. } = self.row;
        let table = quote_name(subject.into());
        let marks = identity.marks(*subject).into_iter();
        let same_row = marks
            .fold(format!("{} = {key}", quote_name(KEY)), |test, (column, value)| {
                format!("{test} AND {}", holds(&quote_name(column), value))
            });
        let cells: Vec<_> = self.edits.iter().map(|edit| self.cell_update(edit)).collect();
        let assignments: Vec<_> = cells.iter().map(|cell| &*cell.assignment).collect();
        let guards: Vec<_> = cells.iter().map(|cell| &*cell.guard).collect();
        let update = format!(
            "UPDATE {table} SET {} WHERE {same_row} AND {};",
            assignments.join(", "),
            guards.join(" AND "),
        );
        let records = self.edits.iter().zip(&cells).map(|(Edit { id, column, .. }, cell)| {
            format!(
                "INSERT INTO {SKIPPED} SELECT {id}, '{subject}', {key}, {} WHERE NOT EXISTS \
                 (SELECT 1 FROM {table} WHERE {same_row} AND ({}));",
                literal(&column.as_str().into()),
                cell.is_done,
            )
        });
        [update].into_iter().chain(records).collect()
    }

    fn cell_update(&self, edit: &Edit) -> CellUpdate {
        let column = quote_name(&edit.column);
        let rest_of_chain: Vec<_> = (self.row.cell(&edit.column))
            .filter(|later| later.id >= edit.id && later.state == State::Approved)
            .collect();
        // An append ahead of a replacement is guarded exactly, or a second run would repeat it.
        if rest_of_chain.iter().all(|edit| edit.is_append()) {
            return CellUpdate::append(&column, &edit.after);
        }
        let results: Vec<_> =
            rest_of_chain.iter().map(|edit| holds(&column, &edit.result())).collect();
        CellUpdate {
            assignment: format!("{column} = {}", literal(&edit.result())),
            guard: holds(&column, &edit.before),
            is_done: results.join(" OR "),
        }
    }
}

struct CellUpdate {
    assignment: String,
    guard: String,
    /// True if the cell holds this edit, or a later one of its chain.
    is_done: String,
}

impl CellUpdate {
    /// The SQL form of [`crate::edit::notes::append`].
    fn append(column: &str, lines: &Value) -> Self {
        let space = TRAILING_SPACE.map(|byte| byte.to_string()).join(", ");
        let old_text = format!("nullif(rtrim({column}, char({space})), '')");
        let needle = format!("\n{}\n", lines.to_string().replace('\r', ""));
        let place = format!(
            "instr(char(10) || replace(coalesce({column}, ''), char(13), '') || char(10), {})",
            literal(&Value::Text(needle)),
        );
        Self {
            assignment: format!(
                "{column} = coalesce({old_text} || char(10), '') || {}",
                literal(lines)
            ),
            guard: format!("{place} = 0"),
            is_done: format!("{place} > 0"),
        }
    }
}
