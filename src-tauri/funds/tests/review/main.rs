//! The review ledger against real SQLite files: an origin, its replica, and the `sqlite3` shell.

#![allow(clippy::unwrap_used, reason = "a panic in a helper fails its test, as it should")]

mod chains;
mod check_digits;
mod columns;
mod decisions;
mod exchange;
mod filing;
mod findings;
mod funds;
mod notes;
mod odd_origins;
mod people;
mod providers;
mod recovery;
mod rules;
#[path = "../../../review/tests/tables/scene.rs"]
mod scene;
mod script;
mod sending;
