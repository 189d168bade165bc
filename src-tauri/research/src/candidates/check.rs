//! Saying what a run would make of a list, without storing anything.

use std::collections::HashSet;
use std::path::Path;

use alpha_base::files::MIB;
use alpha_fastexpr::{Fields, Finding, Operators};
use serde::Serialize;
use serde_json::Value;

use crate::input;
use crate::ledger::RunReader;
use crate::run::Gates;
use crate::vocabulary::Proposer;
use crate::{CandidateList, Cell, Contract, Lab, ResearchError, Result, Snapshot};

const MOST_FLAGGED: usize = 50;

pub struct Checker {
    pub(super) gates: Gates,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct Checked {
    /// Such as "line 3".
    pub place: String,
    pub expression: String,
    pub valid: bool,
    pub fingerprint: String,
    pub findings: Vec<Finding>,
}

/// Enough to show beside a list as it is typed.
#[derive(Debug, Serialize, specta::Type)]
pub struct ListCheck {
    pub total: usize,
    pub invalid: usize,
    pub repeats: usize,
    /// The distinct valid ones.
    pub simulations: usize,
    /// The first of those with a finding, the invalid ones ahead.
    pub flagged: Vec<Checked>,
}

impl Lab {
    pub fn checker(&self, id: &str) -> Result<Checker> {
        self.read(|db| Ok(Checker { gates: Gates::of(RunReader { db, id })? }))
    }
}

impl Checker {
    /// The catalogues are in the platform's own JSON. One that is left out is not checked.
    pub fn of_catalogues(
        cell: Cell,
        operators: Option<&Path>,
        fields: Option<&Path>,
    ) -> Result<Self> {
        let mut gates = Gates::new(Contract::new("", cell), None);
        gates.catalogue.operators =
            operators.map(|file| catalogue(file, Operators::from_json)).transpose()?;
        gates.catalogue.fields =
            fields.map(|file| catalogue(file, Fields::from_json)).transpose()?;
        Ok(Self { gates })
    }

    /// For a run that is not created yet.
    pub fn of(contract: Contract, snapshot: &Snapshot) -> Self {
        Self { gates: Gates::new(contract, Some(snapshot.clone())) }
    }

    pub fn summarise(&self, list: &CandidateList) -> ListCheck {
        let mut flagged = self.check(list);
        let distinct = flagged.iter().map(|one| &one.fingerprint).collect::<HashSet<_>>().len();
        let valid = flagged.iter().filter(|one| one.valid);
        let simulations = valid.map(|one| &one.fingerprint).collect::<HashSet<_>>().len();
        flagged.retain(|one| !one.findings.is_empty());
        flagged.sort_by_key(|one| one.valid);
        let invalid = flagged.partition_point(|one| !one.valid);
        flagged.truncate(MOST_FLAGGED);
        ListCheck {
            total: list.len(),
            invalid,
            repeats: list.len() - distinct,
            simulations,
            flagged,
        }
    }

    pub fn check(&self, list: &CandidateList) -> Vec<Checked> {
        let checked = list.entries.iter().map(|(place, proposal)| {
            let identity = self.gates.identify(proposal, Proposer::Person);
            let findings =
                self.gates.findings(&proposal.expression, &identity.settings, Proposer::Person);
            Checked {
                place: place.clone(),
                expression: proposal.expression.clone(),
                valid: !findings.iter().any(Finding::is_error),
                fingerprint: identity.fingerprint,
                findings,
            }
        });
        checked.collect()
    }
}

fn catalogue<T>(file: &Path, read: fn(&Value) -> Result<T, String>) -> Result<T> {
    read(&input::read_json(file, 128 * MIB)?)
        .map_err(|fault| ResearchError::bad(file.display(), fault))
}
