//! A file that belongs to another program, which may be writing it too.

use std::fs::{self, Permissions};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use alpha_base::files::drafts;
use alpha_base::files::{self, IoContext};

use crate::{ClientError, Result};

const MAX_BYTES: u64 = 64 << 20;
/// Claude Code takes an older lock for a dead process's too.
const STALE_LOCK: Duration = Duration::from_secs(10);
const PAUSE: Duration = Duration::from_millis(50);

pub(crate) struct ForeignFile {
    /// With its links resolved, so that they stay links.
    path: PathBuf,
    /// None if there is no file.
    pub text: Option<String>,
    permissions: Option<Permissions>,
}

/// The folder `<file>.lock`, held until dropped.
pub(crate) struct FolderLock(PathBuf);

impl ForeignFile {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let unusable =
            |fault: &str| ClientError::Unusable { file: path.into(), fault: fault.into() };
        let found = match path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound && path.is_symlink() => {
                return Err(unusable("it is a link that leads nowhere"));
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Ok(Self { path: path.into(), text: None, permissions: None });
            }
            found => found.doing("read", path)?,
        };
        if !found.is_file() || found.len() > MAX_BYTES {
            return Err(unusable("it is not a file of up to 64 MiB"));
        }
        let text = String::from_utf8(fs::read(path).doing("read", path)?)
            .ok()
            .filter(|text| !text.contains('\0'));
        Ok(Self {
            path: if path.is_symlink() {
                path.canonicalize().doing("find", path)?
            } else {
                path.into()
            },
            text: Some(text.ok_or_else(|| unusable("it is not saved as UTF-8"))?),
            permissions: Some(found.permissions()),
        })
    }

    pub(crate) fn content(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }

    /// With `None` it is deleted. It fails if another program has written it since it was read.
    pub(crate) fn replace(&self, text: Option<&str>) -> Result<()> {
        if text == self.text.as_deref() {
            return Ok(());
        }
        if self.permissions.as_ref().is_some_and(Permissions::readonly) {
            return Err(ClientError::Unusable {
                file: self.path.clone(),
                fault: "it is read-only".into(),
            });
        }
        let Some(text) = text else {
            return self
                .require(self.text.as_deref())
                .and_then(|()| Ok(files::remove(&self.path)?));
        };
        let folder = files::create_parent(&self.path)?;
        let write = || {
            let mut draft = drafts::file_in(folder)?;
            draft.write_all(text.as_bytes())?;
            self.permissions
                .clone()
                .map_or(Ok(()), |same| draft.as_file().set_permissions(same))?;
            draft.as_file().sync_all().map(|()| draft)
        };
        let draft = write().doing("write", &self.path)?;
        self.require(self.text.as_deref())?;
        drafts::put_in_place(draft, &self.path).doing("write", &self.path)?;
        self.require(Some(text))
    }

    fn require(&self, text: Option<&str>) -> Result<()> {
        (Self::read(&self.path)?.text.as_deref() == text)
            .then_some(())
            .ok_or_else(|| ClientError::Busy(self.path.clone()))
    }
}

impl FolderLock {
    pub(crate) fn beside(file: &Path) -> Result<Self> {
        let (folder, started) = (files::with_suffix(file, ".lock"), Instant::now());
        files::create_parent(file)?;
        while started.elapsed() < STALE_LOCK + PAUSE * 20 {
            match fs::create_dir(&folder) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => sleep(PAUSE),
                made => return Ok(made.doing("lock", file).map(|()| Self(folder))?),
            }
            let age = folder
                .metadata()
                .and_then(|lock| lock.modified())
                .ok()
                .and_then(|at| at.elapsed().ok());
            if age > Some(STALE_LOCK) {
                let _ = fs::remove_dir(&folder);
            }
        }
        Err(ClientError::Busy(file.into()))
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        let _ = fs::remove_dir(&self.0);
    }
}
