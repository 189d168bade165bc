//! Syncing the replica, and then moving each edit to agree with it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use alpha_replica::read::ReadError;
use alpha_replica::{Cancel, Progress, Stage, SyncOptions, SyncReport, Syncer};
use serde::Serialize;

use crate::edit::{Edit, Occasion, Row};
use crate::ledger::{Action, ActionName, Ledger, Scope};
use crate::observer::Observer;
use crate::{EditId, Person, Result, Review, State, Via};

#[derive(Clone, Copy)]
pub struct Syncing<'a> {
    pub(crate) review: &'a Review,
}

#[derive(Debug, Clone, Default)]
pub struct SyncRequest {
    pub options: SyncOptions,
    /// Who asked for the approved edits to be set aside first.
    pub discard_local: Option<Person>,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Synced {
    #[serde(flatten)]
    pub report: SyncReport,
    pub discarded_local_edits: Option<PathBuf>,
    /// Edits that this sync found at the origin.
    pub landed: u32,
    /// Edits that this sync put in conflict.
    pub conflicts: u32,
    /// Published values that this sync found undone or overwritten.
    pub lost: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Moved {
    landed: u32,
    conflicts: u32,
    lost: u32,
}

#[derive(Clone, Copy)]
struct Outcome {
    state: State,
    is_lost: bool,
    is_away: bool,
}

impl<'a> Syncing<'a> {
    pub fn sync(
        self,
        request: SyncRequest,
        progress: &dyn Fn(Progress),
        cancel: &Cancel,
    ) -> Result<Synced> {
        self.sync_with(&self.wait_for_turn(progress, cancel)?, request, progress, cancel)
    }

    /// For a person's front end: it also reaches the team record, if there is one.
    pub fn sync_with_team(
        self,
        request: SyncRequest,
        progress: &dyn Fn(Progress),
        cancel: &Cancel,
    ) -> Result<Synced> {
        let mut synced = self.sync(request, progress, cancel)?;
        synced.report.warnings.extend(self.review.team().try_sync(cancel));
        Ok(synced)
    }

    /// Syncs if that is still `due` once any other process has finished its own sync.
    pub fn sync_if(
        self,
        due: impl FnOnce() -> bool,
        progress: &dyn Fn(Progress),
        cancel: &Cancel,
    ) -> Result<Option<Synced>> {
        let syncer = self.wait_for_turn(progress, cancel)?;
        due().then(|| self.sync_with(&syncer, SyncRequest::default(), progress, cancel)).transpose()
    }

    pub(crate) fn wait_for_turn(
        self,
        progress: &dyn Fn(Progress),
        cancel: &Cancel,
    ) -> Result<Syncer<'a>> {
        if let Some(syncer) = self.review.replica.try_syncer()? {
            return Ok(syncer);
        }
        progress(Progress { stage: Stage::Waiting, done: 0, total: None });
        Ok(self.review.replica.syncer(self.review.settings.sync.timeout, cancel)?)
    }

    pub(crate) fn sync_with(
        self,
        syncer: &Syncer,
        request: SyncRequest,
        progress: &dyn Fn(Progress),
        cancel: &Cancel,
    ) -> Result<Synced> {
        let discarded_local_edits = match &request.discard_local {
            Some(person) if self.review.settings.sync.origin.is_some() => {
                self.review.publishing().clear_pending(person)?
            }
            _ => None,
        };
        // The Python tool also wrote those edits into the replica, where a sync would erase them.
        self.review.script_file().refuse_if_foreign()?;
        Ok(Synced {
            discarded_local_edits,
            ..self.fetch(syncer, request.options, progress, cancel)?
        })
    }

    pub(crate) fn fetch(
        self,
        syncer: &Syncer,
        options: SyncOptions,
        progress: &dyn Fn(Progress),
        cancel: &Cancel,
    ) -> Result<Synced> {
        let review = self.review;
        let was_reconciled = review
            .with_ledger(|ledger| ledger.write(action(), |change| change.set_unreconciled(true)))?;
        let earlier_origin = review.origin();
        let report = syncer.sync(&review.settings.sync, options, progress, cancel)?;
        // With the same pages as before, only an approved edit can learn anything: that it was
        // sent in vain, or that the origin holds its value anyway.
        let is_same = was_reconciled && report.is_unchanged && earlier_origin == review.origin();
        let scope = if is_same { Scope::InState(State::Approved) } else { Scope::All };
        let Moved { landed, conflicts, lost } =
            review.with_ledger(|ledger| self.reconcile(ledger, scope, Occasion::Sync))?;
        review.documents().follow_landed_rows();
        Ok(Synced { report, discarded_local_edits: None, landed, conflicts, lost })
    }

    /// The caller holds the sync lock.
    pub(crate) fn reconcile(
        self,
        ledger: &mut Ledger,
        scope: Scope,
        occasion: Occasion,
    ) -> Result<Moved> {
        ledger.write(action(), |change| {
            change.set_unreconciled(false)?;
            let mut moved = Moved::default();
            let snapshot = match self.review.replica.read() {
                Err(ReadError::Missing(_)) => return Ok(moved),
                opened => opened?,
            };
            let mut tables = BTreeMap::<_, Vec<_>>::new();
            for row in change.rows(scope)? {
                tables.entry(row.table.to_ascii_lowercase()).or_default().push(row);
            }
            for (table, mut rows) in tables {
                let earlier = Vec::from_iter(rows.iter().map(Outcome::of_each));
                Observer::new(self.review, &snapshot, &table, occasion)?
                    .observe_all(change, &mut rows)?;
                for (row, earlier) in rows.iter().zip(earlier) {
                    earlier
                        .into_iter()
                        .for_each(|(id, was)| moved.count(was, Outcome::of(&row[id])));
                }
            }
            Ok(moved)
        })
    }
}

impl Outcome {
    fn of(edit: &Edit) -> Self {
        Self { state: edit.state, is_lost: edit.is_lost(), is_away: edit.is_away() }
    }

    fn of_each(row: &Row) -> Vec<(EditId, Self)> {
        row.edits.iter().map(|edit| (edit.id, Self::of(edit))).collect()
    }
}

impl Moved {
    fn count(&mut self, was: Outcome, is: Outcome) {
        let came_to = |state| u32::from(was.state != state && is.state == state);
        self.landed += came_to(State::Landed);
        // A conflict is for the edit's holder to settle.
        self.conflicts += if is.is_away { 0 } else { came_to(State::Conflict) };
        self.lost += u32::from(!was.is_lost && is.is_lost);
    }
}

fn action() -> Action {
    Action::new(ActionName::Sync, "sync", Via::Sync)
}
