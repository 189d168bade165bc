//! An assistant's candidates. It may fill a draft for a person to start, and backtest in a local
//! run. It never starts what a person has left waiting, and never spends quota.

use alpha_base::cancel::Cancel;
use alpha_fastexpr::Finding;

use super::{Admission, Candidates, admit, require_no_search};
use crate::ledger::Journal;
use crate::local::require_unsealed;
use crate::run::Gates;
use crate::vocabulary::Proposer;
use crate::{
    AdapterMode, CandidateId, CandidateList, Execution, LimitKey, Proposal, ResearchError, Result,
    RunId, RunKind, RunStatus, RunSummary, StopReason,
};

/// What became of one entry.
#[derive(Debug)]
pub enum Suggested {
    Added(CandidateId),
    /// The run has it already, as this candidate.
    Repeat(CandidateId),
    /// It is not stored, and so takes none of the run's room.
    Invalid(Vec<Finding>),
    LeftOut(LimitKey),
}

impl Candidates<'_> {
    /// Adds to a run that has never been started, so a person sees each before it is simulated.
    pub fn suggest(self, run: &RunId, list: CandidateList) -> Result<Vec<Suggested>> {
        self.add_if(run, list, |run| match run.status {
            RunStatus::Created => Ok(()),
            _ => Err("it has been started, and only a draft takes suggestions"),
        })
    }

    /// Adds to a local run, within the limits that it froze, and executes it.
    pub fn backtest_in(
        self,
        run: &RunId,
        list: CandidateList,
        cancel: &Cancel,
    ) -> Result<(Vec<Suggested>, RunSummary)> {
        let contract = self.lab.runs().contract(run)?;
        if let RunKind::Local(prices) = &contract.kind {
            require_unsealed(self.lab, &contract.dataset, prices.last_day)?;
        }
        let suggested = self.add_if(run, list, |run| match run {
            RunSummary { adapter_mode: AdapterMode::Replay | AdapterMode::Live, .. } => {
                Err("it is not a local run")
            }
            RunSummary { status: RunStatus::Running | RunStatus::Stopped, .. } => {
                Err("it is running or has been stopped, and only a person can resume it")
            }
            RunSummary { unfinished: 1.., .. } => Err("it has candidates for a person to start"),
            // The app would resume it by itself, and send the assistant's candidates to the model.
            _ if contract.repair => Err("it asks the model for repairs"),
            _ => Ok(()),
        })?;
        let execution =
            Execution { cancelled_as: StopReason::ByAssistant, ..Execution::new(cancel) };
        let summary = match suggested.iter().any(|one| matches!(one, Suggested::Added(_))) {
            true => self.lab.executor().local(run, &execution)?,
            false => self.lab.runs().summary(run)?,
        };
        Ok((suggested, summary))
    }

    fn add_if(
        self,
        run: &RunId,
        list: CandidateList,
        allows: impl FnOnce(&RunSummary) -> Result<(), &'static str>,
    ) -> Result<Vec<Suggested>> {
        self.lab.write(|journal| {
            require_no_search(journal.run(run))?;
            let summary = RunSummary::of(self.lab, journal.run(run))?;
            allows(&summary).map_err(|why| ResearchError::bad("The run", why))?;
            let gates = Gates::of(journal.run(run))?;
            let entries = list.entries.into_iter();
            entries.map(|(_, proposal)| add_one(journal, run, &gates, proposal)).collect()
        })
    }
}

fn add_one(journal: &Journal, run: &RunId, gates: &Gates, proposal: Proposal) -> Result<Suggested> {
    let settings = gates.identify(&proposal, Proposer::Assistant).settings;
    let findings = gates.findings(&proposal.expression, &settings, Proposer::Assistant);
    if findings.iter().any(Finding::is_error) {
        return Ok(Suggested::Invalid(findings));
    }
    Ok(match admit(journal, run, gates, proposal, Proposer::Assistant)? {
        Admission::New(candidate) => Suggested::Added(candidate.id),
        Admission::Duplicate(twin) => Suggested::Repeat(twin),
        Admission::Refused(limit) => Suggested::LeftOut(limit),
    })
}
