//! Starting an execution: one worker per run, and only under the contract that the run froze.

use std::time::Duration;

use alpha_base::cancel::Cancel;
use alpha_base::lock::{Access, FileLock};

use super::freezing::freeze;
use super::worker::Worker;
use crate::adapter::{Adapter, Replay};
use crate::ledger::RunReader;
use crate::local::{Backtester, Local, require_unsealed};
use crate::search::Ending;
use crate::{
    Fixture, Lab, Model, PolicyFiles, ResearchError, Result, RunId, RunKind, RunSummary, StopReason,
};

/// Long enough for a worker that has been told to stop to do so.
const WORKER_WAIT: Duration = Duration::from_secs(2);

/// What is left out means what the run has frozen.
pub struct Execution<'a> {
    pub fixture: Option<&'a Fixture>,
    pub policies: &'a PolicyFiles,
    pub cancel: &'a Cancel,
    /// The reason to stop with, if it is cancelled.
    pub cancelled_as: StopReason,
    /// Keep polling a live run until it ends, and not just once.
    pub wait: bool,
    /// For a run that repairs.
    pub model: Option<&'a dyn Model>,
    /// A candidate that has been simulated before takes that result.
    pub reuse: bool,
}

impl<'a> Execution<'a> {
    pub fn new(cancel: &'a Cancel) -> Self {
        const FROZEN: &PolicyFiles = &PolicyFiles { routing: None, limits: None, taxonomy: None };
        Self {
            fixture: None,
            policies: FROZEN,
            cancel,
            cancelled_as: StopReason::ByPerson,
            wait: false,
            model: None,
            reuse: false,
        }
    }
}

/// Starts and resumes runs.
#[derive(Clone, Copy)]
pub struct Executor<'a> {
    pub(crate) lab: &'a Lab,
}

impl Executor<'_> {
    /// Starts or resumes a replay, and returns when it has completed or stopped.
    pub fn replay(self, id: &RunId, execution: &Execution) -> Result<RunSummary> {
        let frozen: Option<Fixture> = self.lab.read(|db| {
            let reader = RunReader { db, id };
            let run = reader.get()?;
            match run.contract.kind {
                RunKind::Replay if execution.fixture.is_some() => Ok(None),
                RunKind::Replay => reader.frozen(&run.fixture),
                RunKind::Live { .. } | RunKind::Local(_) => {
                    Err(ResearchError::NotAsFrozen("adapter"))
                }
            }
        })?;
        let fixture = execution.fixture.or(frozen.as_ref()).ok_or(ResearchError::NoFixture)?;
        let execution = Execution { fixture: Some(fixture), ..*execution };
        self.execute(id, &mut Replay::new(fixture), &execution)
    }

    /// The same for a local run, on the version of the prices that it froze. A search goes on to
    /// its verdict first.
    pub fn local(self, id: &RunId, execution: &Execution) -> Result<RunSummary> {
        let contract = self.lab.runs().contract(id)?;
        let backtester = match &contract.kind {
            RunKind::Local(prices) => {
                require_unsealed(self.lab, &contract.dataset, prices.last_day)?;
                Backtester::new(self.lab, &contract.dataset, prices)?
            }
            RunKind::Replay | RunKind::Live { .. } => {
                return Err(ResearchError::NotAsFrozen("adapter"));
            }
        };
        self.execute(id, &mut Local::new(self.lab, id, execution.cancel, backtester), execution)
    }

    /// The same with any adapter of the run's mode.
    pub fn execute(
        self,
        id: &RunId,
        adapter: &mut dyn Adapter,
        execution: &Execution,
    ) -> Result<RunSummary> {
        let contract = self.lab.runs().contract(id)?;
        contract.policies.require_same(execution.policies)?;
        if adapter.mode() != contract.kind.mode() {
            return Err(ResearchError::NotAsFrozen("adapter"));
        }
        let only_worker = self.lock(id)?;
        if !self.lab.searches().pursue(id, execution, Ending::WhenSpent)? {
            return self.lab.runs().summary(id);
        }
        let journal = self.lab.journal()?;
        match (adapter.metadata(), execution.fixture) {
            (Some(metadata), fixture) => freeze(&journal, id, metadata, fixture)?,
            (None, Some(_)) => return Err(ResearchError::TakesNoFixture(adapter.mode())),
            (None, None) => {}
        }
        Worker::new(self.lab, journal, id, adapter, execution)?.run()?;
        drop(only_worker);
        self.lab.runs().summary(id)
    }

    /// Whoever holds it is the run's only worker.
    pub(crate) fn lock(self, id: &RunId) -> Result<FileLock> {
        // This proves that the ID is one of ours, before it names a file.
        self.lab.runs().contract(id)?;
        FileLock::acquire(&self.lab.lock_file(id.as_ref()), Access::Exclusive, WORKER_WAIT)?
            .ok_or(ResearchError::RunBusy)
    }
}
