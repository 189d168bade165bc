//! One stored file: whether it has been read, and the answers that it has given.
//!
//! Its text stays on disk, so that memory does not grow with the size of the documents.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use alpha_base::mutex::lock;
use alpha_facts::{Document, Flaw, Genre, Question, Testimony};

use super::cache::{self, Cache};
use crate::StoredFile;

/// Each later try after an interruption waits eight times as long.
const FIRST_RETRY: Duration = Duration::from_secs(2);
const MOST_ANSWERS: usize = 200;

/// A stored file, for the length of one request.
pub struct Entry {
    pub stored: StoredFile,
    pub(super) slot: Arc<Slot>,
    document: OnceCell<Option<Document>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reading {
    Waiting,
    Read(Arc<Summary>),
    /// With the reason, in words that follow "because".
    Unreadable(String),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Summary {
    pub genre: Genre,
    pub is_pdf: bool,
    pub pages: usize,
    pub has_text: bool,
    /// The pages that do not count as searched, from 1.
    pub flaws: Vec<(u32, Flaw)>,
    kept: PathBuf,
}

pub(super) struct Slot {
    path: PathBuf,
    pub stored: StoredFile,
    cache: Arc<Cache>,
    /// Counts the changes of every slot's reading.
    changes: Arc<AtomicUsize>,
    reading: Mutex<Reading>,
    /// Held by the thread that is reading the file.
    turn: Mutex<()>,
    answers: Mutex<HashMap<Question, Arc<Testimony>>>,
}

impl Entry {
    pub(super) fn on(slot: Arc<Slot>) -> Self {
        Self { stored: slot.stored.clone(), slot, document: OnceCell::new() }
    }

    pub fn reading(&self) -> Reading {
        lock(&self.slot.reading).clone()
    }

    /// `None` unless it has been read. If the cache has been deleted, it is read again here.
    pub fn document(&self) -> Option<&Document> {
        let Reading::Read(summary) = self.reading() else { return None };
        let again = || Some(self.slot.cache.read(&self.slot.path, &self.stored).ok()?.1);
        self.document.get_or_init(|| cache::recall(&summary.kept).or_else(again)?.ok()).as_ref()
    }

    /// The error is in words that follow "because".
    pub fn require_document(&self) -> Result<&Document, String> {
        self.document().ok_or_else(|| match self.reading() {
            Reading::Unreadable(reason) => reason,
            _ => "it has not been read yet".into(),
        })
    }

    /// The answer is remembered, because the window asks again after every decision.
    pub fn testimony(&self, question: &Question) -> Option<Arc<Testimony>> {
        if let Some(known) = lock(&self.slot.answers).get(question) {
            return Some(Arc::clone(known));
        }
        let testimony = Arc::new(self.document()?.testimony(question, &self.slot.cache.labels));
        let mut answers = lock(&self.slot.answers);
        if answers.len() >= MOST_ANSWERS {
            answers.clear();
        }
        answers.insert(question.clone(), Arc::clone(&testimony));
        Some(testimony)
    }
}

impl Slot {
    pub(super) fn new(
        path: PathBuf,
        stored: StoredFile,
        cache: Arc<Cache>,
        changes: Arc<AtomicUsize>,
    ) -> Self {
        let reading = Mutex::new(Reading::Waiting);
        Self {
            path,
            stored,
            cache,
            changes,
            reading,
            turn: Mutex::default(),
            answers: Mutex::default(),
        }
    }

    pub(super) fn is_waiting(&self) -> bool {
        *lock(&self.reading) == Reading::Waiting
    }

    /// Returns once it is no longer waiting.
    pub(super) fn read(self: &Arc<Self>) {
        let _turn = lock(&self.turn);
        if self.is_waiting() {
            self.try_reading(FIRST_RETRY);
        }
    }

    fn try_reading(self: &Arc<Self>, retry_in: Duration) {
        let reading = match self.cache.read(&self.path, &self.stored) {
            Ok((kept, Ok(document))) => Reading::Read(Arc::new(self.summary(&document, kept))),
            Ok((_, Err(failure))) => Reading::Unreadable(failure.to_string()),
            Err(interruption) => {
                let slot = Arc::downgrade(self);
                std::thread::spawn(move || {
                    std::thread::sleep(retry_in);
                    slot.upgrade().inspect(|slot| slot.try_reading(retry_in * 8));
                });
                Reading::Unreadable(format!("{interruption}; it will be tried again"))
            }
        };
        *lock(&self.reading) = reading;
        self.changes.fetch_add(1, Ordering::Relaxed);
    }

    fn summary(&self, document: &Document, kept: PathBuf) -> Summary {
        Summary {
            genre: document.genre(&self.stored.file, &self.cache.labels),
            is_pdf: document.is_pdf,
            pages: document.pages.len(),
            has_text: document.pages.iter().any(|page| !page.text.is_empty()),
            flaws: (1..)
                .zip(&document.pages)
                .filter_map(|(number, page)| Some((number, page.flaw?)))
                .collect(),
            kept,
        }
    }
}
