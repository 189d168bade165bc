//! Syncing the replica, and then moving each edit to agree with it.

use std::path::PathBuf;
use std::sync::Arc;

use alpha_replica::read::{ReadError, Snapshot, Table};
use alpha_replica::{Cancel, Progress, Stage, SyncOptions, SyncReport, Syncer};
use serde::Serialize;

use crate::edit::{Occasion, Row};
use crate::ledger::{Action, Ledger, Scope};
use crate::schema::{KEY, Record, Subject};
use crate::{Funds, Person, Result, State, Via};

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
}

#[derive(Debug, Default)]
pub(crate) struct Moved {
    landed: u32,
    conflicts: u32,
}

impl Funds {
    pub fn sync(
        &self,
        request: SyncRequest,
        progress: &dyn Fn(Progress),
        cancel: &Cancel,
    ) -> Result<Synced> {
        self.sync_with(&self.wait_for_turn(progress, cancel)?, request, progress, cancel)
    }

    /// Syncs if that is still `due` once any other process has finished its own sync.
    pub fn sync_if(
        &self,
        due: impl FnOnce() -> bool,
        progress: &dyn Fn(Progress),
        cancel: &Cancel,
    ) -> Result<Option<Synced>> {
        let syncer = self.wait_for_turn(progress, cancel)?;
        due().then(|| self.sync_with(&syncer, SyncRequest::default(), progress, cancel)).transpose()
    }

    pub(crate) fn wait_for_turn(
        &self,
        progress: &dyn Fn(Progress),
        cancel: &Cancel,
    ) -> Result<Syncer<'_>> {
        if let Some(syncer) = self.replica.try_syncer()? {
            return Ok(syncer);
        }
        progress(Progress { stage: Stage::Waiting, done: 0, total: None });
        Ok(self.replica.syncer(self.settings.sync.timeout, cancel)?)
    }

    pub(crate) fn sync_with(
        &self,
        syncer: &Syncer,
        request: SyncRequest,
        progress: &dyn Fn(Progress),
        cancel: &Cancel,
    ) -> Result<Synced> {
        let discarded_local_edits = match &request.discard_local {
            Some(person) if self.settings.sync.origin.is_some() => self.clear_pending(person)?,
            _ => None,
        };
        // The Python tool also wrote those edits into the replica, where a sync would erase them.
        self.script_file().refuse_if_foreign()?;
        Ok(Synced {
            discarded_local_edits,
            ..self.fetch(syncer, request.options, progress, cancel)?
        })
    }

    pub(crate) fn fetch(
        &self,
        syncer: &Syncer,
        options: SyncOptions,
        progress: &dyn Fn(Progress),
        cancel: &Cancel,
    ) -> Result<Synced> {
        self.with_ledger(|ledger| ledger.write(action(), |change| change.set_unreconciled(true)))?;
        let report = syncer.sync(&self.settings.sync, options, progress, cancel)?;
        let Moved { landed, conflicts } =
            self.with_ledger(|ledger| self.reconcile(ledger, Occasion::Sync))?;
        Ok(Synced { report, discarded_local_edits: None, landed, conflicts })
    }

    /// The caller holds the sync lock.
    pub(crate) fn reconcile(&self, ledger: &mut Ledger, occasion: Occasion) -> Result<Moved> {
        ledger.write(action(), |change| {
            change.set_unreconciled(false)?;
            let mut moved = Moved::default();
            let snapshot = match self.replica.read() {
                Err(ReadError::Missing(_)) => return Ok(moved),
                opened => opened?,
            };
            let origin = self.origin();
            for subject in [Subject::Fund, Subject::Provider] {
                let table = keyed_table(&snapshot, subject)?;
                for row in &mut change.rows(Scope::InTable(subject))? {
                    let fetch = |table| Record::fetch(&snapshot, table, row.key);
                    let record = table.as_deref().map(fetch).transpose()?.flatten();
                    let earlier = row.clone();
                    change.update(row, |row| {
                        row.observe(record.as_ref(), origin.as_deref(), occasion)
                    })?;
                    moved.landed += entered(State::Landed, &earlier, row);
                    moved.conflicts += entered(State::Conflict, &earlier, row);
                }
            }
            Ok(moved)
        })
    }
}

fn action() -> Action {
    Action::new("sync", "sync", Via::Sync)
}

/// `None` if the origin has dropped the table or its key, and with that every row.
fn keyed_table(snapshot: &Snapshot, subject: Subject) -> Result<Option<Arc<Table>>> {
    match subject.table(snapshot) {
        Err(ReadError::UnknownTable { .. }) => Ok(None),
        table => Ok(Some(table?).filter(|table| table.find_column(KEY).is_some())),
    }
}

fn entered(state: State, earlier: &Row, row: &Row) -> u32 {
    let pairs = earlier.edits.iter().zip(&row.edits);
    pairs.filter(|(was, is)| was.state != state && is.state == state).count() as u32
}
