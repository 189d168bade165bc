//! How a proposal becomes a candidate, or turns out to be one already.

mod check;
mod list;
mod proposal;
mod table;
mod templates;

use std::collections::BTreeMap;

pub use check::{Checked, Checker, ListCheck};
pub use list::CandidateList;
pub use proposal::Proposal;
use serde::Serialize;

use crate::ledger::{Candidate, Event, Journal, new_id};
use crate::run::Gates;
use crate::vocabulary::Proposer;
use crate::{CandidateState, Lab, ResearchError, Result, stop};

#[derive(Debug, Default, Serialize, specta::Type)]
pub struct Added {
    pub added: u32,
    pub duplicates: u32,
    pub left_out: u32,
    /// How many each limit left out, by its key in the limit policy.
    pub limits: BTreeMap<&'static str, u32>,
    pub candidate_ids: Vec<String>,
}

pub(crate) enum Admission {
    New(Box<Candidate>),
    Duplicate,
    /// With the stop reason of the limit.
    Refused(&'static str),
}

impl Lab {
    /// Adds the whole list or, if an entry is bad, none of it. The next execution validates them.
    pub fn add_candidates(&self, run: &str, list: CandidateList) -> Result<Added> {
        self.write(|journal| add(journal, run, list, Proposer::Person))
    }
}

pub(crate) fn add(
    journal: &Journal,
    run: &str,
    list: CandidateList,
    by: Proposer,
) -> Result<Added> {
    let reader = journal.run(run);
    let gates = Gates::of(reader)?;
    let mut report = Added::default();
    for (place, mut proposal) in list.entries {
        if let Some(parent) = &proposal.parent_candidate_id {
            let parent = reader.candidate(parent)?.ok_or_else(|| {
                let fault = format!("{place} names a parent that is not in this run");
                ResearchError::bad(&list.name, fault)
            })?;
            let next = parent.proposal.generation_number + 1;
            proposal.generation_number = proposal.generation_number.max(next);
        }
        match admit(journal, run, &gates, proposal, by)? {
            Admission::New(candidate) => report.candidate_ids.push(candidate.id),
            Admission::Duplicate => report.duplicates += 1,
            Admission::Refused(reason) => *report.limits.entry(key_of(reason)).or_default() += 1,
        }
    }
    let (added, left_out) = (report.candidate_ids.len() as u32, report.limits.values().sum());
    Ok(Added { added, left_out, ..report })
}

/// A repeat adds no row, so no limit keeps it from being counted.
pub(crate) fn admit(
    journal: &Journal,
    run: &str,
    gates: &Gates,
    proposal: Proposal,
    by: Proposer,
) -> Result<Admission> {
    let (reader, limits) = (journal.run(run), &gates.contract.policies.limits);
    let identity = gates.identify(&proposal, by);
    if let Some(twin) = reader.with_fingerprint(&identity.fingerprint)? {
        journal.record(run, &gates.reuse(twin, by, &proposal.expression))?;
        return Ok(Admission::Duplicate);
    }
    let number = reader.usage()?.candidates + 1;
    let mut reached = vec![(stop::DISTINCT, number > limits.maximum_distinct_candidates.get())];
    if let Some(id) = &proposal.parent_candidate_id {
        let parent =
            reader.candidate(id)?.ok_or_else(|| ResearchError::UnknownCandidate(id.clone()))?;
        let siblings = reader.children(id, proposal.generation_number)?;
        reached.extend([
            (stop::GENERATIONS, proposal.generation_number > limits.maximum_generations.get()),
            (
                stop::REPAIRS,
                parent.state == CandidateState::Invalid
                    && siblings >= limits.structural_repairs_per_candidate,
            ),
            (stop::CHILDREN, siblings >= limits.children_per_parent_per_generation.get()),
        ]);
    }
    if let Some((reason, _)) = reached.into_iter().find(|(_, is_reached)| *is_reached) {
        return Ok(Admission::Refused(reason));
    }
    let (id, settings, fingerprint) =
        (new_id(), identity.settings.clone(), identity.fingerprint.clone());
    journal.record(
        run,
        &Event::CandidateProposed {
            id: id.clone(),
            by,
            proposal: proposal.clone().into(),
            identity,
        },
    )?;
    let state = CandidateState::Proposed;
    Ok(Admission::New(
        Candidate { id, number, by, proposal, settings, fingerprint, state, metrics: None }.into(),
    ))
}

fn key_of(reason: &str) -> &'static str {
    match reason {
        stop::GENERATIONS => "maximum_generations",
        stop::REPAIRS => "structural_repairs_per_candidate",
        stop::CHILDREN => "children_per_parent_per_generation",
        _ => "maximum_distinct_candidates",
    }
}
