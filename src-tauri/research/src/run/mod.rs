//! Creating, listing and stopping runs.

mod contract;
mod execute;
mod gates;
mod simulate;
mod verify;
mod worker;

use std::time::Duration;

use alpha_base::lock::{Access, FileLock};
use alpha_base::secrets;
pub use contract::{Cell, Contract};
pub use execute::Execution;
pub(crate) use gates::Gates;
use jiff::Timestamp;
use serde::Serialize;
pub use verify::Verified;

use crate::ledger::{Event, RunReader, new_id};
use crate::{AdapterMode, CandidateState, Fixture, Lab, ResearchError, Result, RunStatus};

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct RunSummary {
    pub run_id: String,
    pub status: RunStatus,
    pub stop_reason: Option<String>,
    /// How it stands, in a sentence.
    pub standing: String,
    /// It is `RUNNING`, but its process has died. Resuming loses nothing.
    pub interrupted: bool,
    pub adapter_mode: AdapterMode,
    pub synthetic: bool,
    pub dataset: String,
    pub cell: Cell,
    pub created_at: Timestamp,
    pub distinct_candidates: u32,
    pub simulation_attempts: u32,
    pub unfinished: u32,
    pub survivors: u32,
    /// Proposals of the fixture that are still to be taken.
    pub upcoming: u32,
}

impl Lab {
    /// Returns the run's ID. A fixture that is given now is frozen now.
    pub fn create_run(&self, contract: Contract, fixture: Option<&Fixture>) -> Result<String> {
        contract.check()?;
        let id = new_id();
        self.write(|journal| {
            journal.record(&id, &Event::RunCreated { contract: contract.into() })?;
            fixture.map_or(Ok(()), |fixture| {
                execute::freeze(journal, &id, &fixture.metadata, Some(fixture))
            })
        })?;
        Ok(id)
    }

    /// The newest first.
    pub fn runs(&self) -> Result<Vec<RunSummary>> {
        self.read(|db| {
            let mut ids = db.prepare("SELECT id FROM runs ORDER BY rowid DESC")?;
            let ids = ids.query_map([], |row| row.get::<_, String>(0))?;
            ids.map(|id| self.summary(RunReader { db, id: &id? })).collect()
        })
    }

    pub fn status(&self, id: &str) -> Result<RunSummary> {
        self.read(|db| self.summary(RunReader { db, id }))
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

    /// A replay has no alpha on the platform, and its recorded checks promote nothing.
    pub fn platform_check(&self, candidate: &str) -> Result<std::convert::Infallible> {
        self.timeline(candidate)?;
        Err(ResearchError::NotLive("A platform check"))
    }

    pub(crate) fn summary(&self, reader: RunReader) -> Result<RunSummary> {
        let (run, usage) = (reader.get()?, reader.usage()?);
        let states: Vec<(CandidateState, u32)> = reader.tally("candidates", "state")?;
        let count = |wanted: fn(CandidateState) -> bool| {
            states.iter().filter(|(state, _)| wanted(*state)).map(|(_, n)| n).sum()
        };
        let mut about_fixture = reader
            .db
            .prepare_cached("SELECT synthetic, proposals FROM metadata_snapshots WHERE id = ?")?;
        let about = run
            .fixture
            .as_ref()
            .map(|hash| about_fixture.query_one([hash], |row| <(bool, u32)>::try_from(row)));
        let (synthetic, offered) = about.transpose()?.unwrap_or_default();
        let interrupted = run.status == RunStatus::Running
            && FileLock::acquire(&self.lock_file(reader.id), Access::Shared, Duration::ZERO)?
                .is_some();
        let unfinished = count(CandidateState::is_unfinished);
        let standing = match run.status {
            RunStatus::Created => "It has not been started.",
            RunStatus::Running if interrupted => "Its process ended early. Resuming loses nothing.",
            RunStatus::Running => "It is running.",
            RunStatus::Stopped => {
                crate::stop::in_words(run.stop_reason.as_deref().unwrap_or_default())
            }
            RunStatus::Completed if unfinished > 0 => {
                "Candidates have been added since it completed."
            }
            RunStatus::Completed => "Every candidate has reached its end.",
        };
        let Contract { dataset, cell, adapter_mode, policies, .. } = run.contract;
        Ok(RunSummary {
            run_id: reader.id.into(),
            status: run.status,
            standing: standing.into(),
            stop_reason: run.stop_reason,
            interrupted,
            adapter_mode,
            synthetic,
            dataset,
            cell,
            created_at: run.created_at,
            distinct_candidates: usage.candidates
                - count(|state| state == CandidateState::Duplicate),
            simulation_attempts: usage.attempts,
            unfinished,
            survivors: count(CandidateState::survives),
            upcoming: offered
                .min(policies.limits.initial_candidates.get())
                .saturating_sub(run.proposals_taken),
        })
    }
}
