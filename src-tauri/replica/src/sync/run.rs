//! What one sync tells its caller: progress on the way, and a report at the end.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::Serialize;

use alpha_base::cancel::{Limits, Stopped};

const PROGRESS_EVERY: Duration = Duration::from_millis(100);
const LOG_LINES: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// For another sync, or for a program that has a database locked.
    Waiting,
    Connecting,
    Comparing,
    Receiving,
    Saving,
}

/// How far a sync has come, in pages of the current stage.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type)]
pub struct Progress {
    pub stage: Stage,
    pub done: u32,
    /// Given only when it is known; the origin does not say how many pages changed.
    pub total: Option<u32>,
}

/// What a successful sync did.
#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
pub struct SyncReport {
    pub origin: String,
    pub local_path: PathBuf,
    /// The size of the replica.
    pub bytes: u64,
    pub seconds: f64,
    /// The last eight lines of the log.
    pub log_tail: String,
    /// Null, like `received_bytes`, if an outside program did not report it.
    pub sent_bytes: Option<u64>,
    pub received_bytes: Option<u64>,
    /// The replica's size over the bytes that travelled; null if none did.
    pub speedup: Option<f64>,
    pub pages_updated: u32,
    pub warnings: Vec<String>,
    /// The replica is known to hold what the sync before this one left.
    #[serde(skip)]
    pub is_unchanged: bool,
}

/// The bytes that travelled, before SSH wraps them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Traffic {
    pub sent: u64,
    pub received: u64,
}

pub(super) struct Outcome {
    pub bytes: u64,
    pub pages_updated: u32,
    pub traffic: Option<Traffic>,
}

/// The context that every step of one sync shares.
pub(super) struct Run<'a> {
    pub limits: Limits,
    /// Another program may have written the replica since the last sync.
    pub doubts_replica: Cell<bool>,
    progress: &'a dyn Fn(Progress),
    last_shown: Cell<Option<(Stage, Instant)>>,
    log: RefCell<VecDeque<String>>,
    warnings: RefCell<Vec<String>>,
}

impl<'a> Run<'a> {
    pub(super) fn new(limits: Limits, progress: &'a dyn Fn(Progress)) -> Self {
        Self {
            limits,
            doubts_replica: Cell::default(),
            progress,
            last_shown: Cell::default(),
            log: RefCell::default(),
            warnings: RefCell::default(),
        }
    }

    pub(super) fn enter(&self, stage: Stage) -> Result<(), Stopped> {
        self.advance(stage, 0, None)
    }

    /// Reports progress, and stops the sync if it should. Cheap enough to call for every page.
    pub(super) fn advance(
        &self,
        stage: Stage,
        done: u32,
        total: Option<u32>,
    ) -> Result<(), Stopped> {
        let is_recent = |(shown, at): (_, Instant)| shown == stage && at.elapsed() < PROGRESS_EVERY;
        if total == Some(done) || !self.last_shown.get().is_some_and(is_recent) {
            self.last_shown.set(Some((stage, Instant::now())));
            (self.progress)(Progress { stage, done, total });
        }
        self.limits.check()
    }

    pub(super) fn log(&self, text: impl AsRef<str>) {
        let mut log = self.log.borrow_mut();
        for line in text.as_ref().lines().filter(|line| !line.trim().is_empty()) {
            tracing::debug!("sync: {line}");
            if log.len() == LOG_LINES {
                log.pop_front();
            }
            log.push_back(line.to_owned());
        }
    }

    pub(super) fn warn(&self, warning: String) {
        self.warnings.borrow_mut().push(warning);
    }

    pub(super) fn into_report(self, origin: String, replica: &Path, done: Outcome) -> SyncReport {
        let hundredths = |value: f64| (value * 100.0).round() / 100.0;
        let travelled = done.traffic.map(|traffic| traffic.sent + traffic.received);
        SyncReport {
            origin,
            local_path: replica.to_owned(),
            bytes: done.bytes,
            seconds: hundredths(self.limits.elapsed().as_secs_f64()),
            log_tail: Vec::from(self.log.into_inner()).join("\n"),
            sent_bytes: done.traffic.map(|traffic| traffic.sent),
            received_bytes: done.traffic.map(|traffic| traffic.received),
            speedup: travelled
                .filter(|&bytes| bytes > 0)
                .map(|bytes| hundredths(done.bytes as f64 / bytes as f64)),
            pages_updated: done.pages_updated,
            is_unchanged: done.pages_updated == 0 && !self.doubts_replica.get(),
            warnings: self.warnings.into_inner(),
        }
    }
}
