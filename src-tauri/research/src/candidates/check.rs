//! Saying what a run would make of a list, without storing anything.

use std::collections::HashMap;
use std::path::Path;

use alpha_base::files::MIB;
use alpha_fastexpr::{Fields, Finding, Operators};
use rusqlite::Connection;
use serde::Serialize;
use serde_json::Value;

use super::admission::place_in_run;
use crate::input;
use crate::ledger::{Identity, RunReader};
use crate::memory::{Scope, Wanted};
use crate::run::Gates;
use crate::vocabulary::Proposer;
use crate::{CandidateList, Cell, Contract, Metadata, Origin, ResearchError, Result, Settings};

const MOST_FLAGGED: usize = 50;

pub struct Checker {
    pub(super) gates: Gates,
    /// The number of each candidate that the run has, by its fingerprint.
    known: HashMap<String, u32>,
    /// How many more it may take.
    room: u32,
    memory: Scope,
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
    /// Of the simulations that there is room for, those that have been made before.
    pub known: usize,
    /// The first of them.
    pub recognised: Vec<Recognised>,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct Recognised {
    pub place: String,
    pub expression: String,
    pub sharpe: Option<f64>,
    pub origin: Origin,
}

impl Checker {
    pub(super) fn of_run(reader: RunReader) -> Result<Self> {
        let gates = Gates::of(reader)?;
        let known = reader.rows(
            "SELECT fingerprint, number FROM candidates WHERE run_id = ? AND state != 'DUPLICATE'",
        )?;
        let room = reader.usage()?.room(&gates.contract.policies.limits);
        Ok(Self { gates, known, room, memory: Scope::of_run(reader)? })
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
        Ok(Self { gates, known: HashMap::new(), room: u32::MAX, memory: Scope::Fixture(None) })
    }

    /// For a run that is not created yet. A replay has the hash of its fixture.
    pub(crate) fn of(
        contract: Contract,
        metadata: Option<&Metadata>,
        fixture: Option<String>,
    ) -> Self {
        let memory = Scope::of(&contract, fixture);
        let room = contract.policies.limits.maximum_distinct_candidates.get();
        Self { gates: Gates::new(contract, metadata.cloned()), known: HashMap::new(), room, memory }
    }

    pub(super) fn summarise(&self, db: &Connection, list: &CandidateList) -> Result<ListCheck> {
        let (mut flagged, mut recognised) = (Vec::new(), Vec::new());
        for (one, settings) in self.check_each(list) {
            let Checked { place, expression, fingerprint, .. } = &one;
            let wanted = Wanted { expression, settings: &settings, fingerprint };
            if one.valid
                && one.repeats.is_none()
                && !one.left_out
                && let Some(earlier) = self.memory.recall(db, wanted)?
            {
                recognised.push(Recognised {
                    place: place.clone(),
                    expression: expression.clone(),
                    sharpe: earlier.result.metrics.and_then(|metrics| metrics.sharpe),
                    origin: earlier.origin,
                });
            }
            flagged.push(one);
        }
        let known = recognised.len();
        recognised.truncate(MOST_FLAGGED);
        let count = |is: fn(&Checked) -> bool| flagged.iter().filter(|one| is(one)).count();
        let (invalid, repeats) = (count(|one| !one.valid), count(|one| one.repeats.is_some()));
        let simulations = count(|one| one.valid && one.repeats.is_none());
        let left_out = count(|one| one.left_out);
        flagged.retain(|one| !one.findings.is_empty() || one.repeats.is_some() || one.left_out);
        flagged.sort_by_key(|one| (one.valid, !one.left_out));
        flagged.truncate(MOST_FLAGGED);
        let (total, ignored_columns) = (list.len(), list.ignored_columns.clone());
        Ok(ListCheck {
            total,
            invalid,
            repeats,
            simulations,
            left_out,
            ignored_columns,
            flagged,
            known,
            recognised,
        })
    }

    pub fn check(&self, list: &CandidateList) -> Vec<Checked> {
        self.check_each(list).map(|(checked, _)| checked).collect()
    }

    /// Each with the settings that it would be simulated with.
    fn check_each(&self, list: &CandidateList) -> impl Iterator<Item = (Checked, Settings)> {
        let (mut places, mut taken) = (HashMap::new(), 0);
        list.entries.iter().map(move |(place, proposal)| {
            let Identity { settings, fingerprint, .. } =
                self.gates.identify(proposal, Proposer::Person);
            let findings = self.gates.findings(&proposal.expression, &settings, Proposer::Person);
            let in_run = self.known.get(&fingerprint).copied().map(place_in_run);
            let repeats = in_run.or_else(|| places.get(&fingerprint).cloned());
            places.entry(fingerprint.clone()).or_insert_with(|| place.clone());
            let valid = !findings.iter().any(Finding::is_error);
            let takes_room = valid && repeats.is_none();
            taken += u32::from(takes_room);
            let checked = Checked {
                place: place.clone(),
                expression: proposal.expression.clone(),
                valid,
                fingerprint,
                findings,
                repeats,
                left_out: takes_room && taken > self.room,
            };
            (checked, settings)
        })
    }
}

fn catalogue<T>(file: &Path, read: fn(&Value) -> Result<T, String>) -> Result<T> {
    read(&input::read_json(file, 128 * MIB)?)
        .map_err(|fault| ResearchError::bad(file.display(), fault))
}
