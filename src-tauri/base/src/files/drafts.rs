//! Temporary files and folders that a killed process does not leave for good.
//!
//! Its maker holds a draft for as long as it is open. Making one first removes those in the same
//! folder that nobody holds.

use std::fs::{self, DirEntry, File};
use std::io;
use std::path::Path;

use tempfile::{NamedTempFile, TempDir};

use super::moving::rename;
use super::paths::with_suffix;

const PREFIX: &str = ".alpha-draft-";
const SUFFIX: &str = ".tmp";
/// Added to the name of the draft that holds a folder.
const FOLDER: &str = ".d";

/// A folder for work that must close its files, or hand them to SQLite. It goes when dropped.
pub struct DraftFolder {
    // Dropped first, so that it is never without its holder.
    folder: TempDir,
    _holder: NamedTempFile,
}

impl DraftFolder {
    pub fn new_in(parent: &Path) -> io::Result<Self> {
        let holder = file_in(parent)?;
        let name = holder.path().file_name().unwrap_or_default();
        let mut builder = tempfile::Builder::new();
        // It may hold a copy of the team's database, in a folder that every account shares.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix(name).rand_bytes(0).suffix(FOLDER).tempdir_in(parent)?;
        Ok(Self { folder, _holder: holder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// An empty file, which goes when dropped unless it is [put in place](put_in_place).
pub fn file_in(folder: &Path) -> io::Result<NamedTempFile> {
    sweep(folder);
    loop {
        let draft = tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).tempfile_in(folder)?;
        hold(draft.as_file());
        // Another process may have swept it away before it was held.
        if draft.path().try_exists()? {
            return Ok(draft);
        }
    }
}

/// Replaces `path` with the draft. On Windows, `persist` fails while anyone reads that file, and the
/// standard library's `rename` does not.
pub fn put_in_place(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    // This also clears the mark by which Windows knows a temporary file.
    let (_held, draft) = draft.keep()?;
    rename(&draft, path).inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Removes the drafts that nobody holds. One that cannot be removed is left for the next sweep.
pub fn sweep(folder: &Path) {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    for draft in entries.filter(is_draft).map(|entry| entry.path()) {
        let _ = remove_if_abandoned(&draft);
    }
}

fn is_draft(entry: &DirEntry) -> bool {
    let is_ours = |name: &str| name.starts_with(PREFIX) && name.ends_with(SUFFIX);
    entry.file_name().to_str().is_some_and(is_ours)
        && entry.file_type().is_ok_and(|kind| kind.is_file())
}

fn remove_if_abandoned(draft: &Path) -> io::Result<()> {
    let _held = take_over(draft)?;
    match fs::remove_dir_all(with_suffix(draft, FOLDER)) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => fs::remove_file(draft),
    }
}

/// On Windows an open file is held already, and a lock would keep readers from the persisted one.
fn hold(draft: &File) {
    if cfg!(unix) {
        // On a disk that has no locks, nothing can take it over either.
        let _ = draft.lock();
    }
}

/// Fails while the draft is held.
fn take_over(draft: &Path) -> io::Result<File> {
    cfg_select! {
        windows => {
            use std::os::windows::fs::OpenOptionsExt;
            const FILE_SHARE_DELETE: u32 = 4;
            File::options().write(true).share_mode(FILE_SHARE_DELETE).open(draft)
        }
        _ => {
            let file = File::options().write(true).open(draft)?;
            file.try_lock()?;
            Ok(file)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::write_atomically;

    fn names_in(folder: &TempDir) -> Vec<String> {
        let entries = folder.path().read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    #[test]
    fn the_next_write_removes_what_a_dead_process_left_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::create_dir(path(".alpha-draft-b.tmp.d")).unwrap();
        let left = [".alpha-draft-a.tmp", ".alpha-draft-b.tmp", ".alpha-draft-b.tmp.d/copy.db"];
        for name in left.into_iter().chain([".alpha-draft-notes", ".tmp123", "theirs.tmp"]) {
            fs::write(path(name), "half").unwrap();
        }
        write_atomically(&path("new"), "whole").unwrap();
        assert_eq!(names_in(&folder), [".alpha-draft-notes", ".tmp123", "new", "theirs.tmp"]);
    }

    #[test]
    fn drafts_in_use_outlast_a_sweep_and_go_when_dropped() {
        let folder = tempfile::tempdir().unwrap();
        let drafts = (file_in(folder.path()).unwrap(), DraftFolder::new_in(folder.path()).unwrap());
        let work = drafts.1.path().join("work");
        fs::write(&work, "").unwrap();
        sweep(folder.path());
        assert!(drafts.0.path().exists() && work.exists());
        drop(drafts);
        assert_eq!(names_in(&folder), [""; 0]);
    }

    #[test]
    fn a_draft_is_never_lost_to_a_sweep_that_runs_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let write = |name| {
            for _ in 0..2000 {
                put_in_place(file_in(folder.path()).unwrap(), &folder.path().join(name)).unwrap();
            }
        };
        std::thread::scope(|scope| {
            for name in ["a", "b", "c", "d"] {
                scope.spawn(move || write(name));
            }
        });
        assert_eq!(names_in(&folder), ["a", "b", "c", "d"]);
    }
}
