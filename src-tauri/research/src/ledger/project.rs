//! What each event does to the tables. Nothing else writes them.

use alpha_base::sqlite::AsJson;
use jiff::Timestamp;
use rusqlite::{Connection, ToSql, params};

use super::{Decision, Event, Identity};
use crate::vocabulary::{AttemptState, Proposer};
use crate::{CandidateId, CandidateState, ResearchError, Result, RunId, RunStatus, StopCause};

/// It refuses a move that is not allowed.
pub(crate) fn project(db: &Connection, run: &RunId, at: Timestamp, event: &Event) -> Result<()> {
    let execute = |sql: &str, values: &[&dyn ToSql]| db.prepare_cached(sql)?.execute(values);
    let set_status = |status: RunStatus, reason: Option<&StopCause>| {
        execute(
            "UPDATE runs SET status = ?, stop_reason = ? WHERE id = ?",
            params![status, reason, run],
        )
    };
    let decide = |candidate: &CandidateId, state: Option<CandidateState>, decision: &Decision| {
        let values = params![
            decision.id,
            run,
            candidate,
            at,
            state,
            decision.gate,
            decision.outcome,
            AsJson(decision)
        ];
        execute("INSERT INTO decisions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", values)
    };
    let (mut taken, mut candidates, mut attempts) = (false, false, false);
    match event {
        Event::RunCreated { contract } => execute(
            "INSERT INTO runs (id, created_at, contract, status) VALUES (?, ?, ?, ?)",
            params![run, at, AsJson(contract), RunStatus::Created],
        ),
        Event::MetadataFrozen { metadata, fixture } => execute(
            "UPDATE runs SET snapshot = ?, fixture = ? WHERE id = ?",
            params![metadata, fixture, run],
        ),
        Event::RunRunning {} => set_status(RunStatus::Running, None),
        Event::RunStopped { reason } => set_status(RunStatus::Stopped, Some(reason)),
        Event::RunCompleted {} => set_status(RunStatus::Completed, None),
        Event::CandidateProposed { id, by, proposal, identity } => {
            (taken, candidates) = (*by == Proposer::Adapter, true);
            let Identity { settings, fingerprint, content_hash, .. } = identity;
            execute(
                "INSERT INTO candidates
                 VALUES (?1, ?2, (SELECT distinct_candidates + 1 FROM runs WHERE id = ?2), ?, ?, ?, ?, ?, ?, 'PROPOSED', NULL)",
                params![id, run, by, proposal.expression, AsJson(proposal), AsJson(settings), fingerprint, content_hash],
            )?;
            proposal.parent_candidate_id.as_ref().map_or(Ok(0), |parent| {
                let values = params![
                    id,
                    run,
                    parent,
                    proposal.generation_number,
                    proposal.changed_dimension
                ];
                execute("INSERT INTO lineage_edges VALUES (?, ?, ?, ?, ?)", values)
            })
        }
        Event::CandidateSettingsResolved { id, identity } => execute(
            "UPDATE candidates SET settings = ?, fingerprint = ?, content_hash = ? WHERE id = ?",
            params![AsJson(&identity.settings), identity.fingerprint, identity.content_hash, id],
        ),
        Event::DuplicateReused { id, by, decision } => {
            taken = *by == Proposer::Adapter;
            decide(id, None, decision)
        }
        Event::CandidateTransition { id, from, to, decision } => {
            let metrics =
                decision.metrics.as_ref().filter(|_| *to == CandidateState::Completed).map(AsJson);
            let sql = "UPDATE candidates SET state = ?, metrics = coalesce(?, metrics) WHERE id = ? AND state = ?";
            if from.gate_to(*to) != Some(decision.gate)
                || execute(sql, params![to, metrics, id, from])? == 0
            {
                return Err(ResearchError::IllegalMove { id: id.clone(), from: *from, to: *to });
            }
            if *to == CandidateState::Invalid {
                execute(
                    "UPDATE runs SET uncounted_candidates = uncounted_candidates + 1
                     WHERE id = ? AND (SELECT source FROM candidates WHERE id = ?) = ?",
                    params![run, id, Proposer::Person],
                )?;
            }
            decide(id, Some(*to), decision)
        }
        Event::SimulationAttemptStarted { id, candidate_id, number, key } => {
            attempts = true;
            execute(
                "INSERT INTO simulation_attempts VALUES (?, ?, ?, ?, ?, ?, 1, ?, NULL, NULL)",
                params![id, run, candidate_id, number, key, AttemptState::Pending, at],
            )
        }
        Event::SimulationRequestNoted { id, in_doubt, external_id } => execute(
            "UPDATE simulation_attempts
             SET in_doubt = ?1, external_id = ?2, sent_at = iif(?1 AND ?2 IS NULL, ?3, sent_at) WHERE id = ?4",
            params![in_doubt, external_id, at, id],
        ),
        Event::SimulationAttemptEnded { id, state, result } => execute(
            "UPDATE simulation_attempts SET state = ?, in_doubt = 0, result = ? WHERE id = ?",
            params![state, AsJson(result), id],
        ),
        Event::ResultReused { id, candidate_id, origin, result } => {
            execute(
                "INSERT INTO simulation_attempts VALUES (?, ?, ?, 1, '', ?, 0, ?, NULL, ?)",
                params![id, run, candidate_id, AttemptState::Completed, at, AsJson(result)],
            )?;
            execute(
                "INSERT INTO reused_results VALUES (?, ?, ?)",
                params![candidate_id, run, AsJson(origin)],
            )
        }
        Event::CandidateNoted { id, decision } => decide(id, None, decision),
        Event::PlatformChecksRecorded { id, candidate_id, checks } => execute(
            "INSERT INTO platform_checks VALUES (?, ?, ?, ?, ?)",
            params![id, run, candidate_id, at, AsJson(checks)],
        ),
        Event::LlmRequestOpened(it) => execute(
            "INSERT INTO llm_requests (id, run_id, candidate_id, role, prompt_version, model, temperature,
                                       input_hash, manifest, status)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 'PENDING')",
            params![it.id, run, it.candidate_id, it.role, it.prompt_version, it.model, it.temperature, it.input_hash, it.manifest],
        ),
        Event::LlmRequestClosed(it) => execute(
            "UPDATE llm_requests SET status = ?, model = coalesce(?, model), output_hash = ?, prompt_tokens = ?,
                                     completion_tokens = ?, total_tokens = ?, latency_ms = ?, error = ?
             WHERE id = ?",
            params![it.status, it.model, it.output_hash, it.tokens.prompt, it.tokens.completion, it.tokens.total, it.latency_ms, it.error, it.id],
        ),
        Event::Search(event) => crate::search::project(db, run, event),
    }?;
    if taken || candidates || attempts {
        execute(
            "UPDATE runs SET proposals_taken = proposals_taken + ?, distinct_candidates = distinct_candidates + ?,
                             simulation_attempts = simulation_attempts + ?
             WHERE id = ?",
            params![taken, candidates, attempts, run],
        )?;
    }
    Ok(())
}

/// Once for a batch of events, since each time rewrites the row, with its whole contract.
pub(crate) fn project_count(db: &Connection, run: &RunId, events: u32) -> Result<()> {
    db.prepare_cached("UPDATE runs SET events = ? WHERE id = ?")?.execute((events, run))?;
    Ok(())
}
