//! A local copy of a SQLite database: syncing it from its origin, and reading from it.
//!
//! The replica is a pure copy. Only a sync writes it, and it knows nothing of funds or edits.

pub mod read;
mod replica;

pub use replica::Replica;
