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
    AdapterMode, CandidateState, Fixture, Lab, Model, PolicyFiles, ResearchError, Result,
    RunSummary, Snapshot, stop,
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
    /// Keep polling a live run until it ends, and not just once.
    pub wait: bool,
    /// For a run that repairs.
    pub model: Option<&'a dyn Model>,
}

impl<'a> Execution<'a> {
    pub fn new(cancel: &'a Cancel) -> Self {
        const FROZEN: &PolicyFiles = &PolicyFiles { routing: None, limits: None, taxonomy: None };
        Self {
            fixture: None,
            policies: FROZEN,
            cancel,
            cancelled_as: stop::HUMAN,
            wait: false,
            model: None,
        }
    }
}

impl Lab {
    /// Starts or resumes a replay, and returns when it has completed or stopped.
    pub fn execute(&self, id: &str, execution: &Execution) -> Result<RunSummary> {
        let frozen: Option<Fixture> = self.read(|db| {
            let reader = RunReader { db, id };
            let run = reader.get()?;
            match (run.contract.adapter_mode, execution.fixture) {
                (AdapterMode::Live, _) => Err(ResearchError::NotAsFrozen("adapter")),
                (_, Some(_)) => Ok(None),
                (_, None) => reader.kept(&run.fixture),
            }
        })?;
        let fixture = execution.fixture.or(frozen.as_ref()).ok_or(ResearchError::NoFixture)?;
        let execution = Execution { fixture: Some(fixture), ..*execution };
        self.execute_with(id, &mut Replay::new(fixture), &execution)
    }

    /// The same with any adapter of the run's mode.
    pub fn execute_with(
        &self,
        id: &str,
        adapter: &mut dyn Adapter,
        execution: &Execution,
    ) -> Result<RunSummary> {
        let contract = self.contract(id)?;
        contract.policies.require_same(execution.policies)?;
        if adapter.mode() != contract.adapter_mode {
            return Err(ResearchError::NotAsFrozen("adapter"));
        }
        let only_worker = self.only_worker(id)?;
        let journal = Journal::open(self)?;
        match (adapter.snapshot(), execution.fixture) {
            (Some(snapshot), fixture) => freeze(&journal, id, snapshot, fixture)?,
            (None, Some(_)) => return Err(ResearchError::LiveWithFixture),
            (None, None) => {}
        }
        Worker::new(self, journal, id, adapter, execution)?.run()?;
        drop(only_worker);
        self.status(id)
    }

    /// Freezes a fixture without executing, so that candidates can be checked against it first.
    pub fn freeze_fixture(&self, id: &str, fixture: &Fixture) -> Result<()> {
        self.write(|journal| freeze(journal, id, &fixture.metadata, Some(fixture)))
    }

    pub fn has_fixture(&self, id: &str) -> Result<bool> {
        self.read(|db| Ok(RunReader { db, id }.get()?.fixture.is_some()))
    }

    pub(super) fn only_worker(&self, id: &str) -> Result<FileLock> {
        // This proves that the ID is one of ours, before it names a file.
        self.contract(id)?;
        FileLock::acquire(&self.lock_file(id), Access::Exclusive, WORKER_WAIT)?
            .ok_or(ResearchError::RunBusy)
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
    if run.contract.adapter_mode == AdapterMode::Live && fixture.is_some() {
        return Err(ResearchError::LiveWithFixture);
    }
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
    let cell = &run.contract.cell;
    if let Some(other) = fixture.map(|fixture| fixture.cell(cell)).filter(|own| own != cell) {
        return Err(ResearchError::OtherCell { run: cell.to_string(), fixture: other.to_string() });
    }
    for parent in fixture
        .iter()
        .flat_map(|fixture| &fixture.candidates)
        .filter(|proposal| proposal.parent_place().is_none())
        .filter_map(|proposal| proposal.parent_candidate_id.as_ref())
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
