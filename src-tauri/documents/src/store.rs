//! The files of one folder. None is ever overwritten, and none is ever there in part.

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

    /// Copies in a file that a person has chosen.
    pub fn add(&self, file: &Path, max_bytes: u64) -> Result<Saved> {
        if file.metadata().doing("read", file)?.len() > max_bytes {
            return Err(DocumentError::TooLarge(max_bytes));
        }
        let content = files::read_within(file, max_bytes)?;
        let wanted = file.file_name().unwrap_or_default().to_string_lossy();
        self.save(&name::for_file(&wanted, &content, ""), &content, "", None)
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
        self.create()?;
        let lock = self.path().join(LOCK);
        let _turn = FileLock::acquire(&lock, Access::Exclusive, Duration::from_secs(30))?
            .ok_or_else(|| DocumentError::Busy(self.path().into()))?;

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
        let at = now.strftime("%F %T").to_string();
        self.log(&Entry {
            at,
            url,
            file: &file,
            sha256: &sha256,
            status,
            final_url: redirected_to,
        })?;
        Ok(Saved { status, file: self.path().join(file), bytes: content.len() as u64, sha256 })
    }

    /// The file with this content, by preference the one of this name.
    fn holding(&self, bytes: u64, sha256: &str, name: &str) -> Result<Option<String>> {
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
    status: SavedAs,
    #[serde(skip_serializing_if = "Option::is_none")]
    final_url: Option<&'a str>,
}

pub(crate) fn digest(path: &Path) -> Result<String, FileError> {
    let mut hasher = Sha256::new();
    File::open(path).and_then(|mut file| io::copy(&mut file, &mut hasher)).doing("read", path)?;
    Ok(hex::encode(hasher.finalize()))
}

fn stored(path: &Path) -> Option<StoredFile> {
    let file = path.file_name()?.to_str().filter(|name| !name.starts_with('.'))?.to_owned();
    let metadata = path.metadata().ok().filter(fs::Metadata::is_file)?;
    let modified_at = metadata.modified().ok()?;
    let modified = Timestamp::try_from(modified_at).ok()?.to_zoned(TimeZone::system()).date();
    Some(StoredFile { file, bytes: metadata.len(), modified, modified_at })
}
