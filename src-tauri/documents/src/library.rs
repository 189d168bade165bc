//! The texts of stored documents. Each content is read once, by any process, and never while a
//! request waits: a document that is not ready says so, and [`Library::version`] tells when it is.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, mpsc};
use std::time::{Duration, SystemTime};

use alpha_base::files::{self, FileError, IoContext};
use alpha_base::lock::{Access, FileLock};
use alpha_base::mutex::lock;

use crate::text::read_in_child;
use crate::{Folder, Hit, Needle, Reading, Result, StoredFile, store};

/// The readings that are kept in memory. Past this they are dropped, and come from disk again.
const MOST_IN_MEMORY: usize = 256 << 20;

pub struct Library {
    cache: PathBuf,
    shelves: Mutex<HashMap<(PathBuf, u64, SystemTime), Arc<Shelf>>>,
    reader: OnceLock<mpsc::Sender<(PathBuf, Arc<Shelf>)>>,
}

pub struct Document {
    pub stored: StoredFile,
    shelf: Arc<Shelf>,
}

#[derive(Default)]
struct Shelf {
    reading: OnceLock<Reading>,
    hits: Mutex<HashMap<Needle, Option<Hit>>>,
}

impl Library {
    /// `cache` is a folder that can be deleted at any time.
    pub fn new(cache: PathBuf) -> Self {
        Self { cache, shelves: Mutex::default(), reader: OnceLock::new() }
    }

    /// Lists a folder, and begins to read what is new in it.
    pub fn documents(&self, folder: &Folder) -> Result<Vec<Document>> {
        let files = folder.files()?;
        let mut shelves = lock(&self.shelves);
        let document = |stored: StoredFile| {
            let path = folder.path().join(&stored.file);
            let key = (path.clone(), stored.bytes, stored.modified_at);
            if !shelves.contains_key(&key)
                && shelves.values().map(|shelf| shelf.bytes()).sum::<usize>() > MOST_IN_MEMORY
            {
                shelves.clear();
            }
            let shelf = shelves.entry(key).or_insert_with(|| self.begin_reading(path));
            Document { stored, shelf: Arc::clone(shelf) }
        };
        Ok(files.into_iter().map(document).collect())
    }

    /// For a command that is about to end, and has no later chance to look.
    pub fn finish_reading(&self) {
        let shelves: Vec<_> = lock(&self.shelves).values().cloned().collect();
        for shelf in shelves {
            shelf.reading.wait();
        }
    }

    /// Tells every process that a document has arrived.
    pub fn announce_arrival(&self) -> Result<(), FileError> {
        files::write_atomically(&self.cache.join("arrived"), jiff::Timestamp::now().to_string())
    }

    /// Changes when a document arrives, or has been read.
    pub fn version(&self) -> (Option<String>, usize) {
        let read =
            lock(&self.shelves).values().filter(|shelf| shelf.reading.get().is_some()).count();
        (files::read_text(&self.cache.join("arrived")).ok().flatten(), read)
    }

    fn begin_reading(&self, path: PathBuf) -> Arc<Shelf> {
        let reader = self.reader.get_or_init(|| {
            let (sender, queue) = mpsc::channel::<(PathBuf, Arc<Shelf>)>();
            let cache = self.cache.clone();
            std::thread::spawn(move || {
                for (path, shelf) in queue {
                    shelf.reading.get_or_init(|| {
                        read_once(&path, &cache)
                            .unwrap_or_else(|error| Reading::Unreadable(error.to_string()))
                    });
                }
            });
            sender
        });
        let shelf = Arc::<Shelf>::default();
        // The thread ends only when the sender does.
        let _ = reader.send((path, Arc::clone(&shelf)));
        shelf
    }
}

impl Document {
    /// `None` while it is being read.
    pub fn reading(&self) -> Option<&Reading> {
        self.shelf.reading.get()
    }

    /// The answer is remembered, because the window asks again after every decision.
    pub fn find(&self, needle: &Needle) -> Option<Hit> {
        let Reading::Text(text) = self.reading()? else { return None };
        lock(&self.shelf.hits).entry(needle.clone()).or_insert_with(|| needle.find(text)).clone()
    }
}

impl Shelf {
    fn bytes(&self) -> usize {
        match self.reading.get() {
            Some(Reading::Text(text)) => text.pages.iter().map(String::len).sum(),
            _ => 0,
        }
    }
}

fn read_once(path: &Path, cache: &Path) -> Result<Reading, FileError> {
    let kept = cache.join(store::digest(path)?).with_extension("json");
    let recall = || serde_json::from_slice(&std::fs::read(&kept).ok()?).ok();
    if let Some(reading) = recall() {
        return Ok(reading);
    }
    // Another process may be reading this very content.
    let _turn = FileLock::acquire(&cache.join("lock"), Access::Exclusive, Duration::from_secs(90))?;
    if let Some(reading) = recall() {
        return Ok(reading);
    }
    let reading = read_in_child(path).doing("read", path)?;
    files::write_atomically(&kept, serde_json::to_vec(&reading).unwrap_or_default())?;
    Ok(reading)
}
