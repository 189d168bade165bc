//! A run as a replay fixture, with nothing in it that names an account, an alpha or a simulation.

use std::collections::HashMap;

use alpha_base::sqlite::AsJson;

use super::{CheckHistory, Gates};
use crate::adapter::{RecordedCheck, Scenario, SimulationResult};
use crate::ledger::{Candidate, RunReader};
use crate::metadata::Allowed;
use crate::{Basis, Fixture, Proposal, ResearchError, Result, RunKind};

pub(super) fn fixture_of(reader: RunReader) -> Result<Fixture> {
    let Gates { mut contract, mut metadata, .. } = Gates::of(reader)?;
    let synthetic = match &contract.kind {
        RunKind::Replay => return Err(ResearchError::OnlyAReplay("A fixture")),
        RunKind::Live { .. } => false,
        RunKind::Local(prices) => prices.synthetic,
    };
    // A fixture's proposals are taken as written, so its metadata has to keep them to the cell.
    let only = |(key, value): (&str, _)| (key.into(), Allowed::Choices(vec![value]));
    metadata.settings.extend(contract.cell.settings().map(only));

    let candidates = reader.candidates()?;
    // A person's invalid candidates took no room, but a fixture's do.
    let most = &mut contract.policies.limits.maximum_distinct_candidates;
    *most = most.saturating_add((candidates.len() as u32).saturating_sub(most.get()));
    let places: HashMap<_, _> = candidates.iter().map(|one| &one.id).zip(1..).collect();
    let proposal = |one: &Candidate| Proposal {
        settings: one.settings.clone(),
        parent_candidate_id: (one.proposal.parent_candidate_id.as_ref())
            .and_then(|parent| places.get(parent))
            .map(|place| format!("#{place}").into()),
        ..one.proposal.clone()
    };
    let scenarios = candidates.iter().filter_map(|one| scenario_of(reader, one).transpose());
    Ok(Fixture {
        fixture_version: "replay.v1".into(),
        metadata,
        candidates: candidates.iter().map(proposal).collect(),
        scenarios: scenarios.collect::<Result<_>>()?,
        regression_cases: Vec::new(),
        synthetic,
        pace_ms: 0,
        local: Basis::of_run(reader, &contract)?,
        recorded_policies: Some(contract.policies),
    })
}

/// None for a candidate whose simulation has not ended, since a replay would wait for it for ever.
fn scenario_of(reader: RunReader, candidate: &Candidate) -> Result<Option<Scenario>> {
    let mut attempts = (reader.db).prepare_cached(
        "SELECT result FROM simulation_attempts WHERE candidate_id = ? ORDER BY number",
    )?;
    let results = attempts.query_map([&candidate.id], |row| row.get(0))?;
    let results: Option<Vec<AsJson<SimulationResult>>> = results.collect::<Result<_, _>>()?;
    let mut results = results.unwrap_or_default();
    let Some(AsJson(last)) = results.pop() else { return Ok(None) };
    let history = CheckHistory::of(reader, &candidate.id)?;
    Ok(Some(Scenario {
        expression: candidate.proposal.expression.clone(),
        settings: Some(candidate.settings.clone()),
        result: SimulationResult {
            external_alpha_id: None,
            raw_artifact_ref: None,
            error_message: None,
            ..last
        },
        create_errors: results.iter().filter_map(|result| result.0.error_class).collect(),
        platform_checks: (history.checks().iter())
            .map(|check| RecordedCheck {
                name: check.name.clone(),
                status: check.status.to_string(),
                message: None,
            })
            .collect(),
    }))
}
