//! A candidate as a person reads it, with the reason for its fate.

use std::collections::HashMap;

use alpha_base::sqlite::AsJson;
use serde::Serialize;

use crate::adapter::Metrics;
use crate::ledger::{Decision, RunReader};
use crate::run::CheckHistory;
use crate::vocabulary::reason;
use crate::{CandidateState, Result, Settings};

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct CandidateView {
    pub id: String,
    /// Its place in the run, from 1.
    pub number: u32,
    pub expression: String,
    #[specta(skip)]
    pub settings: Settings,
    pub mechanism_claim: String,
    pub state: CandidateState,
    pub metrics: Option<Metrics>,
    /// Of its last move.
    pub reason_codes: Vec<String>,
    /// The same in words.
    pub fate: String,
    /// The place, among all the run's attempts, of the one that gave its result.
    pub attempt: Option<u32>,
    /// The platform's ID of the result. Two candidates may share one.
    pub alpha_id: Option<String>,
    pub parent_candidate_id: Option<String>,
    pub generation_number: u32,
    pub changed_dimension: Option<String>,
    pub change_reason: Option<String>,
    pub fingerprint: String,
}

impl CandidateView {
    pub(super) fn all(reader: RunReader) -> Result<Vec<Self>> {
        reader.get()?;
        let mut decisions: HashMap<String, AsJson<Decision>> = reader.rows(
            "SELECT candidate_id, decision FROM decisions WHERE rowid IN
                 (SELECT max(rowid) FROM decisions WHERE run_id = ? AND state IS NOT NULL GROUP BY candidate_id)",
        )?;
        let mut notes: HashMap<String, AsJson<Decision>> = reader.rows(
            "SELECT candidate_id, decision FROM decisions
             WHERE run_id = ? AND state IS NULL AND gate = 'G5_SEARCH_CONTROL' ORDER BY rowid",
        )?;
        let attempts: HashMap<String, u32> = reader.rows(
            "SELECT candidate_id, place FROM
                 (SELECT candidate_id, state, row_number() OVER (ORDER BY rowid) AS place FROM simulation_attempts WHERE run_id = ?)
             WHERE state = 'COMPLETED'",
        )?;
        let mut alphas: HashMap<String, Option<String>> = reader.rows(
            "SELECT candidate_id, result ->> 'external_alpha_id' FROM simulation_attempts WHERE run_id = ? AND state = 'COMPLETED'",
        )?;
        // Whether each request that has started nothing, as far as is known, may have arrived.
        let unstarted: HashMap<String, bool> = reader.rows(
            "SELECT candidate_id, in_doubt FROM simulation_attempts
             WHERE run_id = ? AND state = 'PENDING' AND (in_doubt OR external_id IS NULL)",
        )?;
        let checked = CheckHistory::all(reader)?;
        let views = reader.candidates()?.into_iter().map(|candidate| {
            let (last, proposal) =
                (decisions.remove(&candidate.id).map(|json| json.0), candidate.proposal);
            let fate = match (&last, unstarted.get(&candidate.id)) {
                _ if candidate.state == CandidateState::Ready => "Valid, and not simulated.".into(),
                (_, Some(true)) => "Its request has no answer yet.".into(),
                (_, Some(false)) => "Its simulation has not started, and it waits its turn.".into(),
                (Some(decision), _) => in_words(decision),
                (None, _) => "Not looked at yet.".into(),
            };
            let mut view = Self {
                alpha_id: alphas.remove(&candidate.id).flatten(),
                attempt: attempts.get(&candidate.id).copied(),
                id: candidate.id,
                number: candidate.number,
                expression: proposal.expression,
                settings: candidate.settings,
                mechanism_claim: proposal.mechanism_claim,
                state: candidate.state,
                metrics: candidate.metrics,
                fate,
                reason_codes: last.map(|decision| decision.reason_codes).unwrap_or_default(),
                parent_candidate_id: proposal.parent_candidate_id,
                generation_number: proposal.generation_number,
                changed_dimension: proposal.changed_dimension,
                change_reason: proposal.change_reason,
                fingerprint: candidate.fingerprint,
            };
            if let Some(history) = checked.get(&view.id) {
                view.follow(history);
            }
            view.fate.extend(notes.remove(&view.id).map(|note| format!(" {}", in_words(&note.0))));
            view
        });
        Ok(views.collect())
    }

    /// The checks that stand now outdate whatever was decided before them.
    fn follow(&mut self, history: &CheckHistory) {
        let verdict = history.verdict();
        let said = reason::sentences(&verdict.reasons, verdict.detail.as_deref());
        // The first rule left a pass in place, whatever a later check said.
        if self.state == CandidateState::ReadyForHumanReview {
            (self.state, self.reason_codes) = (verdict.to, verdict.reasons);
        }
        self.fate = match self.state {
            state if history.is_archived_blameless(state) => {
                "It was archived by a check that was not about the alpha. Check it again.".into()
            }
            CandidateState::ReadyForPlatformCheck => {
                format!("{} {said}", reason::in_words("ROUTING_STRONG"))
            }
            _ => said,
        };
    }

    pub(super) fn sharpe(&self) -> Option<f64> {
        self.metrics.as_ref()?.sharpe
    }

    /// Sharpe, fitness and turnover.
    pub fn headline_metrics(&self) -> [Option<f64>; 3] {
        self.metrics
            .as_ref()
            .map_or([None; 3], |metrics| [metrics.sharpe, metrics.fitness, metrics.turnover])
    }
}

pub(super) fn in_words(decision: &Decision) -> String {
    if let Some(error) = decision.findings.iter().find(|finding| finding.is_error()) {
        return format!("Invalid: {error}");
    }
    reason::sentences(&decision.reason_codes, decision.detail.as_deref())
}
