//! The fuzzer's way in: any bytes as the origin's half of a conversation.

use std::time::Duration;

use alpha_base::cancel::{Cancel, Limits, Stopped};

use super::wire::{Stream, Wire};
use crate::sync::SyncError;
use crate::sync::hash::Digest;
use crate::sync::hashes::PageHashes;
use crate::sync::receiver::{PageSink, Receiver};
use crate::sync::run::Run;

/// For a replica of `held` pages. It panics if a page is written out of place, or if the sync
/// succeeds with one missing. It says whether the sync succeeded.
pub fn fuzz_stream(held: u32, stream: &[u8]) -> bool {
    let run = Run::new(Limits::new(&Cancel::default(), Duration::MAX), &|_| {});
    let mut wire = Wire::new(stream);
    let Ok(terms) = wire.greet(&run) else { return false };
    let (layout, mut written) = (terms.layout, Vec::new());
    let mut hashes = PageHashes::new(Digest::Xxh3, layout.page_size);
    for number in 1..=held {
        hashes.update(number, &[0; 100]);
    }

    let mut receiver = Receiver::new(layout, hashes, &mut written);
    let is_whole = wire.receive(terms, &mut receiver, &run).is_ok() && receiver.finish().is_ok();

    assert!(written.is_sorted_by(|a, b| a.0 < b.0));
    assert!(written.iter().all(|&(number, size)| (1..=layout.pages).contains(&number) && size == layout.page_size));
    let new = written.iter().filter(|(number, _)| *number > held).count() as u32;
    assert!(!is_whole || new == layout.pages.saturating_sub(held));
    is_whole
}

impl Stream for &[u8] {
    fn peek(&mut self, _: usize) -> Result<&[u8], Stopped> {
        Ok(self)
    }

    fn take(&mut self, length: usize) -> Result<&[u8], Stopped> {
        Ok(self.split_off(..length.min(self.len())).unwrap_or_default())
    }

    fn send(&mut self, _: Vec<u8>) {}
}

/// The number and size of each page.
impl PageSink for Vec<(u32, u32)> {
    fn write(&mut self, number: u32, page: &[u8]) -> Result<(), SyncError> {
        self.push((number, page.len() as u32));
        Ok(())
    }
}
