//! Recognising a candidate that has been simulated before, and reusing its result on request.
//!
//! A result is only ever offered to a run whose results come from the same place. So nothing
//! invented or replayed can pass for a simulation, and nothing local for BRAIN's.

mod recall;

use std::fmt;

use alpha_base::sqlite::AsJson;
use jiff::Timestamp;
pub(crate) use recall::{Earlier, Scope, Wanted};
use rusqlite::OptionalExtension;
use serde::{Deserialize, Serialize};

use crate::ledger::{Candidate, Event, Journal, RunReader, new_id};
use crate::run::{Gates, Verdict, validation_started};
use crate::vocabulary::Outcome;
use crate::{CandidateId, CandidateState, Lab, ReasonCode, Result, RunId};

/// The results that were reused, without those that a search's finalists took from its own trials.
pub(crate) const FROM_ELSEWHERE: &str =
    "reused_results JOIN candidates ON candidates.id = candidate_id
    WHERE NOT (source = 'adapter' AND candidates.run_id IN (SELECT run_id FROM searches))";

/// Where and when a reused result was first simulated.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "ResultOrigin")]
pub struct Origin {
    pub at: Timestamp,
    /// Such as "the run Reversals" or "the workbench".
    pub place: String,
    pub run_id: Option<RunId>,
}

/// Finds earlier results for a run's untried candidates.
#[derive(Clone, Copy)]
pub struct Memory<'a> {
    pub(crate) lab: &'a Lab,
}

impl Memory<'_> {
    /// How many of the run's untried candidates have been simulated before.
    pub fn known(self, id: &RunId) -> Result<u32> {
        self.lab.read(|db| {
            let reader = RunReader { db, id };
            known(reader, reader.unfinished()?.into_iter().map(Ok))
        })
    }

    /// Gives each of those its earlier result, and returns how many there were.
    pub fn reuse(self, id: &RunId) -> Result<u32> {
        let _only_worker = self.lab.executor().lock(id)?;
        self.lab
            .write(|journal| reuse(journal, id, journal.run(id).unfinished()?.into_iter().map(Ok)))
    }
}

pub(crate) fn known(
    reader: RunReader,
    candidates: impl Iterator<Item = Result<Candidate>>,
) -> Result<u32> {
    let (scope, mut count) = (Scope::of_run(reader)?, 0);
    for candidate in candidates {
        count += u32::from(earlier_result(&scope, reader, &candidate?)?.is_some());
    }
    Ok(count)
}

/// The next execution routes them, under this run's own thresholds.
pub(crate) fn reuse(
    journal: &Journal,
    run: &RunId,
    candidates: impl Iterator<Item = Result<Candidate>>,
) -> Result<u32> {
    let (gates, scope) = (Gates::of(journal.run(run))?, Scope::of_run(journal.run(run))?);
    let mut count = 0;
    for candidate in candidates {
        let mut candidate = candidate?;
        let Some(earlier) = earlier_result(&scope, journal.run(run), &candidate)? else { continue };
        count += loop {
            let verdict = match candidate.state {
                CandidateState::Proposed => validation_started(),
                CandidateState::Validating => gates.validate(&candidate),
                CandidateState::Ready => earlier.give_to(&candidate, journal, run)?,
                state => break u32::from(state == CandidateState::Completed),
            };
            gates.apply(journal, run, &mut candidate, verdict)?;
        };
    }
    Ok(count)
}

/// None for a candidate that is already on its way to a simulation.
fn earlier_result(scope: &Scope, reader: RunReader, of: &Candidate) -> Result<Option<Earlier>> {
    match of.state {
        CandidateState::Proposed | CandidateState::Validating | CandidateState::Ready => {
            scope.recall(reader.db, of.into())
        }
        _ => Ok(None),
    }
}

impl Earlier {
    /// Records the result as the candidate's, and returns the move that must follow.
    pub(crate) fn give_to(
        &self,
        candidate: &Candidate,
        journal: &Journal,
        run: &RunId,
    ) -> Result<Verdict> {
        let Self { origin, result } = self.clone();
        let verdict = Verdict {
            metrics: result.metrics.clone(),
            detail: Some(format!("It is from {origin}.")),
            ..Verdict::new(CandidateState::Completed, Outcome::Pass, ReasonCode::ResultReused)
        };
        let candidate_id = candidate.id.clone();
        journal.record(run, &Event::ResultReused { id: new_id(), candidate_id, origin, result })?;
        Ok(verdict)
    }
}

impl Origin {
    /// None for a candidate that was simulated in its own run.
    pub(crate) fn of(reader: RunReader, candidate: &CandidateId) -> Result<Option<Self>> {
        Self::find(reader, "SELECT origin FROM reused_results WHERE candidate_id = ?", candidate)
    }

    /// The same for a person, to whom a finalist's result is its search's own.
    pub(crate) fn elsewhere(reader: RunReader, candidate: &CandidateId) -> Result<Option<Self>> {
        let sql = format!("SELECT origin FROM {FROM_ELSEWHERE} AND candidate_id = ?");
        Self::find(reader, &sql, candidate)
    }

    fn find(reader: RunReader, sql: &str, candidate: &CandidateId) -> Result<Option<Self>> {
        let found = reader.db.prepare_cached(sql)?.query_one([candidate], |row| row.get(0));
        Ok(found.optional()?.map(|AsJson(origin)| origin))
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, on {}", self.place, self.at.strftime("%Y-%m-%d"))
    }
}
