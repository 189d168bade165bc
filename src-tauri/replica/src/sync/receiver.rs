//! Takes pages from any origin, checks that they add up to a whole database, and passes on those
//! that changed.

use super::SyncError;
use super::hash::Hash;
use super::hashes::PageHashes;
use super::pages::{Layout, in_wal_mode};

/// Where changed pages go. They come in ascending order.
pub(super) trait PageSink {
    fn write(&mut self, number: u32, page: &[u8]) -> Result<(), SyncError>;
}

pub(super) struct Receiver<'a> {
    layout: Layout,
    hashes: PageHashes,
    sink: &'a mut dyn PageSink,
    last: u32,
    updated: u32,
}

impl<'a> Receiver<'a> {
    /// `hashes` describes what `sink` holds now, and `layout` what it is to hold.
    pub(super) fn new(layout: Layout, mut hashes: PageHashes, sink: &'a mut dyn PageSink) -> Self {
        hashes.truncate(layout.pages);
        Self { layout, hashes, sink, last: 0, updated: 0 }
    }

    /// The hashes of the pages held so far, from the first.
    pub(super) fn held(&self) -> &[Hash] {
        self.hashes.as_slice()
    }

    pub(super) fn updated(&self) -> u32 {
        self.updated
    }

    pub(super) fn accept(&mut self, number: u32, page: &[u8]) -> Result<(), SyncError> {
        let Layout { pages, .. } = self.layout;
        if !(1..=pages).contains(&number) || number == self.layout.lock_page() {
            return Err(SyncError::Protocol(format!("page {number} of {pages}")));
        }
        if number <= self.last {
            return Err(SyncError::Protocol(format!("page {number} after page {}", self.last)));
        }
        if number == 1 && !self.layout.fits_first_page(page) {
            return Err(SyncError::Protocol("a first page without a database's header".into()));
        }
        self.require_up_to(number - 1)?;
        self.last = number;

        if !self.hashes.update(number, page) {
            return Ok(());
        }
        self.updated += 1;
        match number {
            1 => self.sink.write(number, &in_wal_mode(page)),
            _ => self.sink.write(number, page),
        }
    }

    /// Gives the hashes of the whole new database.
    pub(super) fn finish(mut self) -> Result<PageHashes, SyncError> {
        self.require_up_to(self.layout.pages)?;
        Ok(self.hashes)
    }

    /// Fails unless every page up to `number` was held before or has arrived.
    fn require_up_to(&mut self, number: u32) -> Result<(), SyncError> {
        while self.hashes.layout().pages < number {
            let missing = self.hashes.layout().pages + 1;
            if missing != self.layout.lock_page() {
                return Err(SyncError::Protocol(format!("a database without its page {missing}")));
            }
            self.hashes.update(missing, &vec![0; self.layout.page_size as usize]);
        }
        Ok(())
    }
}
