//! File operations whose errors name the file and the next step.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::cancel::POLL;
use crate::drafts;

pub const MIB: u64 = 1 << 20;
const MAX_TEXT_BYTES: u64 = 512 * MIB;
/// How long another program may keep a file from being moved or removed.
const HELD_PATIENCE: Duration = Duration::from_secs(2);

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

/// The path of a file that belongs to `path`: `Global.db` and `.synced` give `Global.db.synced`.
pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Whether both paths lead to one existing file. It opens neither, since closing a database
/// outside SQLite would drop SQLite's locks on it.
pub fn is_same(a: &Path, b: &Path) -> bool {
    #[cfg(unix)]
    let identity = |path: &Path| {
        use std::os::unix::fs::MetadataExt;
        path.metadata().map(|file| (file.dev(), file.ino()))
    };
    #[cfg(not(unix))]
    let identity = Path::canonicalize;
    identity(a).is_ok_and(|a| identity(b).is_ok_and(|b| a == b))
}

/// Whether the file is on another computer's disk.
pub fn is_on_a_share(path: &Path) -> bool {
    cfg_select! {
        target_os = "linux" => {
            // NFS, SMB, CIFS, SMB2 and 9P, from `statfs(2)`.
            const REMOTE: [u32; 5] = [0x6969, 0x517b, 0xff53_4d42, 0xfe53_4d42, 0x0102_1997];
            rustix::fs::statfs(path).is_ok_and(|disk| REMOTE.contains(&(disk.f_type as u32)))
        }
        target_os = "macos" => {
            const MNT_LOCAL: u32 = 0x1000;
            rustix::fs::statfs(path).is_ok_and(|disk| disk.f_flags & MNT_LOCAL == 0)
        }
        _ => {
            // A mapped drive resolves to its share.
            path.canonicalize().is_ok_and(|path| path.to_string_lossy().starts_with(r"\\?\UNC\"))
        }
    }
}

/// Reads a file of up to `max_bytes`. A pipe or a device has no size, so reading stops there too.
pub fn read_within(path: &Path, max_bytes: u64) -> Result<Vec<u8>, FileError> {
    let read = || {
        let file = File::open(path)?;
        if let Some(length) = Some(file.metadata()?.len()).filter(|&length| length <= max_bytes) {
            let mut bytes = Vec::with_capacity(length as usize + 1);
            if file.take(max_bytes + 1).read_to_end(&mut bytes)? as u64 <= max_bytes {
                return Ok(bytes);
            }
        }
        let limit = if max_bytes < MIB {
            format!("{} KiB", max_bytes >> 10)
        } else {
            format!("{} MiB", max_bytes / MIB)
        };
        Err(io::Error::new(ErrorKind::FileTooLarge, format!("it is over the limit of {limit}")))
    };
    read().doing("read", path)
}

/// Reads a text file, or `None` if there is no such file. A byte order mark picks the encoding.
pub fn read_text(path: &Path) -> Result<Option<String>, FileError> {
    match read_within(path, MAX_TEXT_BYTES) {
        Err(error) if error.source.kind() == ErrorKind::NotFound => Ok(None),
        bytes => Ok(Some(encoding_rs::UTF_8.decode(&bytes?).0.into_owned())),
    }
}

/// Reads a text file that a person has named. A character that cannot be read is refused, not replaced.
pub fn read_input(path: &Path, max_bytes: u64) -> Result<String, FileError> {
    let read = read_within(path, max_bytes).map_err(|error| match error.source.kind() {
        ErrorKind::NotFound => {
            FileError { source: io::Error::other("there is no such file"), ..error }
        }
        _ => error,
    });
    match encoding_rs::UTF_8.decode(&read?) {
        (text, _, false) => Ok(text.into_owned()),
        (text, ..) => {
            let line = 1 + text
                .chars()
                .take_while(|&c| c != char::REPLACEMENT_CHARACTER)
                .filter(|&c| c == '\n')
                .count();
            Err(io::Error::new(
                ErrorKind::InvalidData,
                format!("line {line} is not saved as UTF-8"),
            ))
            .doing("read", path)
        }
    }
}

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

/// Removes a file; one that is already gone is no error.
pub fn remove(path: &Path) -> Result<(), FileError> {
    match patiently(is_held, || std::fs::remove_file(path)) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error).doing("remove", path),
        _ => Ok(()),
    }
}

/// Moves a file, over any that is there, even while others read either.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(is_held, || std::fs::rename(from, to))
}

/// Windows refuses while a virus scanner or an indexer has the file open, which is soon over.
fn is_held(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
}

fn patiently(
    will_pass: impl Fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<()>,
) -> io::Result<()> {
    let started = Instant::now();
    loop {
        match attempt() {
            Err(error) if will_pass(&error) && started.elapsed() < HELD_PATIENCE => {
                std::thread::sleep(POLL);
            }
            outcome => return outcome,
        }
    }
}

/// Creates the folder that holds `path`, and returns it.
pub fn create_parent(path: &Path) -> Result<&Path, FileError> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder).doing("create", folder)?;
    Ok(folder)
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

    fn code_and_hint(&self) -> (&'static str, &'static str) {
        match self.source.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
                ("disk_full", "Free some space on that disk, then try again")
            }
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                ("not_permitted", "Check that your account may change that file and its folder")
            }
            ErrorKind::FileTooLarge => {
                ("too_large", "Check that it is the right file, or split it")
            }
            ErrorKind::InvalidData => {
                ("not_utf8", "Save it again as UTF-8, which Excel calls CSV UTF-8")
            }
            _ => ("file_error", "Check that the path is right and its disk is connected"),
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

#[cfg(test)]
mod tests {
    use super::*;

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

    #[test]
    fn a_held_file_is_waited_for_and_no_other_failure_is() {
        let is_busy = |error: &io::Error| error.kind() == ErrorKind::ResourceBusy;
        let after = |failures: usize, kind: ErrorKind| {
            let mut failures = std::iter::repeat_n(kind, failures);
            patiently(is_busy, || failures.next().map_or(Ok(()), |kind| Err(kind.into())))
        };
        assert!(after(3, ErrorKind::ResourceBusy).is_ok());
        assert!(after(1, ErrorKind::StorageFull).is_err());
        assert!(after(usize::MAX, ErrorKind::ResourceBusy).is_err());
    }
}
