//! `<replica>.pending.sql`, which is replaced only when it holds nothing that the ledger lacks.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use alpha_base::files::{self, IoContext};
use alpha_replica::Replica;

use super::{MARKER, Script, first_line};
use crate::{Result, ReviewError};

#[derive(Debug, Clone)]
pub(crate) struct ScriptFile(PathBuf);

/// The file's length and time just after it was written here.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Written(u64, SystemTime);

#[derive(Debug, PartialEq, Eq)]
enum Content {
    /// Missing, blank, or exactly as written here.
    Ours(String),
    /// Written here and then changed, by hand or by the Python tool appending to it.
    Altered,
    /// The Python tool's, and the only record of its edits.
    Foreign,
}

impl ScriptFile {
    pub(crate) fn of(replica: &Replica) -> Self {
        Self(replica.beside(".pending.sql"))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    pub(crate) fn refuse_if_foreign(&self) -> Result<()> {
        let mut start = [0; MARKER.len()];
        let read = File::open(&self.0).and_then(|mut file| file.read_exact(&mut start));
        if read.is_ok() && start == MARKER.as_bytes() {
            return Ok(());
        }
        match self.content()? {
            Content::Foreign => Err(ReviewError::ForeignScript(self.0.clone())),
            Content::Ours(_) | Content::Altered => Ok(()),
        }
    }

    /// Makes the file hold `text`, or removes it if that is empty. A file that is still as it was
    /// `written` need not be read.
    pub(super) fn update(&self, text: &str, written: Option<Written>) -> Result<Option<Written>> {
        let is_untouched = written.is_some() && written == self.written();
        match (!is_untouched).then(|| self.content()).transpose()? {
            Some(Content::Foreign) => return Err(ReviewError::ForeignScript(self.0.clone())),
            Some(Content::Ours(current)) if current == text => return Ok(self.written()),
            Some(Content::Ours(_)) | None => {}
            Some(Content::Altered) => {
                let kept = self.keep_as("altered")?;
                tracing::warn!("another program changed the script; kept it as {}", kept.display());
            }
        }
        if text.is_empty() {
            files::remove(&self.0)?;
        } else {
            files::write_atomically(&self.0, text)?;
        }
        Ok(self.written().filter(|written| written.0 == text.len() as u64))
    }

    /// Keeps the Python tool's file, if it is here, under a name with this ending.
    pub(crate) fn keep_foreign_as(&self, ending: &str) -> Result<Option<PathBuf>> {
        (self.content()? == Content::Foreign).then(|| self.keep_as(ending)).transpose()
    }

    /// Keeps `script` under a `.discarded` name.
    pub(crate) fn keep_discarded(&self, script: &Script) -> Result<PathBuf> {
        let path = self.unused_name("discarded");
        files::write_atomically(&path, script.text())?;
        Ok(path)
    }

    fn written(&self) -> Option<Written> {
        let file = self.0.metadata().ok()?;
        Some(Written(file.len(), file.modified().ok()?))
    }

    fn content(&self) -> Result<Content> {
        let text = files::read_text(&self.0)?.unwrap_or_default();
        let (first, body) = text.split_once('\n').unwrap_or((&text, ""));
        Ok(if text.trim().is_empty() || first == first_line(&[body]) {
            Content::Ours(text)
        } else if first.starts_with(MARKER) {
            Content::Altered
        } else {
            Content::Foreign
        })
    }

    fn keep_as(&self, ending: &str) -> Result<PathBuf> {
        let path = self.unused_name(ending);
        files::rename(&self.0, &path).doing("move", &self.0)?;
        Ok(path)
    }

    /// Callers hold the ledger's write lock, so no other process takes the name meanwhile.
    fn unused_name(&self, ending: &str) -> PathBuf {
        let mut time = jiff::Zoned::now();
        loop {
            let suffix = format!(".{}.{ending}", time.strftime("%Y%m%d-%H%M%S"));
            let path = files::with_suffix(&self.0, &suffix);
            if !path.exists() {
                return path;
            }
            time += jiff::SignedDuration::from_secs(1);
        }
    }
}
