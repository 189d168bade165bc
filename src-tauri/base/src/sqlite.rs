//! What every user of SQLite needs: failures that say what to do, quoting, and JSON columns.

use std::fmt::Display;

use rusqlite::config::DbConfig;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSql, ToSqlOutput, ValueRef};
use rusqlite::{ErrorCode, ffi};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::ProblemCode;

/// A query on one of this computer's databases failed.
#[derive(Debug, thiserror::Error)]
#[error("A database on this computer {}: {}", if self.is_damage() { "is damaged" } else { "could not be used" }, .0)]
pub struct SqliteError(#[from] pub rusqlite::Error);

impl SqliteError {
    pub fn is_damage(&self) -> bool {
        matches!(
            self.0.sqlite_error_code(),
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase)
        )
    }

    /// On a full disk, SQLite can fail to make the WAL's index before it writes any page.
    pub fn is_full_disk(&self) -> bool {
        self.0.sqlite_error().is_some_and(|error| {
            error.code == ErrorCode::DiskFull || error.extended_code == ffi::SQLITE_IOERR_SHMSIZE
        })
    }

    fn code_and_hint(&self) -> (ProblemCode, &'static str) {
        match self.0.sqlite_error_code() {
            _ if self.is_full_disk() => {
                (ProblemCode::DiskFull, "Free some disk space, then try again")
            }
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => (
                ProblemCode::Busy,
                "Close any other program that has the data folder open, then try again",
            ),
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
                (ProblemCode::NotPermitted, "Check that your account may change the data folder")
            }
            _ if self.is_damage() => (
                ProblemCode::Damaged,
                "Run the check-up under Settings, or `alpha-mcp doctor`, to see which file it is",
            ),
            _ => {
                (ProblemCode::DatabaseError, "Try again, and report this message if it comes back")
            }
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

/// Reads every page of a database, and fails if one is damaged.
pub fn require_sound(db: &rusqlite::Connection) -> Result<(), SqliteError> {
    match db.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))? {
        verdict if verdict == "ok" => Ok(()),
        fault => {
            Err(rusqlite::Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_CORRUPT), Some(fault))
                .into())
        }
    }
}

/// Otherwise SQLite compiles a statement again for each value that is bound to it.
pub fn keep_plans(db: &rusqlite::Connection) -> rusqlite::Result<()> {
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true).map(drop)
}

/// Quotes a table or column name for use in SQL.
pub fn quote_name(name: &str) -> String {
    let mut quoted = String::with_capacity(name.len() + 2);
    push_quoted(&mut quoted, name);
    quoted
}

/// The same, at the end of `sql`.
pub fn push_quoted(sql: &mut String, name: &str) {
    let inner = if name.contains('"') { &name.replace('"', "\"\"") } else { name };
    sql.extend(["\"", inner, "\""]);
}

/// An operator and its pattern, which together find `word` inside a text in any letter case.
pub fn word_pattern(word: &str) -> (&'static str, String) {
    // LIKE is the faster, but knows the cases of ASCII letters only.
    if word.is_ascii() && !word.contains(['%', '_']) {
        return ("LIKE", format!("%{word}%"));
    }
    let class = |letter: char| {
        let cases = [letter.to_lowercase().to_string(), letter.to_uppercase().to_string()];
        let cases = cases.into_iter().filter(|case| case.chars().count() == 1);
        match letter {
            '*' | '?' | '[' => format!("[{letter}]"),
            _ if letter.is_alphabetic() => format!("[{letter}{}]", String::from_iter(cases)),
            _ => letter.into(),
        }
    };
    ("GLOB", format!("*{}*", String::from_iter(word.chars().map(class))))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_found_in_any_case_and_is_never_a_pattern() {
        let db = rusqlite::Connection::open_in_memory().unwrap();
        for (text, word, is_found) in [
            ("FTSE All-World", "all-w", true),
            ("ÉCHIQUIER", "échiq", true),
            ("Straße", "STRAßE", true),
            ("Echiquier", "échiq", false),
            ("100 percent", "100%", false),
            ("100% [A*]", "0%", true),
            ("é[a*]?", "É[A*]?", true),
            ("éab", "é?b", false),
            ("a-b", "a_b", false),
        ] {
            let (operator, pattern) = word_pattern(word);
            let sql = format!("SELECT ? {operator} ?");
            assert_eq!(
                db.query_one(&sql, [text, &pattern], |row| row.get(0)),
                Ok(is_found),
                "{word}"
            );
        }
    }
}
