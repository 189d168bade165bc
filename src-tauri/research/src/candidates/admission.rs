//! How a proposal becomes a candidate, or turns out to be one already.

use std::collections::{BTreeMap, HashMap};

use alpha_fastexpr::Finding;
use serde::Serialize;

use crate::ledger::{Candidate, Event, Journal, RunReader, new_id};
use crate::run::{Gates, validation_started};
use crate::vocabulary::Proposer;
use crate::{
    CandidateId, CandidateList, CandidateState, LimitKey, Proposal, ResearchError, Result, RunId,
    SearchStatus, StopReason, memory,
};

/// Of a person's invalid entries in one run, so that a wrong file cannot swell the ledger.
const MOST_INVALID: u32 = 1000;

#[derive(Debug, Default, Serialize, specta::Type)]
pub struct Added {
    pub added: u32,
    pub duplicates: u32,
    pub left_out: u32,
    /// How many each limit left out.
    pub limits: BTreeMap<LimitKey, u32>,
    pub candidate_ids: Vec<CandidateId>,
    /// Of the added, those that are invalid already. They take no room.
    pub invalid: u32,
    /// Each entry that did not become a candidate.
    pub skipped: Vec<Skipped>,
    /// Of the added, those that have been simulated before and will be simulated again.
    pub known: u32,
    /// Of the added, those that took an earlier result.
    pub reused: u32,
}

#[derive(Debug, Serialize, specta::Type)]
#[serde(rename = "SkippedEntry")]
pub struct Skipped {
    /// Such as "row 5".
    pub place: String,
    pub expression: String,
    /// Such as "row 2". With none, a limit left it out.
    pub repeats: Option<String>,
}

pub(crate) enum Admission {
    New(Box<Candidate>),
    /// With the ID of its twin.
    Duplicate(CandidateId),
    Refused(LimitKey),
}

/// A person's list, whose candidates take their earlier results if the list asks for that.
pub(crate) fn add_own(journal: &Journal, run: &RunId, list: CandidateList) -> Result<Added> {
    let (reader, reuses) = (journal.run(run), list.reuse);
    let mut added = add(journal, run, list, Proposer::Person)?;
    let new = added.candidate_ids.iter().map(|id| reader.named(id));
    match reuses {
        true => added.reused = memory::reuse(journal, run, new)?,
        false => added.known = memory::known(reader, new)?,
    }
    Ok(added)
}

pub(crate) fn add(
    journal: &Journal,
    run: &RunId,
    list: CandidateList,
    by: Proposer,
) -> Result<Added> {
    let reader = journal.run(run);
    if by != Proposer::Adapter {
        require_no_search(reader)?;
    }
    let gates = Gates::of(reader)?;
    let (mut report, mut places) = (Added::default(), HashMap::<CandidateId, String>::new());
    for (place, mut proposal) in list.entries {
        if let Some(parent) = &proposal.parent_candidate_id {
            let parent = reader.candidate(parent)?.ok_or_else(|| {
                let fault = format!("{place} names a parent that is not in this run");
                ResearchError::bad(&list.name, fault)
            })?;
            let next = parent.proposal.generation_number + 1;
            proposal.generation_number = proposal.generation_number.max(next);
        }
        let expression = proposal.expression.clone();
        let repeats = match admit(journal, run, &gates, proposal, by)? {
            Admission::New(candidate) => {
                report.invalid += u32::from(candidate.state == CandidateState::Invalid);
                places.insert(candidate.id.clone(), place);
                report.candidate_ids.push(candidate.id);
                continue;
            }
            Admission::Duplicate(twin) => {
                report.duplicates += 1;
                Some(match places.get(&twin) {
                    Some(place) => place.clone(),
                    None => place_in_run(reader.named(&twin)?.number),
                })
            }
            Admission::Refused(limit) => {
                *report.limits.entry(limit).or_default() += 1;
                None
            }
        };
        report.skipped.push(Skipped { place, expression, repeats });
    }
    let (added, left_out) = (report.candidate_ids.len() as u32, report.limits.values().sum());
    Ok(Added { added, left_out, ..report })
}

/// A repeat adds no row, so no limit keeps it from being counted. A person's invalid entry is
/// judged at once, so that it takes no valid one's room.
pub(crate) fn admit(
    journal: &Journal,
    run: &RunId,
    gates: &Gates,
    proposal: Proposal,
    by: Proposer,
) -> Result<Admission> {
    let (reader, limits) = (journal.run(run), &gates.contract.policies.limits);
    let identity = gates.identify(&proposal, by);
    if let Some(twin) = reader.with_fingerprint(&identity.fingerprint)? {
        journal.record(run, &gates.reuse(twin.clone(), by, &proposal.expression))?;
        return Ok(Admission::Duplicate(twin));
    }
    let is_mistake = by == Proposer::Person
        && gates
            .findings(&proposal.expression, &identity.settings, by)
            .iter()
            .any(Finding::is_error);
    let usage = reader.usage()?;
    let is_full = match is_mistake {
        true => usage.candidates - usage.counted >= MOST_INVALID,
        false => usage.room(limits) == 0,
    };
    let mut reached = vec![(LimitKey::MaximumDistinctCandidates, is_full)];
    if let Some(id) = &proposal.parent_candidate_id {
        let parent =
            reader.candidate(id)?.ok_or_else(|| ResearchError::UnknownCandidate(id.clone()))?;
        let siblings = reader.children(id, proposal.generation_number)?;
        reached.extend([
            (
                LimitKey::MaximumGenerations,
                proposal.generation_number > limits.maximum_generations.get(),
            ),
            (
                LimitKey::StructuralRepairsPerCandidate,
                parent.state == CandidateState::Invalid
                    && siblings >= limits.structural_repairs_per_candidate,
            ),
            (
                LimitKey::ChildrenPerParentPerGeneration,
                siblings >= limits.children_per_parent_per_generation.get(),
            ),
        ]);
    }
    if let Some((limit, _)) = reached.into_iter().find(|(_, is_reached)| *is_reached) {
        return Ok(Admission::Refused(limit));
    }
    let (id, settings, fingerprint) =
        (new_id::<CandidateId>(), identity.settings.clone(), identity.fingerprint.clone());
    journal.record(
        run,
        &Event::CandidateProposed {
            id: id.clone(),
            by,
            proposal: proposal.clone().into(),
            identity,
        },
    )?;
    let (number, state) = (usage.candidates + 1, CandidateState::Proposed);
    let mut candidate =
        Candidate { id, number, by, proposal, settings, fingerprint, state, metrics: None };
    if is_mistake {
        for verdict in [validation_started(), gates.validate(&candidate)] {
            gates.apply(journal, run, &mut candidate, verdict)?;
        }
    }
    Ok(Admission::New(candidate.into()))
}

/// A search's verdict is about its finalists, so nothing may join them or take their place.
pub(crate) fn require_no_search(reader: RunReader) -> Result<()> {
    SearchStatus::of(reader)?.map_or(Ok(()), |_| Err(ResearchError::IsASearch))
}

pub(super) fn place_in_run(number: u32) -> String {
    format!("candidate {number} of the run")
}

impl LimitKey {
    pub(crate) fn stop_reason(self) -> StopReason {
        match self {
            Self::MaximumDistinctCandidates => StopReason::CandidateLimit,
            Self::MaximumGenerations => StopReason::GenerationLimit,
            Self::StructuralRepairsPerCandidate => StopReason::RepairLimit,
            Self::ChildrenPerParentPerGeneration => StopReason::ChildLimit,
        }
    }
}
