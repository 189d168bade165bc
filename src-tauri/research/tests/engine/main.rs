//! The engine's rules, against an adapter whose every answer is scripted.

#![allow(clippy::unwrap_used, reason = "a panic in a helper fails its test, as it should")]

mod cards;
mod checks;
mod corpus;
mod exports;
mod failures;
mod fake;
mod fixtures;
mod inputs;
mod library;
mod limits;
mod lists;
mod local;
mod memory;
mod old_cards;
mod paging;
mod presets;
mod proofs;
mod released;
mod replay;
mod routing;
mod searches;
mod sweeps;
mod verify;

use alpha_base::cancel::Cancel;
use alpha_research::adapter::{Creation, Polled, SimulationResult};
use alpha_research::{
    CandidateState, Cell, Contract, Execution, Fixture, Lab, Limits, Metadata, NewRun, Proposal,
    ResultSource, RunId, RunSummary, StopReason,
};

use crate::fake::Fake;

struct Scene {
    lab: Lab,
    run: RunId,
    fake: Fake,
    _folder: tempfile::TempDir,
}

impl Scene {
    /// The adapter proposes `px + 0`, `px + 1` and so on.
    fn new(proposals: usize, change: impl FnOnce(&mut Limits)) -> Self {
        let ((lab, folder), mut contract) = (empty_lab(), Contract::new("toy", Cell::default()));
        change(&mut contract.policies.limits);
        let metadata = Metadata {
            dataset_id: "toy".into(),
            fields: [("px".into(), "MATRIX".into())].into(),
            ..Metadata::default()
        };
        let fake = Fake {
            metadata,
            proposals: (0..proposals).map(expression).map(Proposal::of).collect(),
            ..Fake::default()
        };
        Self { run: create_replay(&lab, contract, None).unwrap(), lab, fake, _folder: folder }
    }

    fn creates(&mut self, proposal: usize, answers: impl IntoIterator<Item = Creation>) {
        self.fake.creations.insert(expression(proposal), answers.into_iter().collect());
    }

    fn polls(&mut self, proposal: usize, answers: impl IntoIterator<Item = SimulationResult>) {
        self.fake
            .polls
            .insert(expression(proposal), answers.into_iter().map(Polled::Answered).collect());
    }

    /// Whatever happens must also pass `verify`.
    fn execute(&mut self) -> RunSummary {
        let summary = self
            .lab
            .executor()
            .execute(&self.run, &mut self.fake, &Execution::new(&Cancel::default()))
            .unwrap();
        self.lab.runs().verify(&self.run).unwrap();
        summary
    }

    fn stop_reason(&mut self) -> Option<StopReason> {
        let ended = self.execute();
        assert_eq!(ended.stop_reason, ended.stop_code.map(Into::into));
        ended.stop_code
    }

    fn states(&self) -> Vec<CandidateState> {
        self.lab.reports().candidates(&self.run).unwrap().iter().map(|one| one.state).collect()
    }

    fn reasons(&self) -> Vec<String> {
        self.lab
            .reports()
            .candidates(&self.run)
            .unwrap()
            .iter()
            .map(|one| one.reason_codes.iter().map(<&str>::from).collect::<Vec<_>>().join(" "))
            .collect()
    }
}

/// An empty ledger, which lasts as long as its folder.
fn empty_lab() -> (Lab, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (Lab::at(folder.path().join("lab.db"), folder.path().join("prices")), folder)
}

fn create_replay(
    lab: &Lab,
    contract: Contract,
    fixture: Option<&Fixture>,
) -> alpha_research::Result<RunId> {
    let source = ResultSource::Replay(fixture.cloned().map(Into::into));
    Ok(lab.runs().create(NewRun::new(contract, source))?.0)
}

fn expression(proposal: usize) -> String {
    format!("px + {proposal}")
}
