//! Creating, listing and stopping runs.

mod contract;
mod execute;
mod gates;
mod handover;
mod name;
mod platform;
mod presets;
mod readiness;
mod recording;
mod repairs;
mod simulate;
mod summary;
mod traffic;
mod verify;
mod worker;

use alpha_base::secrets;
pub use contract::{Cell, Contract};
pub use execute::Execution;
pub(crate) use gates::{Gates, Verdict, validation_started};
pub use handover::Resolution;
pub use name::RunName;
pub use platform::{CheckReport, Checkable};
pub use presets::{Budget, Thresholds};
pub(crate) use readiness::CheckHistory;
pub use summary::RunSummary;
pub use verify::Verified;

use crate::ledger::{Event, RunReader, new_id};
use crate::{AdapterMode, Fixture, Lab, ResearchError, Result, RunStatus, Snapshot};

impl Lab {
    /// Returns the replay's ID. A fixture that is given now is frozen now.
    pub fn create_run(&self, contract: Contract, fixture: Option<&Fixture>) -> Result<String> {
        let contract = Contract { adapter_mode: AdapterMode::Replay, ..contract };
        self.create(contract, fixture.map(|fixture| &fixture.metadata), fixture)
    }

    pub fn create_live_run(&self, contract: Contract, snapshot: &Snapshot) -> Result<String> {
        self.create(contract.live_on(snapshot), Some(snapshot), None)
    }

    /// The newest first.
    pub fn runs(&self) -> Result<Vec<RunSummary>> {
        self.summaries("SELECT id FROM runs ORDER BY rowid DESC")
    }

    pub fn status(&self, id: &str) -> Result<RunSummary> {
        self.read(|db| self.summary(RunReader { db, id }))
    }

    pub fn contract(&self, id: &str) -> Result<Contract> {
        self.read(|db| Ok(RunReader { db, id }.get()?.contract))
    }

    /// A worker in any process notices before its next candidate or retry.
    pub fn stop(&self, id: &str, reason: &str) -> Result<RunSummary> {
        let reason = secrets::redact(reason.trim()).into_owned();
        if !(1..=1000).contains(&reason.chars().count()) {
            return Err(ResearchError::bad("The reason", "it must have 1 to 1,000 characters"));
        }
        self.write(|journal| match journal.run(id).get()?.status {
            RunStatus::Completed => Err(ResearchError::AlreadyCompleted),
            _ => journal.record(id, &Event::RunStopped { reason }),
        })?;
        self.status(id)
    }

    /// Marks a run as one that the app resumes by itself after a pause.
    pub fn attend(&self, id: &str) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO attended_runs VALUES (?)";
        self.write(|journal| Ok(journal.db.execute(sql, [id]).map(drop)?))
    }

    /// The attended runs that are paused or were interrupted. It creates no ledger.
    pub fn paused_runs(&self) -> Result<Vec<RunSummary>> {
        let sql =
            "SELECT id FROM attended_runs JOIN runs ON id = run_id WHERE status != 'COMPLETED'";
        let mut runs = if self.path().exists() { self.summaries(sql)? } else { Vec::new() };
        runs.retain(|run| run.resumes_itself);
        Ok(runs)
    }

    fn summaries(&self, ids: &str) -> Result<Vec<RunSummary>> {
        self.read(|db| {
            let mut ids = db.prepare_cached(ids)?;
            let ids = ids.query_map([], |row| row.get::<_, String>(0))?;
            ids.map(|id| self.summary(RunReader { db, id: &id? })).collect()
        })
    }

    fn create(
        &self,
        contract: Contract,
        snapshot: Option<&Snapshot>,
        fixture: Option<&Fixture>,
    ) -> Result<String> {
        contract.check()?;
        contract.check_defaults(snapshot.unwrap_or(&Snapshot::default()))?;
        let id = new_id();
        self.write(|journal| {
            journal.record(&id, &Event::RunCreated { contract: contract.into() })?;
            snapshot.map_or(Ok(()), |snapshot| execute::freeze(journal, &id, snapshot, fixture))
        })?;
        Ok(id)
    }
}
