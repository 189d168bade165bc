//! The process in which one query runs.

use std::io::{Write, stdin, stdout};
use std::path::Path;

use rusqlite::types::ValueRef;
use rusqlite::{ErrorCode, Row, ffi};
use serde_json::{Value as Json, json};

use super::guard::Guard;
use super::{MEMORY_LIMIT_MB, Query, QueryError, QueryPage, suggestion};
use crate::Replica;
use crate::read::{ReadError, Snapshot, Value};

pub(super) const FLAG: &str = "--run-query";

/// Every program calls this before it uses SQLite, since it is also the child.
pub fn serve_query_if_asked() {
    let args = Vec::from_iter(std::env::args_os());
    let [_, flag, replica] = &args[..] else { return };
    if flag == FLAG {
        let answer = json!(serve(replica.as_ref())).to_string();
        let sent = stdout().write_all(answer.as_bytes()).and_then(|()| stdout().flush());
        std::process::exit(sent.is_err().into());
    }
}

fn serve(replica: &Path) -> Result<QueryPage, QueryError> {
    // SAFETY: nothing in this process has used SQLite yet, and this option takes one int.
    #[expect(unsafe_code, reason = "rusqlite cannot turn on the count that a memory limit needs")]
    let status = unsafe { ffi::sqlite3_config(ffi::SQLITE_CONFIG_MEMSTATUS, 1) };
    if status != ffi::SQLITE_OK {
        return Err(QueryError::Failed("its memory could not be limited".into()));
    }
    let query = serde_json::from_reader(stdin().lock())
        .map_err(|error| QueryError::Failed(error.to_string()))?;
    let mut snapshot = Replica::new(replica).read()?;
    snapshot.db().pragma_update(None, "hard_heap_limit", MEMORY_LIMIT_MB * 1_000_000)?;
    // Otherwise a large sort would write to the disk, where it has no limit.
    snapshot.db().pragma_update(None, "temp_store", "MEMORY")?;
    answer(&mut snapshot, &query)
}

/// The snapshot's connection is good for nothing else afterwards.
pub(super) fn answer(snapshot: &mut Snapshot, query: &Query) -> Result<QueryPage, QueryError> {
    let guard = Guard::new(snapshot, query.permitted.as_deref())?;
    let explained = |error: rusqlite::Error| match guard.refusal() {
        Some(refusal) => refusal,
        None => match QueryError::from(error) {
            QueryError::Wrong { fault, .. } => suggestion::for_fault(fault, guard.readable()),
            other => other,
        },
    };
    let mut statement = guard.prepare(&query.sql).map_err(explained)??;
    let columns = Vec::from_iter(statement.column_names().map(String::from));
    let mut page = QueryPage { columns, tables_read: guard.tables_read(), ..QueryPage::default() };

    let (mut rows, mut place, mut chars) = (statement.raw_query(), 0, 0);
    while let Some(row) = rows.next().map_err(explained)? {
        place += 1;
        if place <= query.offset {
            continue;
        }
        let (mut cells, _) = cells_of(row, query.max_chars)?;
        chars += json!(cells).to_string().chars().count() + 1;
        let fits = chars <= query.max_chars;
        if page.rows.len() == query.limit || !fits && !page.rows.is_empty() {
            page.next_offset = Some(place - 1);
            break;
        }
        if !fits {
            let cut;
            (cells, cut) = cells_of(row, fair_share(&cells, query.max_chars))?;
            page.cut_columns = cut.into_iter().map(|at| page.columns[at].clone()).collect();
        }
        page.rows.push(cells);
    }
    Ok(page)
}

/// Each is cut to `max_chars`. The places of those that were longer come with them.
fn cells_of(row: &Row, max_chars: usize) -> rusqlite::Result<(Vec<Json>, Vec<usize>)> {
    let (mut cells, mut cut) = (Vec::new(), Vec::new());
    for at in 0..row.as_ref().column_count() {
        let (value, is_cut) = match row.get_ref(at)? {
            ValueRef::Text(bytes) if let Ok(text) = str::from_utf8(bytes) => {
                let end = text.char_indices().nth(max_chars).map(|(end, _)| end);
                (text[..end.unwrap_or(text.len())].into(), end.is_some())
            }
            ValueRef::Text(bytes) | ValueRef::Blob(bytes) => {
                (Value::Blob(bytes[..bytes.len().min(max_chars)].into()), bytes.len() > max_chars)
            }
            _ => (row.get(at)?, false),
        };
        cut.extend(is_cut.then_some(at));
        cells.push(json!(value));
    }
    Ok((cells, cut))
}

/// The length to which the longest cells must be cut, which leaves the short ones whole. Half of the
/// room is kept for JSON's escapes.
fn fair_share(cells: &[Json], max_chars: usize) -> usize {
    let mut sizes = Vec::from_iter(cells.iter().map(|cell| cell.to_string().len()));
    sizes.sort_unstable();
    let mut room = max_chars / 2;
    for (done, &size) in sizes.iter().enumerate() {
        let share = room / (sizes.len() - done);
        if size > share {
            return share;
        }
        room -= size;
    }
    max_chars
}

impl From<ReadError> for QueryError {
    fn from(error: ReadError) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<rusqlite::Error> for QueryError {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::Error::{MultipleStatement, SqlInputError};
        let wrong =
            |fault| Self::Wrong { fault, advice: "Correct it; the dialect is SQLite's".into() };
        match (error.sqlite_error_code(), error) {
            (_, MultipleStatement) => Self::Refused("it has more than one statement".into()),
            (_, SqlInputError { msg, .. }) => wrong(msg),
            (Some(ErrorCode::OutOfMemory | ErrorCode::TooBig), _) => Self::OutOfMemory,
            (Some(ErrorCode::Unknown | ErrorCode::TypeMismatch) | None, error) => {
                wrong(error.to_string())
            }
            (_, error) => Self::Failed(error.to_string()),
        }
    }
}
