//! What every other crate stands on: settings, folders, the error shape, locks and ledgers.

pub mod files;
pub mod ledger;
pub mod lock;
mod problem;
pub mod settings;
pub mod sqlite;

pub use problem::Problem;
