//! What a person does with the leftovers of a run: lost answers, and untried candidates.

use std::num::NonZeroU32;

use serde::Deserialize;

use super::freezing::freeze;
use super::gates::{Gates, Verdict, validation_started};
use super::simulate::failure;
use crate::adapter::SimulationResult;
use crate::candidates::{add, require_no_search};
use crate::ledger::{Event, Journal, new_id};
use crate::vocabulary::{AttemptState, Gate, Outcome, Proposer};
use crate::{
    Added, CandidateList, CandidateState, ErrorClass, Proposal, ReasonCode, ResearchError, Result,
    RunId, RunKind,
};

#[derive(Debug, Clone, Copy, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Resolution {
    /// If the first request did arrive, this spends quota on it twice.
    Resend,
    GiveUp,
}

pub(super) fn resolve(journal: &Journal, run: &RunId, resolution: Resolution) -> Result<u32> {
    let (reader, mut count) = (journal.run(run), 0);
    let gates = Gates::of(reader)?;
    for mut candidate in reader.unfinished()? {
        let lost = reader.last_attempt(&candidate.id)?.filter(|attempt| attempt.in_doubt);
        let Some(id) = lost.map(|attempt| attempt.id) else { continue };
        count += 1;
        match resolution {
            Resolution::Resend => {
                let resent =
                    Verdict::new(candidate.state, Outcome::Pending, ReasonCode::ResentByAPerson);
                journal.record(
                    run,
                    &Event::SimulationRequestNoted { id, in_doubt: false, external_id: None },
                )?;
                journal
                    .record(run, &gates.note(&candidate.id, Gate::G3ExecutionValidity, resent))?;
            }
            Resolution::GiveUp => {
                let result = SimulationResult::failed(ErrorClass::Cancelled)
                    .saying("Its answer was lost, and a person gave it up.");
                let verdict =
                    failure(CandidateState::TerminalError, ErrorClass::Cancelled, &result);
                let state = AttemptState::Cancelled;
                journal.record(run, &Event::SimulationAttemptEnded { id, state, result })?;
                gates.apply(journal, run, &mut candidate, verdict)?;
            }
        }
    }
    Ok(count)
}

pub(super) fn copy(journal: &Journal, run: &RunId) -> Result<(RunId, Added)> {
    use CandidateState::*;
    let reader = journal.run(run);
    let gates = Gates::of(reader)?;
    match gates.contract.kind {
        RunKind::Replay => return Err(ResearchError::OnlyAReplay("A copy")),
        RunKind::Live { .. } | RunKind::Local(_) => {}
    }
    require_no_search(reader)?;
    let mut untried = Vec::new();
    for mut candidate in reader.unfinished()? {
        while reader.last_attempt(&candidate.id)?.is_none() {
            let verdict = match candidate.state {
                Proposed => validation_started(),
                Validating => gates.validate(&candidate),
                Ready | Queued => {
                    let settings = candidate.settings.clone();
                    untried.push(Proposal {
                        settings,
                        ..candidate.proposal.clone().without_lineage()
                    });
                    Verdict::new(Archived, Outcome::Reused, ReasonCode::MovedToAnotherRun)
                }
                _ => break,
            };
            gates.apply(journal, run, &mut candidate, verdict)?;
        }
    }
    let (copy, mut contract) = (new_id(), gates.contract);
    let limits = &contract.policies.limits;
    let room = limits.maximum_distinct_candidates.min(limits.maximum_simulation_result_rows);
    if let Some(needed) = NonZeroU32::new(untried.len() as u32).filter(|needed| *needed > room) {
        contract = contract.sized_for(needed);
    }
    journal.record(&copy, &Event::RunCreated { contract: contract.into() })?;
    freeze(journal, &copy, &gates.metadata, None)?;
    let added = add(journal, &copy, CandidateList::of(untried)?, Proposer::Person)?;
    Ok((copy, added))
}
