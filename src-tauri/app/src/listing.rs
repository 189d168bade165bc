//! The edits that the window holds: those that are open, and those that it has seen change.

use std::path::PathBuf;
use std::sync::Mutex;

use alpha_base::mutex::lock;
use alpha_base::{Problem, names};
use alpha_review::EditView;
use serde::Serialize;

use crate::{Desk, Home, Watcher};

/// Up to this many open edits reach the page about as fast as a few.
const SHORT_LIST: u32 = 2000;
/// They fill the tallest window.
const EDITS_AT_THE_TOP: u32 = 100;

#[derive(Debug, Serialize, specta::Type)]
pub struct Listing {
    /// By group and row.
    pub edits: Vec<EditView>,
    /// Otherwise these are only the proposals that have waited longest.
    pub is_whole: bool,
}

#[derive(Default)]
pub struct Listings {
    /// Read while the window was still starting. It serves only if nothing has changed since.
    ahead: Mutex<Option<(Watcher, Listing)>>,
    /// The replica whose edits the window shows, and their version when it began to.
    start: Mutex<Option<(PathBuf, i64)>>,
}

impl Listings {
    /// For a window that is about to open. Returns a watcher that has seen what was read.
    pub fn read_ahead(&self, home: &Home) -> Watcher {
        let (mut ahead, mut watcher) = (lock(&self.ahead), Watcher::default());
        lock(&self.start).take();
        watcher.changes(home);
        *ahead = self.read_first(home).ok().map(|listing| {
            // Listing edits starts reading their documents. If no edit waits for one, those readings
            // do not make this listing out of date.
            if !listing.edits.iter().any(EditView::awaits_documents) {
                watcher.mark_readings_seen(home);
            }
            (watcher.clone(), listing)
        });
        watcher
    }

    /// What a page can start with, in a time that does not grow with the ledger.
    pub fn first(&self, home: &Home) -> Result<Listing, Problem> {
        let ahead = lock(&self.ahead).take();
        let current = ahead
            .and_then(|(mut watcher, listing)| watcher.changes(home).is_empty().then_some(listing));
        current.map_or_else(|| self.read_first(home), Ok)
    }

    pub fn whole(&self, home: &Home) -> Result<Listing, Problem> {
        let desk = home.desk()?;
        let edits = desk.review().edits().open_or_changed_since(self.start_version(&desk)?)?;
        Ok(Listing { edits: by_group_and_row(edits), is_whole: true })
    }

    fn read_first(&self, home: &Home) -> Result<Listing, Problem> {
        let desk = home.desk()?;
        let (edits, counts) = (desk.review().edits(), desk.review().edits().counts()?);
        if counts.pending() + counts.conflict <= SHORT_LIST {
            return self.whole(home);
        }
        self.start_version(&desk)?;
        let edits = by_group_and_row(edits.oldest_proposals(EDITS_AT_THE_TOP)?);
        Ok(Listing { edits, is_whole: false })
    }

    /// It is noted at the first call, and again when the settings come to name another replica.
    fn start_version(&self, desk: &Desk) -> Result<i64, Problem> {
        let (mut start, replica) = (lock(&self.start), &desk.settings().replica);
        Ok(match &*start {
            Some((known, version)) if known == replica => *version,
            _ => start.insert((replica.clone(), desk.review().edits().version()?)).1,
        })
    }
}

fn by_group_and_row(mut edits: Vec<EditView>) -> Vec<EditView> {
    edits.sort_by(|a, b| {
        names::compare(&a.names.group, &b.names.group)
            .then_with(|| names::compare(&a.names.label, &b.names.label))
            .then(a.table.cmp(&b.table))
            .then_with(|| names::compare(&a.key.to_string(), &b.key.to_string()))
    });
    edits
}

#[cfg(test)]
mod tests {
    use alpha_base::settings::Locations;
    use alpha_review::{Person, Seen, Selection, State, Verdict};

    use super::*;
    use crate::demo;

    #[test]
    fn a_settled_edit_is_held_only_by_the_window_that_saw_it_settle() {
        let folder = tempfile::tempdir().unwrap();
        demo::create(folder.path()).unwrap();
        let (home, listings) = (Home::new(Locations::home(folder.path())), Listings::default());
        let states = |listing: Listing, id| {
            Vec::from_iter(listing.edits.iter().filter(|edit| edit.id == id).map(|edit| edit.state))
        };
        listings.read_ahead(&home);
        let first = listings.first(&home).unwrap();
        let id = first.edits.iter().find(|edit| edit.state == State::Proposed).unwrap().id;

        let (by, seen) = (Person::in_app("A reviewer").unwrap(), Seen { id, revision: None });
        let (desk, reject) = (home.desk().unwrap(), Verdict::Reject { reason: None });
        desk.review().decisions().decide(&by, reject, Selection::Edits(vec![seen])).unwrap();
        assert_eq!(states(listings.whole(&home).unwrap(), id), [State::Rejected]);

        listings.read_ahead(&home);
        assert_eq!(states(listings.first(&home).unwrap(), id), []);
    }
}
