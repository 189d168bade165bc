//! Starting an execution: one worker per run, and only under the contract that the run froze.

use std::time::Duration;

use alpha_base::cancel::Cancel;
use alpha_base::lock::{Access, FileLock};

use super::gates::{Gates, duplicate};
use super::worker::Worker;
use crate::adapter::{Adapter, Replay};
use crate::input::{canonical_json, hash};
use crate::ledger::{Event, Journal, RunReader};
use crate::{
    CandidateState, Fixture, Lab, PolicyFiles, ResearchError, Result, RunSummary, Snapshot,
};

/// Long enough for a worker that has been told to stop to do so.
const WORKER_WAIT: Duration = Duration::from_secs(2);

/// What is left out means what the run has frozen.
pub struct Execution<'a> {
    pub fixture: Option<&'a Fixture>,
    pub policies: &'a PolicyFiles,
    pub cancel: &'a Cancel,
    /// The reason to stop with, if it is cancelled.
    pub cancelled_as: &'a str,
}

impl Lab {
    /// Starts or resumes a replay, and returns when it has completed or stopped.
    pub fn execute(&self, id: &str, execution: &Execution) -> Result<RunSummary> {
        let frozen: Option<Fixture> = self.read(|db| {
            let reader = RunReader { db, id };
            let run = reader.get()?;
            run.contract.policies.require_same(execution.policies)?;
            if execution.fixture.is_some() { Ok(None) } else { reader.kept(&run.fixture) }
        })?;
        let fixture = execution.fixture.or(frozen.as_ref()).ok_or(ResearchError::NoFixture)?;
        self.work(
            id,
            &mut Replay::new(fixture),
            Some(fixture),
            execution.cancel,
            execution.cancelled_as,
        )
    }

    pub fn execute_with(
        &self,
        id: &str,
        adapter: &mut dyn Adapter,
        cancel: &Cancel,
    ) -> Result<RunSummary> {
        self.work(id, adapter, None, cancel, crate::stop::HUMAN)
    }

    /// Freezes a fixture without executing, so that candidates can be checked against it first.
    pub fn freeze_fixture(&self, id: &str, fixture: &Fixture) -> Result<()> {
        self.write(|journal| freeze(journal, id, &fixture.metadata, Some(fixture)))
    }

    pub fn has_fixture(&self, id: &str) -> Result<bool> {
        self.read(|db| Ok(RunReader { db, id }.get()?.fixture.is_some()))
    }

    fn work(
        &self,
        id: &str,
        adapter: &mut dyn Adapter,
        fixture: Option<&Fixture>,
        cancel: &Cancel,
        cancelled_as: &str,
    ) -> Result<RunSummary> {
        // This also proves that the ID is one of ours, before it names a file.
        let contract = self.read(|db| RunReader { db, id }.get())?.contract;
        if adapter.mode() != contract.adapter_mode {
            return Err(ResearchError::NotAsFrozen("adapter"));
        }
        let only_worker = FileLock::acquire(&self.lock_file(id), Access::Exclusive, WORKER_WAIT)?
            .ok_or(ResearchError::RunBusy)?;
        let journal = Journal::open(self)?;
        freeze(&journal, id, adapter.snapshot(), fixture)?;
        let gates = Gates::new(contract, Some(adapter.snapshot().clone()));
        Worker::new(journal, id, gates, adapter, cancel, cancelled_as).run()?;
        drop(only_worker);
        self.status(id)
    }
}

/// Keeps the snapshot and the fixture at their first use, and refuses any other later.
pub(super) fn freeze(
    journal: &Journal,
    id: &str,
    snapshot: &Snapshot,
    fixture: Option<&Fixture>,
) -> Result<()> {
    let reader = journal.run(id);
    let run = reader.get()?;
    if snapshot.dataset_id != run.contract.dataset {
        return Err(ResearchError::OtherDataset {
            run: run.contract.dataset,
            fixture: snapshot.dataset_id.clone(),
        });
    }
    if let Some(frozen) = run.snapshot {
        let is_same = run.fixture == fixture.map(|fixture| hash(canonical_json(fixture)))
            && frozen == hash(canonical_json(snapshot));
        return if is_same { Ok(()) } else { Err(ResearchError::NotAsFrozen("fixture")) };
    }
    for parent in fixture
        .iter()
        .flat_map(|fixture| &fixture.candidates)
        .filter_map(|p| p.parent_candidate_id.as_ref())
    {
        reader.candidate(parent)?.ok_or_else(|| {
            ResearchError::bad("The fixture", format!("the parent {parent} is not in this run"))
        })?;
    }
    let kept =
        |fixture: &Fixture| journal.keep(fixture, fixture.synthetic, fixture.candidates.len());
    let frozen = Event::SnapshotFrozen {
        snapshot: journal.keep(snapshot, false, 0)?,
        fixture: fixture.map(kept).transpose()?,
    };
    journal.record(id, &frozen)?;

    // Those that were added meanwhile may have taken a default that this snapshot forbids.
    let gates = Gates::new(run.contract, Some(snapshot.clone()));
    for mut candidate in
        reader.candidates()?.into_iter().filter(|c| c.state == CandidateState::Proposed)
    {
        let identity = gates.identify(&candidate.proposal, candidate.by);
        match reader.with_fingerprint(&identity.fingerprint)? {
            None => journal
                .record(id, &Event::CandidateSettingsResolved { id: candidate.id, identity })?,
            Some(twin) if twin != candidate.id => {
                gates.apply(journal, id, &mut candidate, duplicate())?
            }
            Some(_) => {}
        }
    }
    Ok(())
}
