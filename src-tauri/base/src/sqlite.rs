//! What every user of SQLite needs: failures that say what to do, quoting, and JSON columns.

use std::fmt::Display;

use rusqlite::ErrorCode;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A query on one of this computer's databases failed.
#[derive(Debug, thiserror::Error)]
#[error("A database on this computer could not be used: {0}")]
pub struct SqliteError(#[from] pub rusqlite::Error);

impl SqliteError {
    fn code_and_hint(&self) -> (&'static str, &'static str) {
        match self.0.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => ("disk_full", "Free some disk space, then try again"),
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
                ("busy", "Close any other program that has the data folder open, then try again")
            }
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
                ("not_permitted", "Check that your account may change the data folder")
            }
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => (
                "damaged",
                "Run a full sync; if that does not help, restore the review ledger from a backup",
            ),
            _ => ("database_error", "Try again, and report this message if it comes back"),
        }
    }
}

impl miette::Diagnostic for SqliteError {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.code_and_hint().0))
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.code_and_hint().1))
    }
}

/// Quotes a table or column name for use in SQL.
pub fn quote_name(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// A value that is kept in a column as JSON.
pub struct AsJson<T>(pub T);

impl<T: Serialize> ToSql for AsJson<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(serde_json::to_string(&self.0).map_err(not_storable)?.into())
    }
}

impl<T: DeserializeOwned> FromSql for AsJson<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Self).map_err(FromSqlError::other)
    }
}

pub fn not_storable(error: serde_json::Error) -> rusqlite::Error {
    rusqlite::Error::ToSqlConversionFailure(error.into())
}
