//! What has been read, on disk, for every process to use. The folder can be deleted at any time.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use alpha_base::files;
use alpha_base::lock::{Access, FileLock};
use alpha_facts::{Document, Labels};
use sha2::{Digest, Sha256};

use crate::child::{self, Interruption};
use crate::read::Failure;
use crate::{StoredFile, store};

/// Raise this when a change to the reader or to `alpha-facts` would read a file differently.
const READER_VERSION: &str = "2";
/// Another version of the app may still be running, so what it has read is kept for a while.
const KEEP_OUTDATED: Duration = Duration::from_secs(7 * 24 * 3600);
const LONGEST_TURN: Duration = Duration::from_secs(90);

/// The readings of one version of the reader, with one set of labels.
pub(super) struct Cache {
    folder: PathBuf,
    team_labels: String,
    pub labels: Labels,
}

pub(super) type Reading = Result<Document, Failure>;

impl Cache {
    pub(super) fn new(root: &Path, team_labels: String, labels: Labels) -> Self {
        let parts = [READER_VERSION, env!("CARGO_PKG_VERSION"), &team_labels];
        let edition = short_digest(&[&parts[..], &Labels::BUILT_IN].concat().join("\0"));
        Self { folder: root.join(edition), team_labels, labels }
    }

    /// Recalls a file's content, or has it read. Also gives the place where it is kept.
    pub(super) fn read(
        &self,
        path: &Path,
        stored: &StoredFile,
    ) -> Result<(PathBuf, Reading), Interruption> {
        if !self.folder.exists() {
            self.remove_outdated();
        }
        let digest = self.digest(path, stored)?;
        let kept = self.folder.join(&digest).with_extension("facts");
        if let Some(reading) = recall(&kept) {
            return Ok((kept, reading));
        }
        // Another process may be reading this very content.
        let lock = self.folder.join(&digest[..1]).with_extension("lock");
        let _turn = FileLock::acquire(&lock, Access::Exclusive, LONGEST_TURN)
            .map_err(Interruption::from_system)?;
        if let Some(reading) = recall(&kept) {
            return Ok((kept, reading));
        }
        let encoded = child::read(path, self.copy_of_labels()?.as_deref())?;
        let reading = postcard::from_bytes(&encoded).map_err(|_| Interruption::Ended)?;
        // If the file was still being copied in, this is not what the digest stands for.
        if store::digest(path).map_err(Interruption::from_system)? != digest {
            return Err(Interruption::System("it changed while it was being read".into()));
        }
        files::write_atomically(&kept, encoded).map_err(Interruption::from_system)?;
        Ok((kept, reading))
    }

    /// It is noted by the file's size and time, so that a launch does not read every document.
    fn digest(&self, path: &Path, stored: &StoredFile) -> Result<String, Interruption> {
        let stamp = short_digest(&format!("{path:?} {} {:?}", stored.bytes, stored.modified_at));
        let note = self.folder.join(stamp).with_extension("digest");
        let is_digest = |noted: &String| hex::decode(noted).is_ok_and(|bytes| bytes.len() == 32);
        if let Some(noted) = fs::read_to_string(&note).ok().filter(is_digest) {
            return Ok(noted);
        }
        let digest = store::digest(path).map_err(Interruption::from_system)?;
        // Without the note, the digest is only worked out again.
        let _ = fs::create_dir_all(&self.folder).and_then(|()| fs::write(note, &digest));
        Ok(digest)
    }

    /// The child is given a copy, since a person may be editing the original.
    fn copy_of_labels(&self) -> Result<Option<PathBuf>, Interruption> {
        let copy = Some(self.folder.join("labels.toml")).filter(|_| !self.team_labels.is_empty());
        if let Some(copy) = copy.as_ref().filter(|copy| !copy.exists()) {
            files::write_atomically(copy, &self.team_labels).map_err(Interruption::from_system)?;
        }
        Ok(copy)
    }

    fn remove_outdated(&self) {
        let is_old = |path: &PathBuf| {
            let modified = path.metadata().and_then(|metadata| metadata.modified());
            modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > KEEP_OUTDATED))
        };
        let entries =
            self.folder.parent().and_then(|root| fs::read_dir(root).ok()).into_iter().flatten();
        for path in entries.flatten().map(|entry| entry.path()).filter(is_old) {
            let _ = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
        }
    }
}

pub(super) fn recall(kept: &Path) -> Option<Reading> {
    postcard::from_bytes(&fs::read(kept).ok()?).ok()
}

fn short_digest(text: &str) -> String {
    hex::encode(&Sha256::digest(text)[..12])
}
