//! The two things that a language model may do: propose candidates, and propose repairs.
//!
//! A reply is validated whole before anything is inserted, and its proposals then meet the ordinary
//! gates. The ledger keeps hashes, manifests and usage, and never the text of either side.

mod context;
mod generator;
mod model;
mod repair;

use std::time::Instant;

use alpha_base::secrets;
pub use generator::{Generator, Ideas};
pub use model::{Model, ModelError, Reply, Tokens, Unusable};
pub use repair::{Repair, RepairBrief, Repairs};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::input::{canonical_json, hash};
use crate::ledger::{Event, Journal, new_id};
use crate::vocabulary::{ModelRequestId, RequestStatus, Role};
use crate::{
    CandidateId, Card, CardId, Contract, Lab, Proposal, ResearchError, Result, RunId, RunStatus,
};

macro_rules! prompt {
    ($role:expr, $version:literal) => {
        Prompt {
            role: $role,
            version: $version,
            text: include_str!(concat!("../../../../prompts/research/", $version, ".md")),
            schema: include_str!(concat!(
                "../../../../prompts/research/",
                $version,
                ".schema.json"
            )),
        }
    };
}

pub(crate) const GENERATOR: Prompt = prompt!(Role::Generator, "generator.v1");
pub(crate) const REPAIR_PLANNER: Prompt = prompt!(Role::RepairPlanner, "repair-planner.v1");

/// Its text may never change under its version.
pub(crate) struct Prompt {
    role: Role,
    pub version: &'static str,
    text: &'static str,
    schema: &'static str,
}

/// All that one request sends.
#[derive(Serialize, specta::Type)]
pub struct Brief {
    /// What it holds, in a sentence.
    pub summary: String,
    pub system: String,
    pub user: String,
    /// No request has been made for this run before.
    pub is_first: bool,
}

/// A brief, with what is needed to account for it and to judge its reply.
struct ModelRequest {
    prompt: &'static Prompt,
    run: RunId,
    candidate: Option<CandidateId>,
    contract: Contract,
    cards: Vec<Card>,
    most: usize,
    brief: Brief,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct RequestOpened {
    pub id: ModelRequestId,
    pub candidate_id: Option<CandidateId>,
    pub role: Role,
    pub prompt_version: String,
    pub model: String,
    pub temperature: f64,
    pub input_hash: String,
    pub manifest: Value,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct RequestClosed {
    pub id: ModelRequestId,
    pub status: RequestStatus,
    pub model: Option<String>,
    pub output_hash: Option<String>,
    pub tokens: Tokens,
    pub latency_ms: u32,
    pub error: Option<String>,
}

impl Prompt {
    fn brief(&self, summary: String, context: &Value, requests_so_far: u32) -> Result<Brief> {
        if secrets::holds_secret(context) {
            let fault = "it holds what looks like a password, key or token";
            return Err(ResearchError::bad("The request to the model", fault));
        }
        let system = format!("{}\n{}", self.text(), self.schema());
        Ok(Brief { summary, system, user: canonical_json(context), is_first: requests_so_far == 0 })
    }

    /// The same whatever line ends a checkout has.
    fn text(&self) -> String {
        self.text.replace('\r', "")
    }

    fn schema(&self) -> String {
        canonical_json(&serde_json::from_str::<Value>(self.schema).expect("a valid schema"))
    }
}

impl ModelRequest {
    fn opening(&self, model: &dyn Model) -> RequestOpened {
        let (prompt, contract) = (self.prompt, &self.contract);
        let cards = self
            .cards
            .iter()
            .map(|card| json!({"card_id": card.card_id, "version": card.content.version}));
        RequestOpened {
            id: new_id(),
            candidate_id: self.candidate.clone(),
            role: prompt.role,
            prompt_version: prompt.version.into(),
            model: model.name().into(),
            temperature: model.temperature(),
            input_hash: hash(
                [hash(prompt.text()), self.brief.user.clone(), prompt.schema()].join("\x1f"),
            ),
            manifest: json!({
                "response_schema": prompt.version,
                "field_snapshot_id": contract.field_snapshot,
                "operator_snapshot_id": contract.operator_snapshot,
                "setting_snapshot_id": contract.setting_snapshot,
                "method_cards": cards.collect::<Value>(),
            }),
        }
    }

    /// The fault is stored, so it never quotes the reply.
    fn judge<T: Answer>(
        &self,
        reply: &Reply,
        into: impl FnOnce(T) -> Vec<Proposal>,
    ) -> Result<Vec<Proposal>, String> {
        reply.unusable.map_or(Ok(()), |why| Err(why.to_string()))?;
        let json: Value =
            serde_json::from_str(unfenced(&reply.text)).map_err(|_| "it is not JSON")?;
        if secrets::holds_secret(&json) {
            return Err("it holds what looks like a password, key or token".into());
        }
        let answer = T::deserialize(json).ok().filter(T::is_coherent);
        let proposals = into(answer.ok_or("it does not follow the schema")?);
        if proposals.len() > self.most {
            return Err(format!(
                "it has {} proposals, and at most {} were asked for",
                proposals.len(),
                self.most
            ));
        }
        for (number, proposal) in (1..).zip(&proposals) {
            let was_shown = |id: &CardId| self.cards.iter().any(|card| card.card_id == *id);
            if !proposal.source_method_card_ids.iter().all(was_shown) {
                return Err(format!("proposal {number} cites a card that the model was not given"));
            }
            if proposal.expression.trim().is_empty()
                || !alpha_fastexpr::tokenises(&proposal.expression)
            {
                return Err(format!("proposal {number} is not written in the expression language"));
            }
            proposal.check().map_err(|fault| format!("proposal {number} {fault}"))?;
        }
        Ok(proposals)
    }
}

/// A role's reply.
trait Answer: DeserializeOwned {
    /// Whether it meets the parts of the schema that its type cannot state.
    fn is_coherent(&self) -> bool;
}

/// The request's row is committed before the call. Its end commits with whatever `conclude`
/// makes of the proposals, which are none if the reply is rejected.
fn ask_model<A: Answer, T>(
    lab: &Lab,
    request: &ModelRequest,
    model: &dyn Model,
    into: impl FnOnce(A) -> Vec<Proposal>,
    conclude: impl FnOnce(&Journal, Option<Vec<Proposal>>) -> Result<T>,
) -> Result<T> {
    let opening = request.opening(model);
    let id = opening.id.clone();
    lab.write(|journal| {
        register(journal, request.prompt)?;
        // Another process may have spent the last request since the brief was written.
        context::require_room(journal.run(&request.run), &request.contract)?;
        journal.record(&request.run, &Event::LlmRequestOpened(opening.into()))
    })?;
    let started = Instant::now();
    let reply = model.complete(&request.brief.system, &request.brief.user);
    let mut closing = RequestClosed {
        id,
        status: RequestStatus::Error,
        model: None,
        output_hash: None,
        tokens: Tokens::default(),
        latency_ms: started.elapsed().as_millis() as u32,
        error: reply.as_ref().err().map(ToString::to_string),
    };
    let close = |journal: &Journal, closing: RequestClosed| {
        journal.record(&request.run, &Event::LlmRequestClosed(closing.into()))
    };
    let reply = match reply {
        Ok(reply) => reply,
        Err(error) => {
            return lab.write(|journal| close(journal, closing)).and(Err(error.into()));
        }
    };
    let judged = request.judge(&reply, into);
    let fault = judged.as_ref().err().cloned();
    closing.status =
        if fault.is_some() { RequestStatus::Rejected } else { RequestStatus::Accepted };
    (closing.model, closing.tokens) = (reply.model, reply.tokens);
    (closing.output_hash, closing.error) = (Some(hash(&reply.text)), fault.clone());
    let outcome =
        lab.write(|journal| close(journal, closing).and_then(|()| conclude(journal, judged.ok())))?;
    fault.map_or(Ok(outcome), |fault| Err(ResearchError::ReplyRejected(fault)))
}

/// A limit that keeps a role from running stops the run, unless a worker has it or it is complete.
fn stop_at_a_limit<T>(lab: &Lab, run: &RunId, outcome: Result<T>) -> Result<T> {
    if let Err(ResearchError::LimitReached(reason)) = outcome
        && matches!(lab.runs().summary(run)?.status, RunStatus::Created | RunStatus::Stopped)
    {
        lab.runs().stop(run, reason.into())?;
    }
    outcome
}

fn register(journal: &Journal, prompt: &Prompt) -> Result<()> {
    let ours = hash(prompt.text() + &prompt.schema());
    let sql = "INSERT INTO prompt_versions VALUES (?, ?) ON CONFLICT DO UPDATE SET sha256 = sha256 RETURNING sha256";
    let stored: String = journal.db.query_one(sql, (prompt.version, &ours), |row| row.get(0))?;
    if stored == ours { Ok(()) } else { Err(ResearchError::PromptChanged(prompt.version)) }
}

/// A server that ignores JSON mode lets its model put the JSON in a Markdown fence.
fn unfenced(text: &str) -> &str {
    let inside = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    inside.map_or(text, |inside| inside.strip_prefix("json").unwrap_or(inside))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prompt_does_not_change_under_its_version() {
        let hashes = [GENERATOR, REPAIR_PLANNER].map(|prompt| {
            format!("{} {:.12}", prompt.version, hash(prompt.text() + &prompt.schema()))
        });
        assert_eq!(hashes, ["generator.v1 bc9d597c74c4", "repair-planner.v1 cab7b8019fc4"]);
    }
}
