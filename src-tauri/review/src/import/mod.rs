//! Edits that were made elsewhere: by a colleague, or by the Python tool. They arrive as proposals.

mod documents;
mod exchange;
mod file;
mod foreign;

use std::path::{Path, PathBuf};

use alpha_base::files;
use serde::Serialize;

pub use self::exchange::Exchange;
pub(crate) use self::exchange::take_in;
pub(crate) use self::file::HandedEdit;
pub use self::foreign::{ForeignChange, ForeignScript};
use crate::Result;

const MAX_BYTES: u64 = 64 * files::MIB;

#[derive(Debug, Default, Serialize, specta::Type)]
pub struct Imported {
    pub imported: u32,
    /// Values that the origin holds, or that were waiting here already.
    pub unchanged: u32,
    /// The documents that came with the edits, and are now in their rows' folders.
    pub documents: u32,
    /// Names each edit that could not be taken, and why.
    pub refused: Vec<String>,
    /// Names each value that goes against a decision or a waiting edit here.
    pub clashes: Vec<String>,
    /// Where the Python tool's own file is kept.
    pub original: Option<PathBuf>,
}

fn read(file: &Path) -> Result<String> {
    Ok(files::read_input(file, MAX_BYTES)?)
}
