//! Saying what a run would make of a list, without storing anything.

use std::collections::HashMap;
use std::path::Path;

use alpha_base::files::MIB;
use alpha_fastexpr::{Fields, Finding, Operators};
use serde::Serialize;
use serde_json::Value;

use super::admission::place_in_run;
use crate::input;
use crate::ledger::{Identity, RunReader};
use crate::run::Gates;
use crate::vocabulary::Proposer;
use crate::{CandidateList, Cell, Contract, Metadata, ResearchError, Result};

const MOST_FLAGGED: usize = 50;

pub struct Checker {
    pub(super) gates: Gates,
    /// The number of each candidate that the run has, by its fingerprint.
    known: HashMap<String, u32>,
    /// How many more it may take.
    room: u32,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct Checked {
    /// Such as "line 3".
    pub place: String,
    pub expression: String,
    pub valid: bool,
    pub fingerprint: String,
    pub findings: Vec<Finding>,
    /// The place of its twin, in the list or in the run.
    pub repeats: Option<String>,
    /// The run has no room left for it.
    pub left_out: bool,
}

/// Enough to show beside a list as it is typed.
#[derive(Debug, Serialize, specta::Type)]
pub struct ListCheck {
    pub total: usize,
    pub invalid: usize,
    pub repeats: usize,
    /// The new and valid ones.
    pub simulations: usize,
    /// Of those, the ones that the run has no room for.
    pub left_out: usize,
    pub ignored_columns: Vec<String>,
    /// The first of those with something to say: the invalid, then the left out, then the rest.
    pub flagged: Vec<Checked>,
}

impl Checker {
    pub(super) fn of_run(reader: RunReader) -> Result<Self> {
        let gates = Gates::of(reader)?;
        let known = reader.rows(
            "SELECT fingerprint, number FROM candidates WHERE run_id = ? AND state != 'DUPLICATE'",
        )?;
        Ok(Self { room: reader.usage()?.room(&gates.contract.policies.limits), gates, known })
    }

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
        Ok(Self { gates, known: HashMap::new(), room: u32::MAX })
    }

    /// For a run that is not created yet.
    pub(crate) fn of(contract: Contract, metadata: Option<&Metadata>) -> Self {
        let room = contract.policies.limits.maximum_distinct_candidates.get();
        Self { gates: Gates::new(contract, metadata.cloned()), known: HashMap::new(), room }
    }

    pub fn summarise(&self, list: &CandidateList) -> ListCheck {
        let mut flagged = self.check(list);
        let count = |is: fn(&Checked) -> bool| flagged.iter().filter(|one| is(one)).count();
        let (invalid, repeats) = (count(|one| !one.valid), count(|one| one.repeats.is_some()));
        let simulations = count(|one| one.valid && one.repeats.is_none());
        let left_out = count(|one| one.left_out);
        flagged.retain(|one| !one.findings.is_empty() || one.repeats.is_some() || one.left_out);
        flagged.sort_by_key(|one| (one.valid, !one.left_out));
        flagged.truncate(MOST_FLAGGED);
        let (total, ignored_columns) = (list.len(), list.ignored_columns.clone());
        ListCheck { total, invalid, repeats, simulations, left_out, ignored_columns, flagged }
    }

    pub fn check(&self, list: &CandidateList) -> Vec<Checked> {
        let (mut places, mut taken) = (HashMap::new(), 0);
        let checked = list.entries.iter().map(|(place, proposal)| {
            let Identity { settings, fingerprint, .. } =
                self.gates.identify(proposal, Proposer::Person);
            let findings = self.gates.findings(&proposal.expression, &settings, Proposer::Person);
            let in_run = self.known.get(&fingerprint).copied().map(place_in_run);
            let repeats = in_run.or_else(|| places.get(&fingerprint).cloned());
            places.entry(fingerprint.clone()).or_insert_with(|| place.clone());
            let valid = !findings.iter().any(Finding::is_error);
            let takes_room = valid && repeats.is_none();
            taken += u32::from(takes_room);
            Checked {
                place: place.clone(),
                expression: proposal.expression.clone(),
                valid,
                fingerprint,
                findings,
                repeats,
                left_out: takes_room && taken > self.room,
            }
        });
        checked.collect()
    }
}

fn catalogue<T>(file: &Path, read: fn(&Value) -> Result<T, String>) -> Result<T> {
    read(&input::read_json(file, 128 * MIB)?)
        .map_err(|fault| ResearchError::bad(file.display(), fault))
}
