//! Writing a file whole or not at all.

use std::io::Write;
use std::path::Path;

use super::drafts;
use super::error::{FileError, IoContext};

/// Replaces a file in one step, so that a reader or a crash finds the old content or the new.
/// On POSIX only the owner can read the result.
pub fn write_atomically(path: &Path, content: impl AsRef<[u8]>) -> Result<(), FileError> {
    let folder = create_parent(path)?;
    let write = || {
        let mut draft = drafts::file_in(folder)?;
        draft.write_all(content.as_ref())?;
        draft.as_file().sync_all()?;
        drafts::put_in_place(draft, path)
    };
    write().doing("write", path)
}

/// Fails unless a file could be made in `folder`, or in the nearest folder above it that exists.
pub fn require_writable(folder: &Path) -> Result<(), FileError> {
    let nearest = folder.ancestors().find(|above| above.exists()).unwrap_or(folder);
    tempfile::tempfile_in(nearest).map(drop).doing("write in", folder)
}

/// Creates the folder that holds `path`, and returns it.
pub fn create_parent(path: &Path) -> Result<&Path, FileError> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder).doing("create", folder)?;
    Ok(folder)
}

#[cfg(test)]
mod tests {
    use std::fs::File;
    use std::io;

    use super::*;
    use crate::files::read_text;

    #[test]
    fn a_file_is_replaced_while_it_is_being_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("synced");
        write_atomically(&path, "old").unwrap();
        let reader = File::open(&path).unwrap();
        write_atomically(&path, "new").unwrap();
        assert_eq!(io::read_to_string(reader).unwrap(), "old");
        assert_eq!(read_text(&path).unwrap().unwrap(), "new");
    }

    #[test]
    fn a_write_that_fails_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let occupied = folder.path().join("folder");
        write_atomically(&occupied.join("file"), "").unwrap();
        assert!(write_atomically(&occupied, "text").is_err());
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
