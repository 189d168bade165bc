//! The edits as the window lists them: by provider and fund, and the top of a long list first.

use std::sync::Mutex;

use alpha_base::mutex::lock;
use alpha_base::{Problem, names};
use alpha_review::{EditView, Rating, State};
use serde::Serialize;

use crate::{Home, Watcher};

/// Up to this many edits reach the page about as fast as a few.
const SHORT_LIST: usize = 500;
/// They fill the tallest window.
const FUNDS_AT_THE_TOP: usize = 40;

#[derive(Debug, Serialize, specta::Type)]
pub struct Listing {
    pub edits: Vec<EditView>,
    /// Otherwise these are the first of the edits to review.
    pub is_whole: bool,
}

/// The edits, read while a window is still starting. They serve only if nothing has changed since.
#[derive(Default)]
pub struct EditsAhead(Mutex<Option<(Watcher, Vec<EditView>)>>);

impl EditsAhead {
    pub fn read(&self, home: &Home) {
        self.read_and_watch(home);
    }

    /// Returns a watcher that has seen what they were read from.
    pub fn read_and_watch(&self, home: &Home) -> Watcher {
        let (mut ahead, mut watcher) = (lock(&self.0), Watcher::default());
        watcher.changes(home);
        *ahead = every_edit(home).ok().map(|edits| {
            // Listing the edits has their documents read, which outdates none that has its evidence.
            if !awaits_documents(&edits) {
                watcher.mark_readings_seen(home);
            }
            (watcher.clone(), edits)
        });
        watcher
    }

    /// What a page can start with.
    pub fn first(&self, home: &Home) -> Result<Listing, Problem> {
        let mut ahead = lock(&self.0);
        ahead.take_if(|(watcher, _)| !watcher.changes(home).is_empty());
        let top = ahead.as_ref().and_then(|(_, edits)| top_of(edits));
        drop(ahead);
        Ok(match top {
            Some(edits) => Listing { edits, is_whole: false },
            None => Listing { edits: self.or_now(home)?, is_whole: true },
        })
    }

    /// All of them. Those read ahead serve once.
    pub fn or_now(&self, home: &Home) -> Result<Vec<EditView>, Problem> {
        let ahead = lock(&self.0).take();
        let current = ahead
            .and_then(|(mut watcher, edits)| watcher.changes(home).is_empty().then_some(edits));
        current.map_or_else(|| every_edit(home), Ok)
    }
}

fn every_edit(home: &Home) -> Result<Vec<EditView>, Problem> {
    let mut edits = home.desk()?.review().edits().in_states(&[])?;
    edits.sort_by(|a, b| {
        names::compare(&a.names.group, &b.names.group)
            .then_with(|| names::compare(&a.names.label, &b.names.label))
            .then(a.table.cmp(&b.table))
            .then_with(|| names::compare(&a.key.to_string(), &b.key.to_string()))
    });
    Ok(edits)
}

fn awaits_documents(edits: &[EditView]) -> bool {
    edits.iter().any(EditView::awaits_documents)
}

/// Whole funds, since a fund can be decided as one. The doubtful edits come first, so the top is
/// not known while documents are being read.
fn top_of(edits: &[EditView]) -> Option<Vec<EditView>> {
    if edits.len() <= SHORT_LIST || awaits_documents(edits) {
        return None;
    }
    let (doubtful, others): (Vec<_>, Vec<_>) = edits
        .iter()
        .filter(|edit| edit.state == State::Proposed)
        .partition(|edit| edit.rating == Rating::Doubtful);
    let funds = [&doubtful, &others]
        .into_iter()
        .flat_map(|part| part.chunk_by(|a, b| (&a.table, &a.key) == (&b.table, &b.key)));
    Some(funds.take(FUNDS_AT_THE_TOP).flatten().map(|&edit| edit.clone()).collect())
}
