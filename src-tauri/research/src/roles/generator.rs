//! The generator role: what it is told, and what becomes of its reply.

use std::num::NonZeroU32;

use serde::Deserialize;
use serde_json::json;

use super::{Answer, Brief, GENERATOR, Model, ModelRequest, ask_model, context, stop_at_a_limit};
use crate::candidates::add;
use crate::ledger::RunReader;
use crate::run::Gates;
use crate::search::take_ideas;
use crate::vocabulary::Proposer;
use crate::{
    Added, CandidateList, CardId, CardQuery, Lab, Proposal, ResearchError, Result, RunId, Settings,
};

const MOST_PROPOSALS: u32 = 50;
const MAX_QUERY_CHARS: usize = 4000;

/// What a person asks for.
#[derive(Debug, Clone, Deserialize, specta::Type)]
pub struct Ideas {
    pub query: String,
    /// With none, as many as the run's limits allow.
    pub most: Option<NonZeroU32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Generated {
    proposals: Vec<Idea>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Idea {
    expression: String,
    #[serde(default)]
    settings: Settings,
    mechanism_claim: String,
    uncertainty: String,
    #[serde(default)]
    source_method_card_ids: Vec<CardId>,
}

impl Answer for Generated {
    fn is_coherent(&self) -> bool {
        true
    }
}

/// Asks the model for new candidates.
#[derive(Clone, Copy)]
pub struct Generator<'a> {
    pub(crate) lab: &'a Lab,
}

impl Generator<'_> {
    /// What [`Self::generate`] would send.
    pub fn brief(self, run: &RunId, ideas: &Ideas) -> Result<Brief> {
        Ok(self.request(run, ideas)?.brief)
    }

    /// The next execution validates and simulates what is added. A search that has not been
    /// started takes the ideas as starting expressions.
    pub fn generate(self, run: &RunId, ideas: &Ideas, model: &dyn Model) -> Result<Added> {
        let proposal = |idea: Idea| Proposal {
            settings: idea.settings,
            mechanism_claim: idea.mechanism_claim,
            uncertainty: Some(idea.uncertainty),
            source_method_card_ids: idea.source_method_card_ids,
            ..Proposal::of(idea.expression)
        };
        let added = self.request(run, ideas).and_then(|request| {
            ask_model(
                self.lab,
                &request,
                model,
                |reply: Generated| reply.proposals.into_iter().map(proposal).collect(),
                |journal, proposals| {
                    let proposals = proposals.unwrap_or_default();
                    match take_ideas(journal, run, &proposals)? {
                        Some(taken) => Ok(taken),
                        None => add(journal, run, CandidateList::of(proposals)?, Proposer::Model),
                    }
                },
            )
        });
        stop_at_a_limit(self.lab, run, added)
    }

    fn request(self, run: &RunId, ideas: &Ideas) -> Result<ModelRequest> {
        let query = ideas.query.trim();
        if query.chars().count() > MAX_QUERY_CHARS {
            return Err(ResearchError::bad(
                "The question",
                format!("it is over {MAX_QUERY_CHARS} characters"),
            ));
        }
        let (gates, usage) = self.lab.read(|db| {
            let reader = RunReader { db, id: run };
            reader.get()?.metadata.ok_or(ResearchError::NoFixture)?;
            let gates = Gates::of(reader)?;
            context::require_room(reader, &gates.contract).map(|usage| (gates, usage))
        })?;
        let (limits, data_type) = (&gates.contract.policies.limits, gates.contract.data_type);
        let room = usage.room(limits);
        let most = ideas.most.map_or(MOST_PROPOSALS, NonZeroU32::get).min(MOST_PROPOSALS);
        let most = most.min(limits.initial_candidates.get()).min(room);
        let cards = self.lab.cards().search(&CardQuery {
            text: query.into(),
            data_type,
            failure_codes: Vec::new(),
        })?;
        let cards: Vec<_> = cards.into_iter().map(|hit| hit.card).collect();
        let (metadata, fields) = context::metadata(&gates, query);
        let context = json!({
            "run": context::run(&gates),
            "metadata": metadata,
            "approved_method_cards": context::cards(&cards),
            "maximum_proposals": most,
            "research_query": query,
        });
        let summary = format!(
            "It asks for up to {most} ideas. It holds your question, the run's cell and settings, its operators, \
             {fields} of its {} fields with their descriptions, and {} of your approved method cards.",
            gates.metadata.fields.len(),
            cards.len()
        );
        Ok(ModelRequest {
            prompt: &GENERATOR,
            run: run.clone(),
            candidate: None,
            brief: GENERATOR.brief(summary, &context, usage.llm_requests)?,
            contract: gates.contract,
            cards,
            most: most as usize,
        })
    }
}
