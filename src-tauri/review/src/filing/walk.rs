//! The files among what a person has dropped or chosen, and in the folders among it.

use std::path::{Path, PathBuf};

use alpha_base::files::MIB;
use alpha_documents::{DocumentError, Incoming};
use walkdir::{DirEntry, WalkDir};

const MOST_FILES: usize = 1000;
const MOST_LEVELS: usize = 8;

#[derive(Debug, Clone)]
pub(super) struct Found {
    /// Its path from the folder of what was chosen.
    pub name: String,
    /// Or why it is passed over.
    pub path: Result<PathBuf, String>,
}

/// In order of name within each folder. Hidden files there are left out, and links are not followed.
pub(super) fn files_in(chosen: &[PathBuf]) -> Result<Vec<Found>, DocumentError> {
    let found: Vec<_> = chosen.iter().flat_map(|top| walk(top)).take(MOST_FILES + 1).collect();
    if found.len() > MOST_FILES {
        return Err(DocumentError::TooManyFiles(MOST_FILES));
    }
    Ok(found)
}

impl Found {
    /// The error is a sentence for a person, to stand beside the file's name.
    pub(super) fn read(&self, max_bytes: u64) -> Result<Incoming, String> {
        Incoming::read(self.path.as_ref()?, max_bytes).map_err(|error| match error {
            DocumentError::Empty => "It is empty".into(),
            DocumentError::TooLarge(_) => {
                format!("It is larger than the limit of {} MB", max_bytes as f64 / MIB as f64)
            }
            error => error.to_string(),
        })
    }
}

fn walk(top: &Path) -> impl Iterator<Item = Found> {
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(top).max_depth(MOST_LEVELS).sort_by_file_name().into_iter();
    entries.filter_entry(is_shown).filter_map(move |entry| {
        let name = |path: &Path| {
            let below = top.parent().and_then(|parent| path.strip_prefix(parent).ok());
            below.unwrap_or(path).display().to_string()
        };
        Some(match entry {
            Ok(entry) => Found { name: name(entry.path()), path: file_of(&entry)? },
            Err(error) => Found {
                name: name(error.path().unwrap_or(top)),
                path: Err(format!("It could not be opened: {}", error.into_io_error()?)),
            },
        })
    })
}

/// `None` for a folder whose files come next.
fn file_of(entry: &DirEntry) -> Option<Result<PathBuf, String>> {
    let path = entry.path();
    // A link that was itself chosen stands for what it leads to.
    Some(if entry.path_is_symlink() && entry.depth() > 0 {
        Err("It is a link, and links are not followed".into())
    } else if path.is_file() {
        Ok(path.into())
    } else if !path.is_dir() {
        Err("It is not an ordinary file".into())
    } else if entry.depth() == MOST_LEVELS {
        Err(format!("It is a folder more than {MOST_LEVELS} levels deep"))
    } else {
        return None;
    })
}
