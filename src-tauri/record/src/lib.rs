//! The team record: a SQLite file beside the origin, to which entries are only ever added.
//!
//! This crate keeps them in order, and knows nothing of what they say.

mod database;
mod documents;
mod entry;
mod error;
mod reading;
mod record;

pub use documents::{DocumentHash, DocumentStore};
pub use entry::{Entry, EntryId, HomeId, MAX_BODY_BYTES};
pub use error::RecordError;
pub use reading::{Position, Reading};
pub use record::Record;

type Result<T, E = RecordError> = std::result::Result<T, E>;
