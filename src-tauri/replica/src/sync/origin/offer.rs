//! The replica's half of the comparison: which hashes it sends, round by round.
//!
//! The origin takes any page that no hash covers as equal, so the rounds must leave no gap. It
//! also hashes every covered page afresh in each round, so there are never more than two.

use std::collections::BTreeMap;

use crate::sync::SyncError;
use crate::sync::hash::{Hash, hash_of_run};

const HASH: u8 = 0x64;
const READY: u8 = 0x65;
const CONFIG: u8 = 0x67;

/// Short runs cut the upload eightfold, and cost the origin little when changes are scattered.
const RUN: u32 = 8;
/// Up to here, a hash for every page (21 kB) is cheaper than a second round trip.
const FEW_PAGES: u32 = 1000;
/// Matches no page, so the origin sends the page.
const NO_MATCH: Hash = [0; 20];

pub(super) struct Offer {
    /// The page and length that the origin will take the next hash to cover.
    cursor: (u32, u32),
    /// The length of each run of several pages in the last round, by its first page.
    runs: BTreeMap<u32, u32>,
    /// The runs that the origin has found to differ.
    differing: BTreeMap<u32, u32>,
    message: Vec<u8>,
}

impl Offer {
    pub(super) fn new() -> Self {
        Self { cursor: (1, 1), runs: BTreeMap::new(), differing: BTreeMap::new(), message: vec![] }
    }

    /// Covers every page held. `pages` is the origin's count, which is not below that.
    pub(super) fn first_round(&mut self, held: &[Hash], pages: u32, version: u8) -> Vec<u8> {
        let count = held.len() as u32;
        let length = if version >= 2 && count > FEW_PAGES { RUN } else { 1 };
        // The first page changes more often than any other, so it goes alone. The origin fails
        // unless it gets at least one hash.
        self.cover(1, 1, held.first().copied().unwrap_or(NO_MATCH));
        for first in (2..=count).step_by(length as usize) {
            self.cover_run(held, first, length.min(count - first + 1));
        }
        // Before 3.50.1, an origin leaves out its last page if that alone is not covered.
        if count.max(1) + 1 == pages {
            self.cover(pages, 1, NO_MATCH);
        }
        self.end_round()
    }

    /// Takes note that the origin wants a run in more detail.
    pub(super) fn detail(&mut self, first: u32, length: u32) -> Result<(), SyncError> {
        if self.runs.remove(&first) != Some(length) {
            let request =
                format!("a request for {length} pages from {first}, which were not offered");
            return Err(SyncError::Protocol(request));
        }
        self.differing.insert(first, length);
        Ok(())
    }

    /// Covers each page of the runs that differ.
    pub(super) fn next_round(&mut self, held: &[Hash]) -> Result<Vec<u8>, SyncError> {
        if self.differing.is_empty() {
            return Err(SyncError::Protocol("a request for hashes that names no pages".into()));
        }
        self.runs.clear();
        for (first, length) in std::mem::take(&mut self.differing) {
            for page in first..first + length {
                self.cover_run(held, page, 1);
            }
        }
        Ok(self.end_round())
    }

    /// Whether the origin has asked for detail that it has not had.
    pub(super) fn is_unanswered(&self) -> bool {
        !self.differing.is_empty()
    }

    fn cover_run(&mut self, held: &[Hash], first: u32, length: u32) {
        self.cover(first, length, hash_of_run(&held[first as usize - 1..][..length as usize]));
        if length > 1 {
            self.runs.insert(first, length);
        }
    }

    fn cover(&mut self, first: u32, length: u32, hash: Hash) {
        if self.cursor != (first, length) {
            self.message.push(CONFIG);
            self.message.extend(first.to_be_bytes());
            self.message.extend(length.to_be_bytes());
        }
        self.message.push(HASH);
        self.message.extend(hash);
        self.cursor = (first + length, length);
    }

    fn end_round(&mut self) -> Vec<u8> {
        self.message.push(READY);
        std::mem::take(&mut self.message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The pages that a message covers, read as the origin reads it.
    fn covered(mut message: &[u8]) -> Vec<u32> {
        let number = |bytes: &[u8]| u32::from_be_bytes(bytes.try_into().unwrap());
        let (mut pages, mut first, mut length) = (Vec::new(), 1, 1);
        while message != [READY] {
            if message[0] == CONFIG {
                (first, length) = (number(&message[1..5]), number(&message[5..9]));
                message = &message[9..];
            }
            pages.extend(first..first + length);
            first += length;
            message = &message[21..];
        }
        pages
    }

    #[test]
    fn the_first_round_leaves_no_gap_and_never_only_the_last_page() {
        for held in [0, 1, 2].into_iter().chain(FEW_PAGES..FEW_PAGES + 2 * RUN) {
            let least = held.max(1);
            for (pages, last) in [(least, least), (least + 1, least + 1), (least + 2, least)] {
                for version in [1, 2] {
                    let hashes = vec![[1; 20]; held as usize];
                    let message = Offer::new().first_round(&hashes, pages, version);
                    assert_eq!(covered(&message), Vec::from_iter(1..=last));
                    // Version 1 has no CONFIG.
                    assert!(version == 2 || message.len() == 21 * last as usize + 1);
                }
            }
        }
    }
}
