//! A run's status and counts.

use std::time::Duration;

use alpha_base::lock::{Access, FileLock};
use alpha_base::sqlite::AsJson;
use jiff::Timestamp;
use serde::Serialize;

use super::CheckHistory;
use crate::ledger::RunReader;
use crate::memory::FROM_ELSEWHERE;
use crate::{
    AdapterMode, Basis, CandidateState, Cell, Contract, Lab, Result, RunId, RunKind, RunStatus,
    SearchStatus, SearchVerdict, StopCause, StopReason,
};

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct RunSummary {
    pub run_id: RunId,
    pub name: Option<String>,
    pub status: RunStatus,
    #[specta(skip)]
    pub stop_reason: Option<StopCause>,
    /// The same, unless a person gave words of their own.
    pub stop_code: Option<StopReason>,
    /// The status, in a sentence.
    #[serde(rename = "standing")]
    pub status_text: String,
    /// It is `RUNNING`, but its process has died. Resuming loses nothing.
    pub interrupted: bool,
    /// It is paused, and the app goes on with it when it can.
    pub resumes_itself: bool,
    pub adapter_mode: AdapterMode,
    pub synthetic: bool,
    /// For a local run, or a replay of one.
    pub basis: Option<Basis>,
    pub search: Option<SearchStatus>,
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
    /// Candidates that took an earlier result.
    pub reused: u32,
    /// Proposals of the fixture that are still to be taken.
    pub upcoming: u32,
    /// Repairs that were not asked for, because no approved card fits.
    pub repairs_without_card: u32,
}

/// What the other tables add to a run's own row.
struct Facts {
    synthetic: bool,
    offered: u32,
    in_doubt: u32,
    repairs_without_card: u32,
    is_attended: bool,
    model_error: Option<String>,
    reused: u32,
    recorded_basis: Option<Basis>,
}

impl Facts {
    fn of(row: &rusqlite::Row) -> rusqlite::Result<Self> {
        Ok(Self {
            synthetic: row.get(0)?,
            offered: row.get(1)?,
            in_doubt: row.get(2)?,
            repairs_without_card: row.get(3)?,
            is_attended: row.get(4)?,
            model_error: row.get(5)?,
            reused: row.get(6)?,
            recorded_basis: row.get::<_, Option<_>>(7)?.map(|AsJson(basis)| basis),
        })
    }
}

impl RunSummary {
    pub(crate) fn of(lab: &Lab, reader: RunReader) -> Result<Self> {
        let (run, usage) = (reader.get()?, reader.usage()?);
        let states: Vec<(CandidateState, u32)> = reader.tally("candidates", "state")?;
        let count = |wanted: fn(CandidateState) -> bool| {
            states.iter().filter(|(state, _)| wanted(*state)).map(|(_, n)| n).sum()
        };
        let mut facts = reader.db.prepare_cached(&format!(
            "SELECT coalesce(synthetic, 0), coalesce(proposals, 0),
                    (SELECT count(*) FROM simulation_attempts WHERE run_id = ?1 AND in_doubt),
                    (SELECT count(DISTINCT candidate_id) FROM decisions WHERE run_id = ?1 AND state IS NULL
                         AND gate = 'G5_SEARCH_CONTROL'
                         AND decision ->> '$.reason_codes[0]' = 'REPAIR_SKIPPED_NO_APPROVED_CARD'
                         AND NOT EXISTS (SELECT 1 FROM lineage_edges WHERE parent_id = candidate_id)),
                    EXISTS (SELECT 1 FROM attended_runs WHERE run_id = ?1),
                    (SELECT error FROM llm_requests WHERE run_id = ?1 ORDER BY rowid DESC LIMIT 1),
                    (SELECT count(*) FROM {FROM_ELSEWHERE} AND reused_results.run_id = ?1), basis
             FROM runs LEFT JOIN metadata_snapshots ON metadata_snapshots.id = fixture WHERE runs.id = ?1",
        ))?;
        let Facts {
            synthetic,
            offered,
            in_doubt,
            repairs_without_card,
            is_attended,
            model_error,
            reused,
            recorded_basis,
        } = facts.query_one([reader.id], Facts::of)?;
        let basis = Basis::of_run(reader, &run.contract)?.or(recorded_basis);
        // A backtest that a kill cut short is simply made again.
        let in_doubt = match run.contract.kind {
            RunKind::Replay | RunKind::Live { .. } => in_doubt,
            RunKind::Local(_) => 0,
        };
        let interrupted = run.status == RunStatus::Running
            && FileLock::acquire(
                &lab.lock_file(reader.id.as_ref()),
                Access::Shared,
                Duration::ZERO,
            )?
            .is_some();
        let unfinished = count(CandidateState::is_unfinished);
        let stop_code = run.stop_reason.as_ref().and_then(StopCause::reason);
        let outdated = CheckHistory::outdated_passes(reader)?;
        let search = SearchStatus::of(reader)?;
        let verdict = search.as_ref().and_then(|search| search.verdict);
        let mut status_text = String::from(match run.status {
            RunStatus::Created => "It has not been started.",
            RunStatus::Running if interrupted => {
                "It was cut short. Nothing was lost, and it can be resumed."
            }
            RunStatus::Running => "It is running.",
            RunStatus::Stopped
                if stop_code == Some(StopReason::SimulationUnknown) && in_doubt == 0 =>
            {
                "No outcome is in doubt any more. Resume to go on."
            }
            RunStatus::Stopped => run.stop_reason.as_ref().map_or("", StopCause::in_words),
            RunStatus::Completed if unfinished > 0 => {
                "Candidates have been added since it completed."
            }
            RunStatus::Completed => match verdict {
                None => "No candidate is left to test.",
                Some(SearchVerdict::Luck) => "What the search found is likely luck.",
                Some(SearchVerdict::Signal) => "What the search found is worth a look.",
            },
        });
        status_text.extend(
            model_error
                .filter(|_| stop_code == Some(StopReason::ModelUnavailable))
                .map(|why| format!(" {why}.")),
        );
        let Contract { dataset, cell, kind, policies, .. } = run.contract;
        Ok(Self {
            run_id: reader.id.clone(),
            name: reader.name()?,
            status: run.status,
            status_text,
            stop_code,
            resumes_itself: is_attended
                && (interrupted || stop_code.is_some_and(StopReason::is_pause)),
            stop_reason: run.stop_reason,
            interrupted,
            adapter_mode: kind.mode(),
            synthetic: synthetic || basis.as_ref().is_some_and(|basis| basis.synthetic),
            basis,
            search,
            reused,
            dataset,
            cell,
            created_at: run.created_at,
            distinct_candidates: usage.candidates
                - count(|state| state == CandidateState::Duplicate),
            simulation_attempts: usage.attempts,
            unfinished,
            untried: count(CandidateState::is_untried),
            simulating: count(|state| state == CandidateState::Simulating),
            in_doubt,
            survivors: count(CandidateState::survives)
                - outdated.values().filter(|state| !state.survives()).count() as u32,
            upcoming: offered
                .min(policies.limits.initial_candidates.get())
                .saturating_sub(run.proposals_taken),
            repairs_without_card,
        })
    }
}
