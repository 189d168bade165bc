//! One candidate in full, with every decision about it.

use alpha_base::sqlite::AsJson;
use alpha_fastexpr::Finding;
use jiff::Timestamp;
use serde::Serialize;

use super::fate::{Fate, in_words};
use crate::adapter::Metrics;
use crate::ledger::{Decision, RunReader};
use crate::metadata::setting_text;
use crate::vocabulary::{Gate, Outcome};
use crate::{
    AlphaId, Basis, CandidateId, CandidateState, DecisionId, LocalOrigin, Origin, ReasonCode,
    Result, RunId, SettingPhrases, Settings,
};

#[derive(Debug, Serialize, specta::Type)]
pub struct CandidateDetail {
    pub id: CandidateId,
    pub number: u32,
    pub expression: String,
    pub mechanism_claim: String,
    pub change_reason: Option<String>,
    pub settings_in_words: SettingPhrases,
    pub metrics: Option<Metrics>,
    pub alpha_id: Option<AlphaId>,
    pub run_id: RunId,
    /// For a candidate of a local run.
    pub basis: Option<Basis>,
    pub reused_from: Option<Origin>,
    pub local_origin: Option<LocalOrigin>,
    /// It is invalid, or its result was not good enough, so a repair may be asked for.
    pub fell_short: bool,
    /// A platform check archived it, and another may bring it back.
    pub failed_a_check: bool,
    pub steps: Vec<Step>,
}

#[derive(Debug, Serialize, specta::Type)]
#[serde(rename = "TimelineStep")]
pub struct Step {
    pub id: DecisionId,
    pub at: Timestamp,
    pub gate: Gate,
    pub gate_version: String,
    pub outcome: Outcome,
    /// Where it led. A duplicate leads nowhere.
    pub state: Option<CandidateState>,
    pub reason_codes: Vec<ReasonCode>,
    pub words: String,
    pub findings: Vec<Finding>,
}

impl CandidateDetail {
    pub(super) fn of(reader: RunReader, id: &CandidateId) -> Result<Self> {
        let candidate = reader.named(id)?;
        let Fate { state, reason_codes, .. } = Fate::of(reader, &candidate)?;
        let is_archived = state == CandidateState::Archived;
        Ok(Self {
            fell_short: state == CandidateState::Invalid
                || (is_archived && candidate.metrics.is_some()),
            failed_a_check: is_archived && reason_codes.contains(&ReasonCode::PlatformCheckFailed),
            alpha_id: reader.last_attempt(id)?.and_then(|attempt| attempt.alpha_id),
            steps: steps(reader, id)?,
            run_id: reader.id.clone(),
            basis: Basis::of(&reader.get()?.contract, &candidate.settings),
            reused_from: Origin::elsewhere(reader, id)?,
            local_origin: candidate.proposal.local_origin.map(|origin| *origin),
            id: candidate.id,
            number: candidate.number,
            expression: candidate.proposal.expression,
            mechanism_claim: candidate.proposal.mechanism_claim,
            change_reason: candidate.proposal.change_reason,
            settings_in_words: SettingPhrases::of(&candidate.settings),
            metrics: candidate.metrics,
        })
    }
}

fn steps(reader: RunReader, candidate: &CandidateId) -> Result<Vec<Step>> {
    let mut select = reader.db.prepare_cached(
        "SELECT at, state, decision FROM decisions WHERE run_id = ? AND candidate_id = ? ORDER BY rowid",
    )?;
    let steps = select.query_map((reader.id, candidate), |row| {
        let (at, state, AsJson(decision)) = row.try_into()?;
        let words = in_words(&decision);
        let Decision { id, gate, gate_version, outcome, reason_codes, findings, .. } = decision;
        Ok(Step { id, at, gate, gate_version, outcome, state, reason_codes, words, findings })
    })?;
    Ok(steps.collect::<Result<_, _>>()?)
}

pub(crate) fn shown(settings: Settings) -> Vec<(String, String)> {
    settings.into_iter().map(|(key, value)| (key, setting_text(&value))).collect()
}
