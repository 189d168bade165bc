//! A failure that names the file and the next step.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::ProblemCode;

/// A file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("Could not {action} {}: {source}", path.display())]
pub struct FileError {
    action: &'static str,
    path: PathBuf,
    source: io::Error,
}

/// Adds the action and the path to an I/O error: `fs::read(path).doing("read", path)?`.
pub trait IoContext<T> {
    fn doing(self, action: &'static str, path: &Path) -> Result<T, FileError>;
}

impl<T> IoContext<T> for io::Result<T> {
    fn doing(self, action: &'static str, path: &Path) -> Result<T, FileError> {
        self.map_err(|source| FileError { action, path: path.to_owned(), source })
    }
}

impl FileError {
    /// For a message that names the file already.
    pub fn cause(&self) -> String {
        self.source.to_string()
    }

    pub(super) fn is_not_found(&self) -> bool {
        self.source.kind() == ErrorKind::NotFound
    }

    fn code_and_hint(&self) -> (ProblemCode, &'static str) {
        match self.source.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
                (ProblemCode::DiskFull, "Free some space on that disk, then try again")
            }
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => (
                ProblemCode::NotPermitted,
                "Check that your account may change that file and its folder",
            ),
            ErrorKind::FileTooLarge => {
                (ProblemCode::TooLarge, "Check that it is the right file, or split it")
            }
            ErrorKind::InvalidData => {
                (ProblemCode::NotUtf8, "Save it again as UTF-8, which Excel calls CSV UTF-8")
            }
            _ => (ProblemCode::FileError, "Check that the path is right and its disk is connected"),
        }
    }
}

impl miette::Diagnostic for FileError {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.code_and_hint().0))
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.code_and_hint().1))
    }
}
