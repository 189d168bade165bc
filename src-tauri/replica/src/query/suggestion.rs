//! Naming the table or the column that a query probably meant.

use std::sync::Arc;

use super::QueryError;
use crate::read::Table;

const NAMED: usize = 3;

/// `fault` is SQLite's message.
pub(super) fn for_fault(fault: String, tables: &[Arc<Table>]) -> QueryError {
    let advice = if let Some(name) = fault.strip_prefix("no such table: ") {
        nearest("tables", name, tables.iter().map(|table| (&table.name, table.name.clone())))
    } else if let Some(name) = fault.strip_prefix("no such column: ") {
        let columns = tables.iter().flat_map(|table| {
            table
                .columns
                .iter()
                .map(|column| (&column.name, format!("{}.{}", table.name, column.name)))
        });
        nearest("columns", name, columns)
    } else {
        "Correct it; the dialect is SQLite's".into()
    };
    QueryError::Wrong { fault, advice }
}

/// Each of `known` is a name, and the way to show it.
fn nearest<'a>(
    kind: &str,
    given: &str,
    known: impl Iterator<Item = (&'a String, String)>,
) -> String {
    // SQLite adds a remark to a name in double quotes.
    let name = given.split(" - ").next().and_then(|name| name.rsplit('.').next()).unwrap_or(given);
    let name = name.trim_matches('"').to_lowercase();
    let mut known = Vec::from_iter(known);
    known.sort_by_cached_key(|(known, _)| {
        let known = known.to_lowercase();
        let holds_it = name.len() > 2 && known.contains(&name);
        std::cmp::Reverse((holds_it, (strsim::jaro_winkler(&name, &known) * 1000.0) as u32))
    });
    let shown = Vec::from_iter(known.into_iter().take(NAMED).map(|(_, shown)| shown));
    format!("The nearest {kind} are: {}", shown.join(", "))
}
