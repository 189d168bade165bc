//! Every decision about one candidate.

use alpha_base::sqlite::AsJson;
use alpha_fastexpr::Finding;
use jiff::Timestamp;
use serde::Serialize;
use serde_json::Value;

use super::candidate::in_words;
use crate::ledger::{Decision, RunReader, run_of};
use crate::vocabulary::{Gate, Outcome};
use crate::{CandidateState, Lab, ResearchError, Result, Settings};

#[derive(Debug, Serialize, specta::Type)]
pub struct Timeline {
    pub settings: Vec<(String, String)>,
    pub steps: Vec<Step>,
}

#[derive(Debug, Serialize, specta::Type)]
#[serde(rename = "TimelineStep")]
pub struct Step {
    pub id: String,
    pub at: Timestamp,
    pub gate: Gate,
    pub gate_version: String,
    pub outcome: Outcome,
    /// Where it led. A duplicate leads nowhere.
    pub state: Option<CandidateState>,
    pub reason_codes: Vec<String>,
    pub words: String,
    pub findings: Vec<Finding>,
}

impl Lab {
    pub fn timeline(&self, candidate: &str) -> Result<Timeline> {
        self.read(|db| {
            let run = run_of(db, candidate)?;
            let found = RunReader { db, id: &run }.candidate(candidate)?;
            let settings = found.ok_or_else(|| ResearchError::UnknownCandidate(candidate.into()))?.settings;
            let mut select = db.prepare_cached("SELECT at, state, decision FROM decisions WHERE run_id = ? AND candidate_id = ? ORDER BY rowid")?;
            let steps = select.query_map([&run, candidate], |row| {
                let (at, state, AsJson(decision)) = row.try_into()?;
                let words = in_words(&decision);
                let Decision { id, gate, gate_version, outcome, reason_codes, findings, .. } = decision;
                Ok(Step { id, at, gate, gate_version, outcome, state, reason_codes, words, findings })
            });
            Ok(Timeline { settings: shown(settings), steps: steps?.collect::<Result<_, _>>()? })
        })
    }
}

pub(super) fn shown(settings: Settings) -> Vec<(String, String)> {
    let text = |value: Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
    settings.into_iter().map(|(key, value)| (key, text(value))).collect()
}
