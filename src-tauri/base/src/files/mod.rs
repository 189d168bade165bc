//! File operations whose errors name the file and the next step.

pub mod drafts;
mod error;
mod moving;
mod paths;
mod reading;
mod rereading;
mod stamp;
mod writing;

pub use error::{FileError, IoContext};
pub use moving::{remove, rename};
pub use paths::{is_on_a_share, is_same, with_suffix};
pub use reading::{MIB, read_input, read_text, read_within};
pub use rereading::reread_text;
pub use stamp::Stamp;
pub use writing::{create_parent, require_writable, write_atomically};
