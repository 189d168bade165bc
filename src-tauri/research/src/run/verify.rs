//! Deriving a run again from its events and its frozen policies.

use alpha_base::sqlite::AsJson;
use alpha_fastexpr::IDENTITY_VERSION;
use jiff::Timestamp;
use rusqlite::Connection;
use rusqlite::types::Value;
use serde::Serialize;

use super::gates::{EARLIER_STRUCTURAL_VERSION, Gates};
use super::readiness::{self, CheckHistory};
use super::results::Results;
use super::simulate::key_of;
use crate::ledger::{Event, RunReader, SCHEMA, project, project_count};
use crate::vocabulary::Gate;
use crate::{CandidateState, Fixture, Lab, ResearchError, Result, RunId, input};

/// Each table that events give, with the column that names the run.
const DERIVED: [(&str, &str); 10] = [
    ("candidates", "run_id"),
    ("simulation_attempts", "run_id"),
    ("decisions", "run_id"),
    ("lineage_edges", "run_id"),
    ("reused_results", "run_id"),
    ("platform_checks", "run_id"),
    ("llm_requests", "run_id"),
    ("searches", "run_id"),
    ("hold_out_results", "run_id"),
    ("runs", "id"),
];

#[derive(Debug, Serialize)]
pub struct Verified {
    pub run_id: RunId,
    pub events: u32,
    pub verified: bool,
    /// For a search, how many of its trials were computed again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trials_computed: Option<u32>,
}

pub(super) fn verify(lab: &Lab, stored: RunReader) -> Result<Verified> {
    let RunReader { db, id } = stored;
    let recorded: u32 = db
        .query_row("SELECT events FROM runs WHERE id = ?", [id], |row| row.get(0))
        .map_err(|_| ResearchError::UnknownRun(id.clone()))?;
    // An empty name is a temporary database, which spills to disk only if it must.
    let again = Connection::open("")?;
    again.execute_batch(&(SCHEMA.migrations.concat() + "BEGIN"))?;
    let events = replay(lab, stored, RunReader { db: &again, id })?;
    if events != recorded {
        return Err(ResearchError::Unverified(format!(
            "the run has recorded {recorded} events, but {events} are there"
        )));
    }
    DERIVED.iter().try_for_each(|(table, owner)| compare(stored, &again, table, owner))?;
    Ok(Verified { run_id: id.clone(), events, verified: true, trials_computed: None })
}

/// Returns how many events there are.
fn replay(lab: &Lab, stored: RunReader, derived: RunReader) -> Result<u32> {
    let unreadable =
        |error| ResearchError::Unverified(format!("the run's own row cannot be read ({error})"));
    let run = stored.get().map_err(unreadable)?;
    for hash in run.metadata.iter().chain(&run.fixture) {
        let payload = stored.db.query_one(
            "SELECT payload FROM metadata_snapshots WHERE id = ?",
            [hash],
            |row| row.get::<_, String>(0),
        );
        if !payload.is_ok_and(|payload| input::hash(payload) == *hash) {
            return Err(ResearchError::Unverified(
                "its frozen snapshot or fixture has been changed".into(),
            ));
        }
    }
    let fixture: Option<Fixture> = stored.frozen(&run.fixture)?;
    let mut results = Results::new(lab, stored, &run, fixture.as_ref())?;
    let mut gates = Gates::new(run.contract, None);

    let mut select = stored.db.prepare(
        "SELECT sequence, at, event_type, payload FROM events WHERE run_id = ? ORDER BY sequence",
    )?;
    let (mut rows, mut count) = (select.query([stored.id])?, 0);
    while let Some(row) = rows.next()? {
        count += 1;
        let wrong = |fault: &dyn std::fmt::Display| {
            ResearchError::Unverified(format!("event {count} {fault}"))
        };
        let (sequence, at, kind, AsJson(event)): (u32, Timestamp, String, AsJson<Event>) =
            row.try_into().map_err(|error| wrong(&format!("cannot be read ({error})")))?;
        if sequence != count {
            return Err(wrong(&"is missing"));
        }
        if let Some(fault) = fault_in(&event, derived, &gates, &mut results)?
            .or((kind != <&str>::from(&event)).then_some("has the wrong type"))
        {
            return Err(wrong(&fault));
        }
        project(derived.db, derived.id, at, &event)
            .map_err(|error| wrong(&format!("cannot have happened ({error})")))?;
        match event {
            Event::RunCreated { contract } => gates = Gates::new(*contract, None),
            Event::MetadataFrozen { metadata, .. } => {
                gates = Gates::new(gates.contract, stored.frozen(&Some(metadata))?)
            }
            _ => {}
        }
    }
    project_count(derived.db, derived.id, count)?;
    Ok(count)
}

/// Asks the gates again. Only the rules of the event's own version can judge it.
fn fault_in(
    event: &Event,
    derived: RunReader,
    gates: &Gates,
    results: &mut Results,
) -> Result<Option<&'static str>> {
    let unless = |holds: bool, fault| Ok((!holds).then_some(fault));
    match event {
        Event::CandidateProposed { by, proposal, identity, .. }
            if identity.version == IDENTITY_VERSION =>
        {
            unless(
                gates.identify(proposal, *by) == *identity,
                "gives a candidate an identity that is not its own",
            )
        }
        Event::SimulationAttemptStarted { candidate_id, number, key, .. } => {
            let (usage, limits) = (derived.usage()?, &gates.contract.policies.limits);
            let is_allowed = number.saturating_sub(1)
                <= limits.transient_retries_per_external_request
                && usage.attempts < limits.maximum_simulation_result_rows.get();
            unless(
                is_allowed && *key == key_of(candidate_id),
                "starts an attempt that the frozen limits do not allow",
            )
        }
        Event::CandidateTransition { id, from, to, decision } => {
            let Some(candidate) = derived.candidate(id)? else {
                return Ok(Some("moves a candidate that was never proposed"));
            };
            let verdict = match (from, to) {
                (CandidateState::Validating, _)
                    if decision.gate_version == gates.structural_version() =>
                {
                    gates.validate(&candidate)
                }
                (CandidateState::Validating, _)
                    if decision.gate_version == EARLIER_STRUCTURAL_VERSION =>
                {
                    gates.validate_as_earlier(&candidate)
                }
                (CandidateState::Triaged, _) => gates.route(&candidate),
                _ if decision.gate == Gate::G6PlatformReadiness => {
                    if !gates.route(&candidate).to.survives() {
                        return Ok(Some("checks a candidate that was never strong"));
                    }
                    let history = CheckHistory::of(derived, id)?;
                    match &*decision.gate_version {
                        readiness::FIRST_VERSION => history.verdict_of_first_version(),
                        _ => history.verdict(),
                    }
                }
                (_, CandidateState::Completed) => {
                    return results.fault_in(&candidate, derived, &decision.metrics);
                }
                _ => return Ok(None),
            };
            let is_same = (verdict.to, verdict.outcome, &verdict.reasons, &verdict.metrics)
                == (*to, decision.outcome, &decision.reason_codes, &decision.metrics);
            unless(is_same, "decides otherwise than the frozen policies do")
        }
        _ => Ok(None),
    }
}

fn compare(stored: RunReader, derived: &Connection, table: &str, owner: &str) -> Result<()> {
    let sql = format!("SELECT * FROM {table} WHERE {owner} = ? ORDER BY rowid");
    let (mut ours, mut theirs) = (stored.db.prepare(&sql)?, derived.prepare(&sql)?);
    let columns: Vec<String> = ours.column_names().map(Into::into).collect();
    let (mut found, mut expected) = (ours.query([stored.id])?, theirs.query([stored.id])?);
    loop {
        let difference = match (found.next()?, expected.next()?) {
            (None, None) => return Ok(()),
            (Some(extra), None) => {
                format!("{table} has a row {} that no event gives", shown(extra, 0))
            }
            (None, Some(missing)) => format!("{table} lacks the row {}", shown(missing, 0)),
            (Some(found), Some(expected)) => {
                let differs = |&at: &usize| {
                    columns[at] != "seconds_used" && found.get_ref(at) != expected.get_ref(at)
                };
                match (0..columns.len()).find(differs) {
                    None => continue,
                    Some(0) => format!("{table} lacks the row {}", shown(expected, 0)),
                    Some(at) => format!(
                        "in {table}, {} of {} is {}, but the events give {}",
                        columns[at],
                        shown(found, 0),
                        shown(found, at),
                        shown(expected, at)
                    ),
                }
            }
        };
        return Err(ResearchError::Unverified(difference));
    }
}

fn shown(row: &rusqlite::Row, column: usize) -> String {
    match row.get(column) {
        Ok(Value::Text(text)) => format!("{text:.300}"),
        Ok(Value::Integer(number)) => number.to_string(),
        other => format!("{:?}", other.unwrap_or(Value::Null)),
    }
}
