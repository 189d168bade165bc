//! A candidate with all that the exports and the command line say of it.

use std::collections::HashMap;

use serde::Serialize;

use super::fate::Fate;
use super::page::own_settings;
use crate::adapter::Metrics;
use crate::ledger::RunReader;
use crate::metadata::settings_in_words;
use crate::{
    AlphaId, Basis, CandidateId, CandidateState, LocalOrigin, Origin, ReasonCode, Result, Settings,
};

#[derive(Debug, Clone, Serialize)]
pub struct CandidateView {
    pub id: CandidateId,
    /// Its place in the run, from 1.
    pub number: u32,
    pub expression: String,
    pub settings: Settings,
    pub mechanism_claim: String,
    pub state: CandidateState,
    pub metrics: Option<Metrics>,
    /// Of its last move.
    pub reason_codes: Vec<ReasonCode>,
    /// The same in words.
    pub fate: String,
    /// The place, among all the run's attempts, of the one that gave its result.
    pub attempt: Option<u32>,
    pub alpha_id: Option<AlphaId>,
    pub parent_candidate_id: Option<CandidateId>,
    pub generation_number: u32,
    pub changed_dimension: Option<String>,
    pub change_reason: Option<String>,
    pub fingerprint: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub basis: Option<Basis>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reused_from: Option<Origin>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub local_origin: Option<Box<LocalOrigin>>,
    /// The settings that set it apart in its run, in words.
    #[serde(skip)]
    pub own_settings: String,
}

impl CandidateView {
    /// Oldest first.
    pub(super) fn all(reader: RunReader) -> Result<Vec<Self>> {
        let contract = reader.get()?.contract;
        let mut results: HashMap<_, _> = reader
            .rows::<(CandidateId, u32, Option<AlphaId>), Vec<_>>(
                "SELECT candidate_id, place, alpha FROM
                     (SELECT candidate_id, state, result ->> 'external_alpha_id' AS alpha,
                             row_number() OVER (ORDER BY rowid) AS place
                      FROM simulation_attempts WHERE run_id = ?)
                 WHERE state = 'COMPLETED'",
            )?
            .into_iter()
            .map(|(id, place, alpha)| (id, (place, alpha)))
            .collect();
        let views = reader.candidates()?.into_iter().map(|candidate| {
            let Fate { state, reason_codes, words } = Fate::of(reader, &candidate)?;
            let (attempt, alpha_id) = results.remove(&candidate.id).unzip();
            let own_settings = settings_in_words(&own_settings(&candidate, &contract));
            let proposal = candidate.proposal;
            Ok(Self {
                basis: Basis::of(&contract, &candidate.settings),
                reused_from: Origin::elsewhere(reader, &candidate.id)?,
                local_origin: proposal.local_origin,
                own_settings,
                id: candidate.id,
                number: candidate.number,
                expression: proposal.expression,
                settings: candidate.settings,
                mechanism_claim: proposal.mechanism_claim,
                state,
                metrics: candidate.metrics,
                reason_codes,
                fate: words,
                attempt,
                alpha_id: alpha_id.flatten(),
                parent_candidate_id: proposal.parent_candidate_id,
                generation_number: proposal.generation_number,
                changed_dimension: proposal.changed_dimension,
                change_reason: proposal.change_reason,
                fingerprint: candidate.fingerprint,
            })
        });
        views.collect()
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
