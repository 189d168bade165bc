//! The review ledger against real SQLite files: an origin, its replica, and the `sqlite3` shell.

mod chains;
mod model;
mod notes;
mod recovery;
mod rules;
mod scene;
mod script;
mod sending;
