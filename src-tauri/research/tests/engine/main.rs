//! The engine's rules, against an adapter whose every answer is scripted.

#![allow(clippy::unwrap_used, reason = "a panic in a helper fails its test, as it should")]

mod cards;
mod checks;
mod failures;
mod fixtures;
mod limits;
mod lists;
mod released;
mod routing;

use alpha_base::cancel::Cancel;
use alpha_research::adapter::{Creation, Fake, Polled, SimulationResult};
use alpha_research::{
    CandidateState, Cell, Contract, Execution, Lab, Limits, Proposal, RunSummary, Snapshot,
};

struct Scene {
    lab: Lab,
    run: String,
    fake: Fake,
    _folder: tempfile::TempDir,
}

impl Scene {
    /// The adapter proposes `px + 0`, `px + 1` and so on.
    fn new(proposals: usize, change: impl FnOnce(&mut Limits)) -> Self {
        let ((lab, folder), mut contract) = (empty_lab(), Contract::new("toy", Cell::default()));
        change(&mut contract.policies.limits);
        let snapshot = Snapshot {
            dataset_id: "toy".into(),
            fields: [("px".into(), "MATRIX".into())].into(),
            ..Snapshot::default()
        };
        let fake = Fake {
            snapshot,
            proposals: (0..proposals).map(expression).map(Proposal::of).collect(),
            ..Fake::default()
        };
        Self { run: lab.create_run(contract, None).unwrap(), lab, fake, _folder: folder }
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
            .execute_with(&self.run, &mut self.fake, &Execution::new(&Cancel::default()))
            .unwrap();
        self.lab.verify(&self.run).unwrap();
        summary
    }

    fn stop_reason(&mut self) -> String {
        self.execute().stop_reason.unwrap_or_default()
    }

    fn states(&self) -> Vec<CandidateState> {
        self.lab.candidates(&self.run).unwrap().iter().map(|one| one.state).collect()
    }

    fn reasons(&self) -> Vec<String> {
        self.lab
            .candidates(&self.run)
            .unwrap()
            .iter()
            .map(|one| one.reason_codes.join(" "))
            .collect()
    }
}

/// An empty ledger, which lasts as long as its folder.
fn empty_lab() -> (Lab, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (Lab::at(folder.path().join("lab.db")), folder)
}

fn expression(proposal: usize) -> String {
    format!("px + {proposal}")
}
