//! Noticing what any process does to a home.

use std::sync::Mutex;

use alpha_base::Problem;
use alpha_base::mutex::lock;
use alpha_base::settings::Settings;
use alpha_funds::EditView;
use alpha_replica::ReplicaStatus;

use crate::{Desk, Home};

#[derive(Default)]
pub struct Watcher {
    seen: Option<Result<Look, Problem>>,
}

#[derive(PartialEq)]
struct Look {
    settings: Settings,
    replica: ReplicaStatus,
    ledger_version: i64,
    research_version: Option<i64>,
    documents_version: (Option<String>, usize),
}

/// The edits, read while a window is still starting.
#[derive(Default)]
pub struct EditsAhead(Mutex<Option<(Watcher, Vec<EditView>)>>);

impl EditsAhead {
    pub fn read(&self, home: &Home) {
        let (mut ahead, mut watcher) = (lock(&self.0), Watcher::default());
        watcher.changed(home);
        *ahead = every_edit(home).ok().map(|edits| (watcher, edits));
    }

    /// They serve once, and only if nothing has changed since.
    pub fn or_now(&self, home: &Home) -> Result<Vec<EditView>, Problem> {
        let ahead = lock(&self.0).take();
        let current =
            ahead.and_then(|(mut watcher, edits)| (!watcher.changed(home)).then_some(edits));
        current.map_or_else(|| every_edit(home), Ok)
    }
}

fn every_edit(home: &Home) -> Result<Vec<EditView>, Problem> {
    Ok(home.desk()?.funds().edits(&[])?)
}

impl Watcher {
    /// Whether the settings, the replica, an edit, a document or a run has changed since the last call.
    pub fn changed(&mut self, home: &Home) -> bool {
        let now = Some(home.desk().and_then(|desk| Look::at(&desk)));
        std::mem::replace(&mut self.seen, now) != self.seen
    }
}

impl Look {
    fn at(desk: &Desk) -> Result<Self, Problem> {
        Ok(Self {
            settings: desk.settings().clone(),
            replica: desk.funds().replica().status(),
            ledger_version: desk.funds().version()?,
            // A research ledger that cannot be opened must not blind the review.
            research_version: desk.lab().version().unwrap_or_default(),
            documents_version: desk.funds().library().version(),
        })
    }
}
