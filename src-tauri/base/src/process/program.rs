//! Where this program is, for the children that start it again as their helper.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// This program's path as of the first call, which an update that replaces the file does not change.
pub fn own_program() -> io::Result<&'static Path> {
    static PATH: OnceLock<Option<PathBuf>> = OnceLock::new();
    PATH.get_or_init(|| std::env::current_exe().ok()).as_deref().ok_or(ErrorKind::NotFound.into())
}
