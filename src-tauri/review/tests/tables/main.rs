//! Tables of every shape, on real SQLite files: an origin, its replica, and the `sqlite3` shell.

#![allow(clippy::unwrap_used, reason = "a panic in a helper fails its test, as it should")]

mod batches;
mod cell_model;
mod documents;
mod exchange;
mod filters;
mod forms;
mod grid;
mod health;
mod keys;
mod new_row_model;
mod new_rows;
mod profiles;
mod round_trips;
mod rules;
mod scene;
mod settings;
mod shapes;
mod sheets;
mod shop;
mod team;
mod team_copies;
mod team_documents;
mod team_entries;
mod team_model;
mod team_return;
mod work;
