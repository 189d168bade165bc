//! How a run stands.

use std::time::Duration;

use alpha_base::lock::{Access, FileLock};
use jiff::Timestamp;
use serde::Serialize;

use super::CheckHistory;
use crate::ledger::RunReader;
use crate::{AdapterMode, CandidateState, Cell, Contract, Lab, Result, RunStatus, stop};

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct RunSummary {
    pub run_id: String,
    pub name: Option<String>,
    pub status: RunStatus,
    pub stop_reason: Option<String>,
    /// How it stands, in a sentence.
    pub standing: String,
    /// It is `RUNNING`, but its process has died. Resuming loses nothing.
    pub interrupted: bool,
    /// It is paused, and the app goes on with it when it can.
    pub resumes_itself: bool,
    pub adapter_mode: AdapterMode,
    pub synthetic: bool,
    pub dataset: String,
    pub cell: Cell,
    pub created_at: Timestamp,
    pub distinct_candidates: u32,
    pub simulation_attempts: u32,
    pub unfinished: u32,
    /// Of the unfinished, those that have never been sent.
    pub untried: u32,
    pub simulating: u32,
    /// Requests whose outcome is unknown.
    pub in_doubt: u32,
    pub survivors: u32,
    /// Proposals of the fixture that are still to be taken.
    pub upcoming: u32,
    /// Repairs that were not asked for, because no approved card fits.
    pub repairs_without_card: u32,
}

impl Lab {
    pub(crate) fn summary(&self, reader: RunReader) -> Result<RunSummary> {
        let (run, usage) = (reader.get()?, reader.usage()?);
        let states: Vec<(CandidateState, u32)> = reader.tally("candidates", "state")?;
        let count = |wanted: fn(CandidateState) -> bool| {
            states.iter().filter(|(state, _)| wanted(*state)).map(|(_, n)| n).sum()
        };
        let mut facts = reader.db.prepare_cached(
            "SELECT coalesce(synthetic, 0), coalesce(proposals, 0),
                    (SELECT count(*) FROM simulation_attempts WHERE run_id = ?1 AND in_doubt),
                    (SELECT count(DISTINCT candidate_id) FROM decisions WHERE run_id = ?1 AND state IS NULL
                         AND decision ->> '$.reason_codes[0]' = 'REPAIR_SKIPPED_NO_APPROVED_CARD'
                         AND NOT EXISTS (SELECT 1 FROM lineage_edges WHERE parent_id = candidate_id)),
                    EXISTS (SELECT 1 FROM attended_runs WHERE run_id = ?1),
                    (SELECT error FROM llm_requests WHERE run_id = ?1 ORDER BY rowid DESC LIMIT 1)
             FROM runs LEFT JOIN metadata_snapshots ON metadata_snapshots.id = fixture WHERE runs.id = ?1",
        )?;
        let (synthetic, offered, in_doubt, repairs_without_card, is_attended, model_error): (
            _,
            u32,
            u32,
            _,
            bool,
            Option<String>,
        ) = facts.query_one([reader.id], |row| row.try_into())?;
        let interrupted = run.status == RunStatus::Running
            && FileLock::acquire(&self.lock_file(reader.id), Access::Shared, Duration::ZERO)?
                .is_some();
        let unfinished = count(CandidateState::is_unfinished);
        let reason = run.stop_reason.as_deref().unwrap_or_default();
        let mut standing = String::from(match run.status {
            RunStatus::Created => "It has not been started.",
            RunStatus::Running if interrupted => "Its process ended early. Resuming loses nothing.",
            RunStatus::Running => "It is running.",
            RunStatus::Stopped if reason == stop::UNRESOLVED_UNKNOWN && in_doubt == 0 => {
                "No outcome is in doubt any more. Resume to go on."
            }
            RunStatus::Stopped => stop::in_words(reason),
            RunStatus::Completed if unfinished > 0 => {
                "Candidates have been added since it completed."
            }
            RunStatus::Completed => "Every candidate has reached its end.",
        });
        standing
            .extend(model_error.filter(|_| reason == stop::MODEL).map(|why| format!(" {why}.")));
        let Contract { dataset, cell, adapter_mode, policies, .. } = run.contract;
        Ok(RunSummary {
            run_id: reader.id.into(),
            name: reader.name()?,
            status: run.status,
            standing,
            resumes_itself: is_attended && (interrupted || stop::is_pause(reason)),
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
            untried: count(|state| state <= CandidateState::Queued),
            simulating: count(|state| state == CandidateState::Simulating),
            in_doubt,
            survivors: count(CandidateState::survives) - CheckHistory::outdated_passes(reader)?,
            upcoming: offered
                .min(policies.limits.initial_candidates.get())
                .saturating_sub(run.proposals_taken),
            repairs_without_card,
        })
    }
}
