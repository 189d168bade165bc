//! A row's documents: fetching them, keeping them in its folder, and reading and drawing them.
//!
//! Nothing here knows of edits. All that comes from the web, names included, is untrusted.

mod child;
mod download;
mod error;
mod folder;
mod library;
mod name;
mod read;
mod store;

pub use child::{read_documents_in, serve_extraction_if_asked};
pub use download::{Download, download};
pub use error::DocumentError;
pub use folder::{Folder, Owner};
pub use library::{Entry, LabelsInForce, Library, LibraryVersion, Reading, Summary};
pub use read::{Picture, View};
pub use store::{Incoming, Saved, SavedAs, StoredFile};

type Result<T, E = DocumentError> = std::result::Result<T, E>;
