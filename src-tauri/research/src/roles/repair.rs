//! The repair planner role: what it is told of a parent, and what becomes of its reply.

use alpha_base::sqlite::AsJson;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    Answer, Brief, Model, ModelError, ModelRequest, REPAIR_PLANNER, ask_model, context,
    stop_at_a_limit,
};
use crate::adapter::Check;
use crate::candidates::add;
use crate::ledger::{Candidate, Decision, Journal, RunReader, run_of};
use crate::run::{CheckHistory, Gates, Verdict};
use crate::vocabulary::{Gate, Outcome, Proposer, RepairAction};
use crate::{
    Added, CandidateId, CandidateList, CandidateState, CardId, CardQuery, CheckStatus, Lab,
    Proposal, ReasonCode, ResearchError, Result, RunId, Settings,
};

const MOST_REPAIRS: u32 = 2;
/// The platform's own limit. Above it, turnover is the first thing to repair.
const HIGH_TURNOVER: f64 = 0.7;

#[derive(Debug, Serialize, specta::Type)]
pub struct Repair {
    pub action: RepairAction,
    pub reason_code: ReasonCode,
    /// The same in words.
    pub reason: String,
    pub failure_code: String,
    #[serde(flatten)]
    pub children: Added,
}

/// What a repair would send, or else why it would send nothing.
#[derive(Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum RepairBrief {
    Ready(Brief),
    Skipped(&'static str),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Plan {
    action: String,
    reason: String,
    proposals: Vec<Change>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Change {
    changed_dimension: String,
    change_reason: String,
    expected_effect: String,
    falsification_condition: String,
    revised_expression: String,
    #[serde(default)]
    revised_settings: Settings,
    #[serde(default)]
    source_method_card_ids: Vec<CardId>,
}

/// A parent, and why it fell short.
struct FailedParent {
    run: RunId,
    gates: Gates,
    parent: Candidate,
    /// Never empty. The first is the one that the model is asked about.
    failure_codes: Vec<String>,
    evidence: Value,
    ancestors_changed: Vec<String>,
    room: u32,
}

/// Why the model is not asked.
type Skipped = ReasonCode;

impl Answer for Plan {
    fn is_coherent(&self) -> bool {
        let fitting = if self.proposals.is_empty() { "STOP" } else { "REPAIR" };
        self.action == fitting && !self.reason.trim().is_empty()
    }
}

/// Asks the model for children of a candidate that fell short.
#[derive(Clone, Copy)]
pub struct Repairs<'a> {
    pub(crate) lab: &'a Lab,
}

impl Repairs<'_> {
    pub fn brief(self, candidate: &CandidateId) -> Result<RepairBrief> {
        Ok(match self.request(&self.failed_parent(candidate)?)? {
            Ok(request) => RepairBrief::Ready(request.brief),
            Err(why) => RepairBrief::Skipped(why.in_words()),
        })
    }

    pub fn repair(self, candidate: &CandidateId, model: Option<&dyn Model>) -> Result<Repair> {
        let run = self.lab.read(|db| run_of(db, candidate))?;
        stop_at_a_limit(self.lab, &run, self.consider(candidate, model))
    }

    /// However it ends, the parent gets a note, unless it should be considered again later.
    pub(crate) fn consider(
        self,
        candidate: &CandidateId,
        model: Option<&dyn Model>,
    ) -> Result<Repair> {
        let failed = self.failed_parent(candidate)?;
        let request = match self.request(&failed)? {
            Ok(request) => request,
            Err(why) => return self.lab.write(|journal| failed.conclude(journal, why, Vec::new())),
        };
        ask_model(
            self.lab,
            &request,
            model.ok_or(ModelError::NotConfigured)?,
            |plan: Plan| plan.proposals.into_iter().map(|change| failed.child(change)).collect(),
            |journal, children| match children {
                None => failed.conclude(journal, ReasonCode::RepairReplyRejected, Vec::new()),
                Some(none) if none.is_empty() => {
                    failed.conclude(journal, ReasonCode::RepairDeclined, none)
                }
                Some(children) => failed.conclude(journal, ReasonCode::RepairPlanned, children),
            },
        )
    }

    fn failed_parent(self, candidate: &CandidateId) -> Result<FailedParent> {
        self.lab
            .read(|db| FailedParent::of(RunReader { db, id: &run_of(db, candidate)? }, candidate))
    }

    fn request(self, failed: &FailedParent) -> Result<Result<ModelRequest, Skipped>> {
        let FailedParent { run, gates, parent, failure_codes, .. } = failed;
        if failed.room == 0 {
            return Ok(Err(ReasonCode::RepairSkippedAtLimit));
        }
        let (proposal, contract) = (&parent.proposal, &gates.contract);
        let query = CardQuery {
            text: proposal.mechanism_claim.clone(),
            data_type: contract.data_type,
            failure_codes: failure_codes.clone(),
        };
        let cards: Vec<_> =
            self.lab.cards().search(&query)?.into_iter().map(|hit| hit.card).collect();
        if cards.is_empty() {
            return Ok(Err(ReasonCode::RepairSkippedNoApprovedCard));
        }
        let usage =
            self.lab.read(|db| context::require_room(RunReader { db, id: run }, contract))?;
        let most = failed.room.min(usage.room(&contract.policies.limits));
        let (metadata, fields) = context::metadata(gates, &proposal.expression);
        let context = json!({
            "run": context::run(gates),
            "metadata": metadata,
            "parent_candidate": {
                "expression": proposal.expression,
                "settings": parent.settings,
                "mechanism_claim": proposal.mechanism_claim,
                "generation_number": proposal.generation_number,
                "previously_changed_dimensions": failed.ancestors_changed,
            },
            "failure_code": failure_codes[0],
            "evidence_snapshot": failed.evidence,
            "approved_method_cards": context::cards(&cards),
            "remaining_child_capacity": most,
        });
        let summary = format!(
            "It holds this candidate's expression, settings, metrics and checks, the run's operators, \
             {fields} of its fields, and {} of your approved method cards.",
            cards.len()
        );
        Ok(Ok(ModelRequest {
            prompt: &REPAIR_PLANNER,
            run: run.clone(),
            candidate: Some(parent.id.clone()),
            brief: REPAIR_PLANNER.brief(summary, &context, usage.llm_requests)?,
            contract: contract.clone(),
            cards,
            most: most as usize,
        }))
    }
}

impl FailedParent {
    fn of(reader: RunReader, id: &CandidateId) -> Result<Self> {
        let (gates, parent) = (Gates::of(reader)?, reader.named(id)?);
        let sql =
            "SELECT decision FROM decisions WHERE run_id = ? AND candidate_id = ? AND state = ?";
        let last = || -> Result<Decision> {
            Ok(reader
                .db
                .query_one(sql, (reader.id, id, parent.state), |row| row.get::<_, AsJson<_>>(0))?
                .0)
        };
        let history = CheckHistory::of(reader, id)?;
        let checks = history.checks();
        let (limits, strong) =
            (&gates.contract.policies.limits, &gates.contract.policies.routing.strong);
        let mut most = limits.children_per_parent_per_generation.get();
        let (failure_codes, findings) = match (parent.state, &parent.metrics) {
            (CandidateState::Invalid, _) => {
                most = most.min(limits.structural_repairs_per_candidate);
                let Decision { reason_codes, findings, .. } = last()?;
                (reason_codes.iter().map(ToString::to_string).collect(), findings)
            }
            (CandidateState::Archived, _) if Check::worst(checks) == CheckStatus::Fail => {
                (Check::names(checks, CheckStatus::Fail), Vec::new())
            }
            (CandidateState::Archived, Some(metrics)) if checks.is_empty() => {
                let code = if metrics.turnover > Some(HIGH_TURNOVER) {
                    "HIGH_TURNOVER"
                } else if metrics.sharpe < Some(strong.minimum_sharpe) {
                    "LOW_SHARPE"
                } else {
                    "LOW_FITNESS"
                };
                (vec![code.into()], Vec::new())
            }
            (state, _) => return Err(ResearchError::NotRepairable(state)),
        };
        let generation = parent.proposal.generation_number + 1;
        let room = match generation > limits.maximum_generations.get() {
            true => 0,
            false => most.saturating_sub(reader.children(id, generation)?).min(MOST_REPAIRS),
        };
        let (mut ancestors_changed, mut ancestor) = (Vec::new(), parent.proposal.clone());
        while let Some(above) = ancestor.parent_candidate_id {
            ancestors_changed.extend(ancestor.changed_dimension);
            ancestor = reader.named(&above)?.proposal;
        }
        let metrics = parent.metrics.as_ref().map(|it| {
            let [returns, drawdown] = ["returns", "drawdown"].map(|key| it.extra.get(key));
            json!({"sharpe": it.sharpe, "fitness": it.fitness, "turnover": it.turnover, "returns": returns, "drawdown": drawdown})
        });
        let checks = checks.iter().map(|it| json!({"name": it.name, "status": it.status, "limit": it.limit, "value": it.value}));
        let findings = findings.iter().map(ToString::to_string);
        let evidence = json!({
            "metrics": metrics, "platform_checks": checks.collect::<Value>(), "findings": findings.collect::<Value>(),
        });
        Ok(Self {
            run: reader.id.clone(),
            gates,
            parent,
            failure_codes,
            evidence,
            ancestors_changed,
            room,
        })
    }

    /// What a change leaves out stays as the parent has it.
    fn child(&self, change: Change) -> Proposal {
        let mut settings = self.parent.settings.clone();
        settings.extend(change.revised_settings);
        Proposal {
            expression: change.revised_expression,
            settings,
            mechanism_claim: change.expected_effect,
            uncertainty: Some(change.falsification_condition),
            source_method_card_ids: change.source_method_card_ids,
            parent_candidate_id: Some(self.parent.id.clone()),
            generation_number: self.parent.proposal.generation_number + 1,
            changed_dimension: Some(change.changed_dimension),
            change_reason: Some(change.change_reason),
            local_origin: None,
        }
    }

    fn conclude(
        &self,
        journal: &Journal,
        reason_code: ReasonCode,
        children: Vec<Proposal>,
    ) -> Result<Repair> {
        let (action, outcome) = if children.is_empty() {
            (RepairAction::Stop, Outcome::Discard)
        } else {
            (RepairAction::Repair, Outcome::Pass)
        };
        let failure_code = self.failure_codes[0].clone();
        let verdict = Verdict {
            detail: Some(format!("Its failure code is {failure_code}.")),
            ..Verdict::new(self.parent.state, outcome, reason_code)
        };
        journal
            .record(&self.run, &self.gates.note(&self.parent.id, Gate::G5SearchControl, verdict))?;
        let children = add(journal, &self.run, CandidateList::of(children)?, Proposer::Model)?;
        Ok(Repair {
            action,
            reason_code,
            reason: reason_code.in_words().into(),
            failure_code,
            children,
        })
    }
}
