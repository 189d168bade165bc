//! What is remembered between syncs, in small files that every process can read.

use std::fs::Metadata;
use std::path::PathBuf;

use alpha_base::Problem;
use alpha_base::files::{self, FileError};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use crate::Replica;

/// The time of the last good sync, in epoch seconds with a fraction.
pub(super) const SYNCED: &str = ".synced";
pub(super) const RECORD: &str = ".sync.json";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, specta::Type)]
pub struct ReplicaStatus {
    pub path: PathBuf,
    /// Null if there is no replica yet.
    pub bytes: Option<u64>,
    pub synced_at: Option<Timestamp>,
    /// Where the replica was last synced from.
    pub origin: Option<String>,
    /// Cleared by the next good sync. A cancelled sync is no failure.
    pub last_failure: Option<SyncFailure>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct SyncFailure {
    pub at: Timestamp,
    /// The origin that was tried, as the settings gave it.
    pub origin: String,
    pub problem: Problem,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Record {
    origin: Option<String>,
    last_failure: Option<SyncFailure>,
}

impl Replica {
    /// Reads two small files and never opens the database, so it is cheap and cannot fail.
    pub fn status(&self) -> ReplicaStatus {
        let file = self.file();
        let Record { origin, last_failure } = self.record();
        ReplicaStatus {
            path: self.path().to_owned(),
            bytes: file.as_ref().map(Metadata::len),
            synced_at: file.and_then(|file| self.date_of(&file)),
            origin,
            last_failure,
        }
    }

    /// The one part of [`Self::status`] that every lookup needs.
    pub fn synced_at(&self) -> Option<Timestamp> {
        self.date_of(&self.file()?)
    }

    pub(super) fn record_success(&self, origin: String) -> Result<(), FileError> {
        let record = Record { origin: Some(origin), last_failure: None };
        if record != self.record() {
            self.save(&record)?;
        }
        let seconds = Timestamp::now().as_duration().as_secs_f64();
        files::write_atomically(&self.beside(SYNCED), format!("{seconds:.6}"))
    }

    pub(super) fn record_failure(&self, origin: &str, problem: Problem) -> Result<(), FileError> {
        let failure = SyncFailure { at: Timestamp::now(), origin: origin.to_owned(), problem };
        self.save(&Record { last_failure: Some(failure), ..self.record() })
    }

    pub(super) fn forget_failure(&self) -> Result<(), FileError> {
        self.save(&Record { last_failure: None, ..self.record() })
    }

    fn file(&self) -> Option<Metadata> {
        self.path().metadata().ok().filter(|file| file.is_file() && file.len() > 0)
    }

    fn date_of(&self, file: &Metadata) -> Option<Timestamp> {
        let noted = || {
            let seconds = self.text_of(SYNCED)?.trim().parse().ok()?;
            Timestamp::from_duration(SignedDuration::try_from_secs_f64(seconds).ok()?).ok()
        };
        noted().or_else(|| file.modified().ok()?.try_into().ok())
    }

    fn record(&self) -> Record {
        self.text_of(RECORD).and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
    }

    fn save(&self, record: &Record) -> Result<(), FileError> {
        files::write_atomically(&self.beside(RECORD), format!("{:#}\n", serde_json::json!(record)))
    }

    fn text_of(&self, suffix: &str) -> Option<String> {
        let path = self.beside(suffix);
        files::reread_text(&path, &path.metadata().ok()?).ok().flatten()
    }
}
