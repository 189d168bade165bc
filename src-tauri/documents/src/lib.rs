//! A fund's documents: fetching them, keeping them in its folder, and finding a value in their text.
//!
//! Nothing here knows of edits. All that comes from the web, names included, is untrusted.

mod download;
mod error;
mod folder;
mod library;
mod name;
mod search;
mod store;
mod text;

pub use download::{Download, download};
pub use error::DocumentError;
pub use folder::{Folder, Owner};
pub use library::{Document, Library};
pub use search::{Hit, Needle, Passage};
pub use store::{Incoming, Saved, SavedAs, StoredFile};
pub use text::{Genre, Reading, Text, serve_extraction_if_asked};

type Result<T, E = DocumentError> = std::result::Result<T, E>;
