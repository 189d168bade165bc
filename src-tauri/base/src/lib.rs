//! What every other crate stands on: settings, folders, secrets, the error shape, locks, child
//! processes and ledgers.

pub mod cancel;
pub mod checkup;
pub mod files;
pub mod json;
pub mod keychain;
pub mod ledger;
pub mod lock;
pub mod mutex;
pub mod names;
mod problem;
pub mod process;
pub mod secrets;
pub mod settings;
pub mod spreadsheet;
pub mod sqlite;
pub mod words;

pub use problem::{Problem, ProblemCode};
