//! Read-only lookups. Names come from the database's own schema and values are bound, so nothing
//! that a caller sends becomes SQL.

mod browse;
mod connection;
mod constraints;
mod filter;
mod lease;
mod sample;
mod schema;
mod select;
mod snapshot;
mod table;
mod value;

use std::path::PathBuf;

use alpha_base::files::FileError;
use alpha_base::sqlite::SqliteError;
pub use browse::{Order, Places};
pub use constraints::{ForeignKey, UniqueKey};
pub use filter::Filter;
pub(crate) use lease::Lease;
pub use schema::TableKind;
pub use snapshot::{Snapshot, Version};
pub use table::{Affinity, Column, Table};
pub use value::{Exact, Value};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum ReadError {
    #[error("There is no copy of the database at {} yet", .0.display())]
    #[diagnostic(code(no_replica), help("Sync first"))]
    Missing(PathBuf),

    #[error("A sync is replacing the copy of the database")]
    #[diagnostic(code(busy), help("Try again in a moment"))]
    BeingReplaced,

    #[error("There is no table {name:?}")]
    #[diagnostic(code(unknown_table), severity(Warning), help("Use one of: {}", known.join(", ")))]
    UnknownTable { name: String, known: Vec<String> },

    #[error("{table} has no column {name:?}")]
    #[diagnostic(code(unknown_column), severity(Warning), help("Use one of: {}", known.join(", ")))]
    UnknownColumn { table: String, name: String, known: Vec<String> },

    #[error(transparent)]
    #[diagnostic(transparent)]
    File(#[from] FileError),

    #[error(transparent)]
    #[diagnostic(transparent)]
    Sqlite(#[from] SqliteError),
}

impl From<rusqlite::Error> for ReadError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sqlite(error.into())
    }
}
