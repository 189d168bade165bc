//! Taking what did well locally to BRAIN, with a record of where it came from.

use serde::{Deserialize, Serialize};

use super::Basis;
use crate::ledger::{Candidate, RunReader};
use crate::{
    CandidateId, CandidateList, Proposal, ResearchError, Result, RunId, Runs, SearchReport,
};

/// The others describe the team's own prices, and the live run has a cell of its own.
const CARRIED_SETTINGS: [&str; 5] =
    ["neutralization", "decay", "truncation", "pasteurization", "nanHandling"];

/// Candidates of one local run.
#[derive(Debug, Clone, Deserialize, specta::Type)]
pub struct Finalists {
    pub run: RunId,
    /// With none, its survivors. Of a search, the finalists that pass, or all if none does.
    pub candidates: Vec<CandidateId>,
}

/// The local result that a live candidate was chosen for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(deny_unknown_fields)]
pub struct LocalOrigin {
    pub run_id: RunId,
    /// The candidate's place in that run.
    pub number: u32,
    pub basis: Basis,
    pub sharpe: Option<f64>,
    /// The expressions that it was derived from there, its parent first.
    pub ancestors: Vec<String>,
}

impl Runs<'_> {
    /// As a list for a live run, the best Sharpe first. Nothing is created or spent.
    pub fn for_brain(self, finalists: &Finalists) -> Result<CandidateList> {
        self.lab.read(|db| {
            let reader = RunReader { db, id: &finalists.run };
            let contract = reader.get()?.contract;
            let basis = |candidate: &Candidate| {
                Basis::of(&contract, &candidate.settings)
                    .ok_or(ResearchError::NotLocal("Trying on BRAIN", contract.kind.mode()))
            };
            let mut chosen = finalists.chosen(reader)?;
            let sharpe = |one: &Candidate| one.metrics.as_ref()?.sharpe;
            chosen.sort_by(|a, b| {
                sharpe(b).unwrap_or(f64::MIN).total_cmp(&sharpe(a).unwrap_or(f64::MIN))
            });
            let proposals = chosen.into_iter().map(|one| {
                let origin = LocalOrigin {
                    run_id: finalists.run.clone(),
                    number: one.number,
                    basis: basis(&one)?,
                    sharpe: sharpe(&one),
                    ancestors: ancestors(reader, &one)?,
                };
                let mut settings = one.settings;
                settings.retain(|name, _| CARRIED_SETTINGS.contains(&&**name));
                let local_origin = Some(origin.into());
                Ok(Proposal { settings, local_origin, ..one.proposal.without_lineage() })
            });
            CandidateList::of(proposals.collect::<Result<Vec<_>>>()?)
        })
    }
}

impl Finalists {
    fn chosen(&self, reader: RunReader) -> Result<Vec<Candidate>> {
        if !self.candidates.is_empty() {
            return self.candidates.iter().map(|id| reader.named(id)).collect();
        }
        let mut all = reader.candidates()?;
        match SearchReport::of_run(reader)? {
            None => all.retain(|one| one.state.survives()),
            Some(search) => {
                let any_passes = search.candidates_that(true).next().is_some();
                let outdone = Vec::from_iter(search.candidates_that(false).filter(|_| any_passes));
                all.retain(|one| one.metrics.is_some() && !outdone.contains(&&one.id));
            }
        }
        if all.is_empty() { Err(ResearchError::NoSurvivors) } else { Ok(all) }
    }
}

fn ancestors(reader: RunReader, candidate: &Candidate) -> Result<Vec<String>> {
    let (mut expressions, mut next) = (Vec::new(), candidate.proposal.parent_candidate_id.clone());
    while let Some(id) = next {
        let parent = reader.named(&id)?.proposal;
        expressions.push(parent.expression);
        next = parent.parent_candidate_id;
    }
    Ok(expressions)
}
