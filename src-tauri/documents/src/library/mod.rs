//! The contents of stored documents. Each content is read once, by any process, and in the
//! background: a document that is not ready says so, and [`Library::version`] tells when it is.

mod cache;
mod slot;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, Weak, mpsc};
use std::time::{Duration, SystemTime};

use alpha_base::files::{self, FileError};
use alpha_base::mutex::lock;
use alpha_facts::Labels;

use self::cache::Cache;
use self::slot::Slot;
pub use self::slot::{Entry, Reading, Summary};
use crate::{DocumentError, Folder, Picture, Result, StoredFile, View, child, store};

pub struct Library {
    cache: PathBuf,
    team_labels: PathBuf,
    state: Mutex<Option<State>>,
    changes: Arc<AtomicUsize>,
    queue: OnceLock<mpsc::Sender<Weak<Slot>>>,
}

/// All that is known under one version of the team's labels.
struct State {
    labels_changed: Option<SystemTime>,
    cache: Arc<Cache>,
    slots: HashMap<PathBuf, Arc<Slot>>,
}

/// The labels that are in force.
pub struct LabelsInForce(Arc<Cache>);

/// It differs once a document has arrived or been read, or the team's labels have changed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LibraryVersion {
    arrival: Option<String>,
    labels_changed: Option<SystemTime>,
    pub readings: usize,
}

impl Library {
    /// `cache` is a folder that can be deleted at any time. The file `team_labels` need not exist.
    pub fn new(cache: PathBuf, team_labels: PathBuf) -> Self {
        Self {
            cache,
            team_labels,
            state: Mutex::default(),
            changes: Arc::default(),
            queue: OnceLock::new(),
        }
    }

    /// Lists a folder, and begins to read what is new in it.
    pub fn entries(&self, folder: &Folder) -> Result<Vec<Entry>> {
        let files = folder.files()?.into_iter();
        files.map(|stored| self.entry(folder.path().join(&stored.file), stored)).collect()
    }

    /// One file, once it has been read or found unreadable.
    pub fn read(&self, path: &Path) -> Result<Entry> {
        let stored = store::stored(path)
            .ok_or_else(|| DocumentError::Unknown(path.display().to_string()))?;
        let entry = self.entry(path.into(), stored)?;
        entry.slot.read();
        Ok(entry)
    }

    /// Reads these ahead of all others, and waits no longer than `patience` for them.
    pub fn read_first(&self, entries: &[Entry], patience: Duration) {
        let waiting = entries.iter().map(|entry| &entry.slot).filter(|slot| slot.is_waiting());
        let waiting: Vec<_> = waiting.cloned().collect();
        if !waiting.is_empty() {
            let (done, finished) = mpsc::channel();
            std::thread::spawn(move || {
                waiting.iter().for_each(Slot::read);
                done.send(())
            });
            let _ = finished.recv_timeout(patience);
        }
    }

    /// For a command that is about to end, and has no later chance to look.
    pub fn finish_reading(&self) {
        let slots: Vec<_> =
            lock(&self.state).iter().flat_map(|state| state.slots.values().cloned()).collect();
        slots.iter().for_each(Slot::read);
    }

    pub fn picture(&self, path: &Path, view: View) -> Result<Picture> {
        let drawn = child::draw(path, view).map_err(|interruption| interruption.to_string());
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let drawn = drawn.and_then(|drawn| drawn.map_err(|failure| failure.to_string()));
        drawn.map_err(|reason| DocumentError::Unreadable { file, reason })
    }

    /// Fails if the team's file of labels has a mistake. Nothing is confirmed until that is mended,
    /// since the file may rule values out.
    pub fn labels(&self) -> Result<LabelsInForce> {
        self.with_state(|state| LabelsInForce(Arc::clone(&state.cache)))
    }

    /// Tells every process that a document has arrived.
    pub fn announce_arrival(&self) -> Result<(), FileError> {
        files::write_atomically(&self.cache.join("arrived"), jiff::Timestamp::now().to_string())
    }

    pub fn version(&self) -> LibraryVersion {
        LibraryVersion {
            arrival: files::read_text(&self.cache.join("arrived")).ok().flatten(),
            labels_changed: self.labels_changed(),
            readings: self.changes.load(Ordering::Relaxed),
        }
    }

    fn labels_changed(&self) -> Option<SystemTime> {
        self.team_labels.metadata().and_then(|file| file.modified()).ok()
    }

    fn with_state<T>(&self, work: impl FnOnce(&mut State) -> T) -> Result<T> {
        let (mut current, labels_changed) = (lock(&self.state), self.labels_changed());
        if let Some(state) = current.as_mut().filter(|state| state.labels_changed == labels_changed)
        {
            return Ok(work(state));
        }
        let (team, mut labels) =
            (files::read_text(&self.team_labels)?.unwrap_or_default(), Labels::built_in());
        labels
            .add(&team)
            .map_err(|mistake| DocumentError::BadLabels(self.team_labels.clone(), mistake))?;
        let cache = Arc::new(Cache::new(&self.cache, team, labels));
        Ok(work(current.insert(State { labels_changed, cache, slots: HashMap::new() })))
    }

    fn entry(&self, path: PathBuf, stored: StoredFile) -> Result<Entry> {
        self.with_state(|state| {
            if let Some(slot) = state.slots.get(&path).filter(|slot| slot.stored == stored) {
                return Entry::on(Arc::clone(slot));
            }
            let slot = Arc::new(Slot::new(
                path.clone(),
                stored,
                Arc::clone(&state.cache),
                Arc::clone(&self.changes),
            ));
            // The thread ends only when the sender does.
            let _ = self.queue.get_or_init(start_reader).send(Arc::downgrade(&slot));
            state.slots.insert(path, Arc::clone(&slot));
            Entry::on(slot)
        })
    }
}

impl std::ops::Deref for LabelsInForce {
    type Target = Labels;

    fn deref(&self) -> &Labels {
        &self.0.labels
    }
}

fn start_reader() -> mpsc::Sender<Weak<Slot>> {
    let (sender, queue) = mpsc::channel::<Weak<Slot>>();
    std::thread::spawn(move || {
        queue.iter().filter_map(|slot| slot.upgrade()).for_each(|slot| slot.read())
    });
    sender
}
