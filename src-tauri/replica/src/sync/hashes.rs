//! The hash of every page of the replica, kept in `<replica>.hashes` so that a repeat sync need
//! not read the replica.
//!
//! A stale hash would silently leave a wrong page. So the file is emptied before the replica
//! changes, and it carries a checksum and the [`Stamp`] of the replica that it describes.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use alpha_base::files::{FileError, IoContext};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::SyncError;
use super::hash::{Digest, Hash};
use super::pages::{Layout, for_each_page, steady_hash};
use super::run::{Run, Stage};
use crate::stamp::Stamp;

const FORMAT: u32 = 1;
const HEADER_LIMIT: u64 = 4096;

#[derive(Debug)]
pub(super) struct PageHashes {
    pub digest: Digest,
    page_size: u32,
    /// Of the pages as the origin has them, so that the origin finds them equal.
    pages: Vec<Hash>,
    /// The [`steady_hash`] of the first page, which tells whether it really changed.
    first_page: Hash,
}

/// One line of JSON, followed in the file by the hashes.
#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    digest: Digest,
    page_size: u32,
    first_page: Hash,
    checksum: Hash,
    stamp: Option<Stamp>,
}

impl PageHashes {
    pub(super) fn new(digest: Digest, page_size: u32) -> Self {
        Self { digest, page_size, pages: Vec::new(), first_page: Hash::default() }
    }

    pub(super) fn layout(&self) -> Layout {
        Layout { page_size: self.page_size, pages: self.pages.len() as u32 }
    }

    pub(super) fn as_slice(&self) -> &[Hash] {
        &self.pages
    }

    /// Takes note of a page, and says whether it is new or changed.
    ///
    /// Pages past the last known one must come in order.
    pub(super) fn update(&mut self, number: u32, page: &[u8]) -> bool {
        let new = self.digest.of(page);
        let changed = match self.pages.get_mut(number as usize - 1) {
            Some(known) => std::mem::replace(known, new) != new,
            None => {
                self.pages.push(new);
                true
            }
        };
        if number > 1 {
            return changed;
        }
        let steady = steady_hash(page);
        std::mem::replace(&mut self.first_page, steady) != steady
    }

    /// Hashes every page of `db`, and counts those that `known` does not describe. Only if there
    /// is none is `digest` used.
    pub(super) fn read(
        db: &Connection,
        known: Option<Self>,
        digest: Digest,
        run: &Run,
    ) -> Result<(Self, u32), SyncError> {
        let Layout { page_size, pages } = Layout::of(db)?;
        let known = known.filter(|known| known.page_size == page_size);
        let mut hashes = known.unwrap_or_else(|| Self::new(digest, page_size));
        hashes.truncate(pages);

        let mut changed = 0;
        for_each_page(db, SyncError::from, |number, page| {
            // A first page that is really the same keeps the hash of the origin's form of it.
            if number > 1 || steady_hash(page) != hashes.first_page {
                changed += u32::from(hashes.update(number, page));
            }
            Ok(run.advance(Stage::Comparing, number, Some(pages))?)
        })?;
        Ok((hashes, changed))
    }

    /// Counts the pages that are new or changed.
    pub(super) fn changed_since(&self, before: &Self) -> u32 {
        let later_pages = self.pages.iter().enumerate().skip(1);
        let changed = later_pages.filter(|&(index, hash)| before.pages.get(index) != Some(hash));
        changed.count() as u32 + u32::from(self.first_page != before.first_page)
    }

    pub(super) fn truncate(&mut self, pages: u32) {
        self.pages.truncate(pages as usize);
    }

    /// Gives `None` for a file that is missing, emptied, damaged or of another format.
    pub(super) fn load(path: &Path) -> Option<(Self, Option<Stamp>)> {
        let file = File::open(path).ok()?;
        let length = usize::try_from(file.metadata().ok()?.len()).ok()?;
        let mut file = BufReader::new(file);
        let mut line = String::new();
        file.by_ref().take(HEADER_LIMIT).read_line(&mut line).ok()?;
        let Header { format, digest, page_size, first_page, checksum, stamp } =
            serde_json::from_str(&line).ok()?;

        let mut pages = vec![Hash::default(); length.checked_sub(line.len())? / size_of::<Hash>()];
        file.read_exact(pages.as_flattened_mut()).ok()?;
        (format == FORMAT && checksum == Digest::Xxh3.of(pages.as_flattened()))
            .then_some((Self { digest, page_size, pages, first_page }, stamp))
    }

    /// Without a stamp the hashes are never trusted, but they still reveal a later edit.
    pub(super) fn save(&self, path: &Path, stamp: Option<Stamp>) -> Result<(), FileError> {
        let body = self.pages.as_flattened();
        let Self { digest, page_size, first_page, .. } = *self;
        let header = Header {
            format: FORMAT,
            digest,
            page_size,
            first_page,
            checksum: Digest::Xxh3.of(body),
            stamp,
        };
        let write = || -> io::Result<()> {
            let mut file = File::create(path)?;
            file.write_all(&serde_json::to_vec(&header)?)?;
            file.write_all(b"\n")?;
            file.write_all(body)
        };
        write().doing("write", path)
    }

    /// Empties the stored hashes, durably.
    pub(super) fn invalidate(path: &Path) -> Result<(), FileError> {
        File::create(path).and_then(|file| file.sync_all()).doing("write", path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_store_that_is_cut_short_altered_or_invalidated_is_not_loaded() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("hashes");
        let mut hashes = PageHashes::new(Digest::Protocol, 512);
        for number in 1..=3 {
            hashes.update(number, &[number as u8; 512]);
        }
        hashes.save(&path, None).unwrap();
        assert_eq!(PageHashes::load(&path).unwrap().0.as_slice(), hashes.as_slice());

        let whole = std::fs::read(&path).unwrap();
        let mut altered = whole.clone();
        *altered.last_mut().unwrap() ^= 1;
        for content in (0..whole.len()).map(|length| &whole[..length]).chain([&altered[..]]) {
            std::fs::write(&path, content).unwrap();
            assert!(PageHashes::load(&path).is_none(), "{} bytes", content.len());
        }

        hashes.save(&path, None).unwrap();
        PageHashes::invalidate(&path).unwrap();
        assert!(PageHashes::load(&path).is_none());
    }
}
