//! The files of one folder. None is ever overwritten or deleted, and none is ever there in part.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use alpha_base::files::{self, FileError, IoContext};
use alpha_base::lock::{Access, FileLock};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, Zoned};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::{DocumentError, Folder, Result, name};

const LOG: &str = ".downloads.jsonl";
const LOCK: &str = ".downloads.lock";
const DRAFT: &str = ".downloads.part";
const REMOVED: &str = ".removed";
const NEWLINE: &str = if cfg!(windows) { "\r\n" } else { "\n" };

#[derive(Debug, Clone, PartialEq, Eq, Serialize, specta::Type)]
pub struct StoredFile {
    pub file: String,
    pub bytes: u64,
    pub modified: Date,
    #[serde(skip)]
    pub(crate) modified_at: SystemTime,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Saved {
    pub status: SavedAs,
    pub file: PathBuf,
    pub bytes: u64,
    pub sha256: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum SavedAs {
    New,
    /// Some file of the folder holds these bytes already, and nothing was written.
    Duplicate,
    /// The name holds other bytes, so today's date was added to it.
    Renamed,
}

/// A file that a person has chosen, read once so that what is checked is what is stored.
pub struct Incoming {
    name: String,
    content: Vec<u8>,
    sha256: String,
}

impl Incoming {
    pub fn read(file: &Path, max_bytes: u64) -> Result<Self> {
        if file.metadata().doing("read", file)?.len() > max_bytes {
            return Err(DocumentError::TooLarge(max_bytes));
        }
        let wanted = file.file_name().unwrap_or_default().to_string_lossy();
        Self::new(&wanted, files::read_within(file, max_bytes)?)
    }

    /// Whatever `wanted` says, the name is that of a plain file.
    pub fn new(wanted: &str, content: Vec<u8>) -> Result<Self> {
        if content.is_empty() {
            return Err(DocumentError::Empty);
        }
        let name = name::for_file(wanted, &content, "");
        Ok(Self { name, sha256: hex::encode(Sha256::digest(&content)), content })
    }

    pub fn sha256(&self) -> &str {
        &self.sha256
    }
}

impl Folder {
    /// In order of name, without dot files and folders.
    pub fn files(&self) -> Result<Vec<StoredFile>> {
        let entries = match self.path().read_dir() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.doing("list", self.path())?,
        };
        let mut files: Vec<_> = entries.filter_map(|entry| stored(&entry.ok()?.path())).collect();
        files.sort_by(|a, b| a.file.cmp(&b.file));
        Ok(files)
    }

    /// The path of a file that [`Self::files`] lists, and of nothing else.
    pub fn file(&self, name: &str) -> Result<PathBuf> {
        let listed = self.files()?.into_iter().find(|stored| stored.file == name);
        Ok(self.path().join(listed.ok_or_else(|| DocumentError::Unknown(name.into()))?.file))
    }

    pub fn add(&self, file: &Incoming) -> Result<Saved> {
        self.save(&file.name, &file.content, "", None)
    }

    /// The name under which this content is stored already, if it is.
    pub fn twin_of(&self, file: &Incoming) -> Result<Option<String>> {
        self.holding(file.content.len() as u64, &file.sha256, &file.name)
    }

    /// The files that were removed, and can be restored.
    pub fn removed(&self) -> Result<Vec<StoredFile>> {
        self.subfolder(REMOVED).files()
    }

    /// Sets a file aside. Returns its name among the removed ones.
    pub fn remove(&self, name: &str) -> Result<String> {
        self.transfer(name, self, &self.subfolder(REMOVED), Status::Removed)
    }

    /// Puts a removed file back. Returns its name, which is a new one if its own has been taken.
    pub fn restore(&self, name: &str) -> Result<String> {
        self.transfer(name, &self.subfolder(REMOVED), self, Status::Restored)
    }

    /// Moves every file to `other`, the removed ones too, and then deletes this folder.
    pub fn merge_into(&self, other: &Self) -> Result<()> {
        let removed = (self.subfolder(REMOVED), other.subfolder(REMOVED));
        for (from, to) in [(self, other), (&removed.0, &removed.1)] {
            for stored in from.files()? {
                other.transfer(&stored.file, from, to, Status::Saved(SavedAs::New))?;
            }
        }
        // The log holds the addresses that the files came from.
        if let Some(lines) = files::read_text(&self.path().join(LOG))? {
            let _turn = other.take_turn()?;
            let log = other.path().join(LOG);
            let opened = File::options().append(true).create(true).open(&log);
            opened.and_then(|mut log| log.write_all(lines.as_bytes())).doing("append to", &log)?;
        }
        [LOG, LOCK].iter().try_for_each(|name| files::remove(&self.path().join(name)))?;
        // A folder that has something else in it stays.
        for folder in [removed.0.path()].into_iter().chain(self.path().ancestors().take(2)) {
            let _ = fs::remove_dir(folder);
        }
        Ok(())
    }

    /// `name` is already safe. `url` is the address that was asked for, if there was one.
    pub(crate) fn save(
        &self,
        name: &str,
        content: &[u8],
        url: &str,
        redirected_to: Option<&str>,
    ) -> Result<Saved> {
        if content.is_empty() {
            return Err(DocumentError::Empty);
        }
        let _turn = self.take_turn()?;
        let (now, sha256) = (Zoned::now(), hex::encode(Sha256::digest(content)));
        let (file, status) = match self.holding(content.len() as u64, &sha256, name)? {
            Some(twin) => (twin, SavedAs::Duplicate),
            None => {
                let free = self.free_name(name, now.date())?;
                self.write_new(&free, content)?;
                let status = if free == name { SavedAs::New } else { SavedAs::Renamed };
                (free, status)
            }
        };
        self.log(&Entry {
            url,
            final_url: redirected_to,
            ..Entry::new(&now, &file, &sha256, Status::Saved(status))
        })?;
        Ok(Saved { status, file: self.path().join(file), bytes: content.len() as u64, sha256 })
    }

    fn transfer(&self, name: &str, from: &Self, to: &Self, status: Status) -> Result<String> {
        let _turn = self.take_turn()?;
        let path = from.file(name)?;
        // Both, so that no link leads a file out of the root or into it.
        from.create().and_then(|()| to.create())?;
        let (now, sha256) = (Zoned::now(), digest(&path)?);
        let free = to.free_name(name, now.date())?;
        files::rename(&path, &to.path().join(&free)).doing("move", &path)?;
        self.log(&Entry { moved_to: Some(&free), ..Entry::new(&now, name, &sha256, status) })?;
        Ok(free)
    }

    /// One process at a time changes a folder, so a name that it finds free stays free.
    fn take_turn(&self) -> Result<FileLock> {
        self.create()?;
        FileLock::acquire(&self.path().join(LOCK), Access::Exclusive, Duration::from_secs(30))?
            .ok_or_else(|| DocumentError::Busy(self.path().into()))
    }

    /// The file with this content, by preference the one of this name.
    pub fn holding(&self, bytes: u64, sha256: &str, name: &str) -> Result<Option<String>> {
        let mut files = self.files()?;
        files.sort_by_key(|stored| stored.file != name);
        for stored in files.into_iter().filter(|stored| stored.bytes == bytes) {
            if digest(&self.path().join(&stored.file))? == sha256 {
                return Ok(Some(stored.file));
            }
        }
        Ok(None)
    }

    /// Names that differ only in case count as one, as they do on Windows and macOS.
    fn free_name(&self, name: &str, today: Date) -> Result<String> {
        let entries = self.path().read_dir().doing("list", self.path())?.flatten();
        let taken: Vec<_> =
            entries.map(|e| e.file_name().to_string_lossy().to_lowercase()).collect();
        let (stem, extension) = name::split(name);
        let numbered = (2..).map(|count| format!("{stem} ({today}) ({count}){extension}"));
        let mut names =
            [name.into(), format!("{stem} ({today}){extension}")].into_iter().chain(numbered);
        Ok(names.find(|name| !taken.contains(&name.to_lowercase())).unwrap_or_default())
    }

    fn write_new(&self, name: &str, content: &[u8]) -> Result<(), FileError> {
        let (draft, path) = (self.path().join(DRAFT), self.path().join(name));
        // A killed process may have left one.
        files::remove(&draft)?;
        let write = || {
            let mut file = File::create_new(&draft)?;
            let draft = tempfile::TempPath::try_from_path(&draft)?;
            file.write_all(content)?;
            file.sync_all()?;
            drop(file);
            draft.persist_noclobber(&path).map_err(|failure| failure.error)
        };
        write().doing("write", &path)
    }

    fn log(&self, entry: &Entry) -> Result<(), FileError> {
        let path = self.path().join(LOG);
        let append = || {
            let line = alpha_base::json::ascii(&alpha_base::json::one_line(entry)?) + NEWLINE;
            File::options().append(true).create(true).open(&path)?.write_all(line.as_bytes())
        };
        append().doing("append to", &path)
    }
}

#[derive(Serialize)]
struct Entry<'a> {
    at: String,
    url: &'a str,
    file: &'a str,
    sha256: &'a str,
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    final_url: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moved_to: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Removed,
    Restored,
    #[serde(untagged)]
    Saved(SavedAs),
}

impl<'a> Entry<'a> {
    fn new(now: &Zoned, file: &'a str, sha256: &'a str, status: Status) -> Self {
        let at = now.strftime("%F %T").to_string();
        Self { at, url: "", file, sha256, status, final_url: None, moved_to: None }
    }
}

pub(crate) fn digest(path: &Path) -> Result<String, FileError> {
    let mut hasher = Sha256::new();
    File::open(path).and_then(|mut file| io::copy(&mut file, &mut hasher)).doing("read", path)?;
    Ok(hex::encode(hasher.finalize()))
}

pub(crate) fn stored(path: &Path) -> Option<StoredFile> {
    let file = path.file_name()?.to_str().filter(|name| !name.starts_with('.'))?.to_owned();
    let metadata = path.metadata().ok().filter(fs::Metadata::is_file)?;
    let modified_at = metadata.modified().ok()?;
    let modified = Timestamp::try_from(modified_at).ok()?.to_zoned(TimeZone::system()).date();
    Some(StoredFile { file, bytes: metadata.len(), modified, modified_at })
}

#[cfg(test)]
mod tests {
    use alpha_base::settings::DocumentSettings;
    use serde_json::Value;
    use tempfile::TempDir;

    use super::*;
    use crate::Owner;

    fn folder_with(name: &str, content: &str) -> (TempDir, Folder) {
        let root = tempfile::tempdir().unwrap();
        let owner = Owner { data_set: "", group: "Acme", name: "ONE" };
        let folder = Folder::of(owner, &DocumentSettings::under(root.path().join("root")));
        folder.save(name, content.as_bytes(), "", None).unwrap();
        (root, folder)
    }

    fn content(folder: &Folder, name: &str) -> String {
        fs::read_to_string(folder.path().join(name)).unwrap()
    }

    #[test]
    fn a_removed_file_is_kept_logged_and_can_be_restored() {
        let (_root, folder) = folder_with("kid.txt", "first");
        assert_eq!(folder.remove("kid.txt").unwrap(), "kid.txt");
        assert_eq!((folder.files().unwrap().len(), folder.removed().unwrap().len()), (0, 1));
        assert_eq!(folder.restore("kid.txt").unwrap(), "kid.txt");
        assert_eq!(content(&folder, "kid.txt"), "first");
        assert_eq!(folder.removed().unwrap(), []);

        let status = |line| serde_json::from_str::<Value>(line).unwrap()["status"].take();
        let log = content(&folder, LOG);
        assert_eq!(Vec::from_iter(log.lines().map(status)), ["new", "removed", "restored"]);
    }

    #[test]
    fn neither_removing_nor_restoring_overwrites_a_namesake() {
        let (_root, folder) = folder_with("kid.txt", "first");
        folder.remove("kid.txt").unwrap();
        folder.save("kid.txt", b"second", "", None).unwrap();
        let second = folder.remove("kid.txt").unwrap();
        folder.save("kid.txt", b"third", "", None).unwrap();
        let first = folder.restore("kid.txt").unwrap();
        let names = [&first, &format!("{REMOVED}/{second}"), "kid.txt"];
        assert_eq!(names.map(|name| content(&folder, name)), ["first", "second", "third"]);
    }

    #[test]
    fn only_a_listed_file_is_moved() {
        let (_root, folder) = folder_with("kid.txt", "first");
        for name in ["other.txt", LOG, "../Materials/kid.txt", "../kid.txt", ""] {
            assert!(matches!(folder.remove(name), Err(DocumentError::Unknown(_))), "{name}");
            assert!(matches!(folder.restore(name), Err(DocumentError::Unknown(_))), "{name}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_file_is_not_set_aside_through_a_link_out_of_the_root() {
        let (outside, folder) = folder_with("kid.txt", "first");
        std::os::unix::fs::symlink(outside.path(), folder.path().join(REMOVED)).unwrap();
        assert!(matches!(folder.remove("kid.txt"), Err(DocumentError::OutsideRoot(_))));
        assert_eq!(content(&folder, "kid.txt"), "first");
    }
}
