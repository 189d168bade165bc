//! Edits that were made elsewhere: by a colleague, or by the Python tool. They arrive as proposals.

mod exchange;
mod python;
mod python_sql;

use std::path::{Path, PathBuf};

use alpha_base::files;
use serde::Serialize;

use crate::{FundsError, Result};

const MAX_FILE_BYTES: u64 = 64 << 20;

#[derive(Debug, Default, Serialize, specta::Type)]
pub struct Imported {
    pub imported: u32,
    /// Values that the origin holds, or that were waiting here already.
    pub unchanged: u32,
    /// Names each edit that could not be taken, and why.
    pub refused: Vec<String>,
    /// Where the Python tool's own file is kept.
    pub original: Option<PathBuf>,
}

fn read(file: &Path) -> Result<String> {
    let unusable = |fault: &str| FundsError::BadImport { file: file.into(), fault: fault.into() };
    if file.metadata().is_ok_and(|file| file.len() > MAX_FILE_BYTES) {
        return Err(unusable("it is over 64 MiB"));
    }
    files::read_text(file)?.ok_or_else(|| unusable("there is no such file"))
}
