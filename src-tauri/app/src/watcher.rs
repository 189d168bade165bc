//! Noticing what any process does to a home.

use alpha_base::Problem;
use alpha_base::settings::Settings;
use alpha_documents::LibraryVersion;
use alpha_replica::ReplicaStatus;

use crate::{Desk, Home};

#[derive(Default, Clone)]
pub struct Watcher {
    seen: Option<Result<Look, Problem>>,
}

#[derive(Clone, PartialEq)]
struct Look {
    settings: Settings,
    replica: ReplicaStatus,
    ledger_version: i64,
    research_version: Option<i64>,
    documents_version: LibraryVersion,
}

impl Watcher {
    /// Whether the settings, the replica, an edit, a document or a run has changed since the last call.
    pub fn changed(&mut self, home: &Home) -> bool {
        let now = Some(home.desk().and_then(|desk| Look::at(&desk)));
        std::mem::replace(&mut self.seen, now) != self.seen
    }

    /// The documents that have been read so far count as seen.
    pub(crate) fn overlook_readings(&mut self, home: &Home) {
        if let (Some(Ok(look)), Ok(desk)) = (&mut self.seen, home.desk()) {
            look.documents_version.readings = desk.funds().library().version().readings;
        }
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
