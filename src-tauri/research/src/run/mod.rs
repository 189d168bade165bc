//! Runs, from their contract to their last event.

mod backtests;
mod contract;
mod execute;
mod forms;
mod freezing;
mod gates;
mod handover;
mod kind;
mod name;
mod new;
mod platform;
mod presets;
mod readiness;
mod recording;
mod repairs;
mod results;
mod schedule;
mod simulate;
mod summary;
mod verify;
mod worker;

use alpha_base::secrets;
pub use contract::{Cell, Contract};
pub use execute::{Execution, Executor};
pub use forms::{DatasetChoices, LiveForm, ReplayForm};
pub use freezing::Fixtures;
pub(crate) use gates::{Gates, Verdict, validation_started};
pub use handover::Resolution;
pub use kind::{FrozenPrices, RunKind};
pub use name::RunName;
pub use new::{NewRun, ResultSource};
pub use platform::{CheckReport, Checkable, PlatformChecks};
pub use presets::{Budget, Thresholds, ThresholdsChoice};
pub(crate) use readiness::CheckHistory;
pub use summary::RunSummary;
pub use verify::Verified;

use crate::ledger::{Event, RunReader};
use crate::{Added, Lab, Recompute, ResearchError, Result, RunId, RunStatus, StopCause};

/// Creates, lists, names, stops and verifies runs.
#[derive(Clone, Copy)]
pub struct Runs<'a> {
    pub(crate) lab: &'a Lab,
}

impl Runs<'_> {
    /// The run, its name and its first candidates are stored together, or not at all.
    pub fn create(self, new: NewRun) -> Result<(RunId, Added)> {
        let contract = new.checked_contract()?;
        self.lab.write(|journal| new.store(contract, journal))
    }

    /// The newest first.
    pub fn list(self) -> Result<Vec<RunSummary>> {
        self.summaries("SELECT id FROM runs ORDER BY rowid DESC")
    }

    pub fn summary(self, id: &RunId) -> Result<RunSummary> {
        self.lab.read(|db| RunSummary::of(self.lab, RunReader { db, id }))
    }

    pub fn contract(self, id: &RunId) -> Result<Contract> {
        self.lab.read(|db| Ok(RunReader { db, id }.get()?.contract))
    }

    pub fn rename(self, id: &RunId, name: &RunName) -> Result<()> {
        self.lab.write(|journal| journal.run(id).get().and_then(|_| name.store(journal, id)))
    }

    /// A worker in any process notices before its next candidate or retry, or during a backtest.
    pub fn stop(self, id: &RunId, cause: StopCause) -> Result<RunSummary> {
        let reason = StopCause::from(&*secrets::redact(cause.as_str().trim()));
        if !(1..=1000).contains(&reason.as_str().chars().count()) {
            return Err(ResearchError::bad("The reason", "it must have 1 to 1,000 characters"));
        }
        self.lab.write(|journal| match journal.run(id).get()?.status {
            RunStatus::Completed => Err(ResearchError::AlreadyCompleted),
            _ => journal.record(id, &Event::RunStopped { reason }),
        })?;
        self.summary(id)
    }

    /// Marks a run as one that the app resumes by itself after a pause.
    pub fn enable_auto_resume(self, id: &RunId) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO attended_runs VALUES (?)";
        self.lab.write(|journal| Ok(journal.db.execute(sql, [id]).map(drop)?))
    }

    /// Those that resume by themselves, and are paused or were interrupted. It creates no ledger.
    pub fn paused(self) -> Result<Vec<RunSummary>> {
        let sql =
            "SELECT id FROM attended_runs JOIN runs ON id = run_id WHERE status != 'COMPLETED'";
        let mut runs = if self.lab.path().exists() { self.summaries(sql)? } else { Vec::new() };
        runs.retain(|run| run.resumes_itself);
        Ok(runs)
    }

    /// Settles each simulation whose outcome is unknown, and returns how many there were.
    pub fn resolve(self, id: &RunId, resolution: Resolution) -> Result<u32> {
        let _only_worker = self.lab.executor().lock(id)?;
        self.lab.write(|journal| handover::resolve(journal, id, resolution))
    }

    /// Creates a run under the same contract, and moves the untried candidates there, so that
    /// resuming the old one cannot simulate them again.
    pub fn copy(self, id: &RunId) -> Result<(RunId, Added)> {
        let _only_worker = self.lab.executor().lock(id)?;
        self.lab.write(|journal| handover::copy(journal, id))
    }

    /// Derives the run again from its events, and fails with the first difference. A local run's
    /// results are computed again, which counts as no trial.
    pub fn verify(self, id: &RunId) -> Result<Verified> {
        self.verify_with(id, &Recompute::default())
    }

    /// The same, with a choice of a search's trials.
    pub fn verify_with(self, id: &RunId, trials: &Recompute) -> Result<Verified> {
        let verified = self.lab.read(|db| verify::verify(self.lab, RunReader { db, id }))?;
        Ok(Verified { trials_computed: self.lab.searches().verify(id, trials)?, ..verified })
    }

    fn summaries(self, ids: &str) -> Result<Vec<RunSummary>> {
        self.lab.read(|db| {
            let mut ids = db.prepare_cached(ids)?;
            let ids = ids.query_map([], |row| row.get::<_, RunId>(0))?;
            ids.map(|id| RunSummary::of(self.lab, RunReader { db, id: &id? })).collect()
        })
    }
}
