//! Syncing the replica, and then moving each edit to agree with it.

use std::path::PathBuf;
use std::sync::Arc;

use alpha_replica::read::{ReadError, Snapshot, Table, UniqueKey};
use alpha_replica::{Cancel, Progress, Stage, SyncOptions, SyncReport, Syncer};
use serde::Serialize;

use crate::edit::{Edit, Occasion, Row};
use crate::ledger::{Action, Ledger, Scope};
use crate::schema::{KEY, Record, Subject};
use crate::{Attention, EditId, Funds, Person, Result, State, Via};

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
        let Moved { landed, conflicts, lost } =
            self.with_ledger(|ledger| self.reconcile(ledger, Occasion::Sync))?;
        Ok(Synced { report, discarded_local_edits: None, landed, conflicts, lost })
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
                let (table, mut rows) =
                    (keyed_table(&snapshot, subject)?, change.rows(Scope::InTable(subject))?);
                let (mut keys, mut taken) = (Vec::new(), Vec::new());
                if let Some(table) = &table {
                    keys = snapshot.replacing_keys(table)?;
                    taken = taken_values(&snapshot, table, &keys, &rows)?;
                }
                for row in &mut rows {
                    let fetch = |table| Record::fetch(&snapshot, table, row.key);
                    let record = table.as_deref().map(fetch).transpose()?.flatten();
                    let earlier = row.clone();
                    change.update(row, |row| {
                        row.shape.replacing_keys.clone_from(&keys);
                        row.hold_back(&Vec::from_iter(
                            taken.iter().copied().filter(|&id| earlier.find(id).is_some()),
                        ));
                        row.observe(record.as_ref(), origin.as_deref(), occasion)
                    })?;
                    moved.landed += came_to(&earlier, row, |edit| edit.state == State::Landed);
                    moved.conflicts += came_to(&earlier, row, |edit| edit.state == State::Conflict);
                    moved.lost += came_to(&earlier, row, |edit| {
                        edit.attention == Some(Attention::UndoneAtOrigin)
                    });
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

/// The approved edits that would displace another row, unless an earlier edit of ours makes way.
fn taken_values(
    snapshot: &Snapshot,
    table: &Table,
    keys: &[UniqueKey],
    rows: &[Row],
) -> Result<Vec<EditId>> {
    let approved = || {
        rows.iter()
            .flat_map(|row| row.edits.iter().map(|edit| (row.key, edit)))
            .filter(|(_, edit)| edit.state == State::Approved)
    };
    let mut taken = Vec::new();
    for key in keys {
        for (own, edit) in approved().filter(|(_, edit)| key.has(&edit.column)) {
            let makes_way = |rival| {
                approved().any(|(row, other)| {
                    row == rival && other.id < edit.id && key.has(&other.column)
                })
            };
            let rival = snapshot.rival(
                table,
                table.column(KEY)?,
                key,
                (own, &edit.column, &edit.result()),
            )?;
            taken.extend(rival.filter(|&rival| !makes_way(rival)).map(|_| edit.id));
        }
    }
    Ok(taken)
}

fn came_to(earlier: &Row, row: &Row, test: impl Fn(&Edit) -> bool) -> u32 {
    let pairs = earlier.edits.iter().zip(&row.edits);
    pairs.filter(|(was, is)| !test(was) && test(is)).count() as u32
}
