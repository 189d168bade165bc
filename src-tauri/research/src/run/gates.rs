//! The verdicts that follow from a run's contract alone. `verify` asks for them again.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use alpha_backtest::Schema;
use alpha_fastexpr::{Catalogue, Finding, IDENTITY_VERSION, Topic};

use super::readiness;
use crate::adapter::Metrics;
use crate::ledger::{Candidate, Decision, Event, Identity, Journal, RunReader, new_id};
use crate::local::rules;
use crate::vocabulary::{Gate, Outcome, Proposer};
use crate::{
    CandidateId, CandidateState, Contract, ErrorClass, Metadata, Proposal, ReasonCode,
    ResearchError, Result, RunId, RunKind, Settings,
};

/// Any change to what is valid must change this.
const STRUCTURAL_VERSION: &str = "structural.v3";
const LOCAL_STRUCTURAL_VERSION: &str = "structural.local.v1";
/// It took any value for a setting that the metadata did not bound.
pub(super) const EARLIER_STRUCTURAL_VERSION: &str = "structural.v2";

pub(crate) struct Gates {
    pub contract: Contract,
    pub metadata: Metadata,
    pub catalogue: Catalogue,
    /// The same names, as the local engine takes them.
    schema: OnceCell<Schema>,
}

/// Where a candidate goes, and why.
pub(crate) struct Verdict {
    pub to: CandidateState,
    pub outcome: Outcome,
    pub reasons: Vec<ReasonCode>,
    pub metrics: Option<Metrics>,
    pub findings: Vec<Finding>,
    pub detail: Option<String>,
}

impl Verdict {
    pub(crate) fn new(to: CandidateState, outcome: Outcome, reason: ReasonCode) -> Self {
        Self {
            to,
            outcome,
            reasons: vec![reason],
            metrics: None,
            findings: Vec::new(),
            detail: None,
        }
    }
}

impl Gates {
    /// Without metadata, only what needs none is checked.
    pub(crate) fn new(contract: Contract, metadata: Option<Metadata>) -> Self {
        let catalogue = metadata.as_ref().map(Metadata::catalogue).unwrap_or_default();
        Self {
            contract,
            metadata: metadata.unwrap_or_default(),
            catalogue,
            schema: OnceCell::new(),
        }
    }

    pub(crate) fn of(reader: RunReader) -> Result<Self> {
        let run = reader.get()?;
        Ok(Self::new(run.contract, reader.frozen(&run.metadata)?))
    }

    /// An adapter's proposal is taken as written.
    pub(crate) fn identify(&self, proposal: &Proposal, by: Proposer) -> Identity {
        let settings = match by {
            Proposer::Adapter => proposal.settings.clone(),
            Proposer::Person | Proposer::Model | Proposer::Assistant => {
                self.complete(&proposal.settings)
            }
        };
        self.contract.cell.identify(&proposal.expression, settings)
    }

    /// `given`, with the run's defaults for what it leaves out.
    pub(crate) fn complete(&self, given: &Settings) -> Settings {
        let Contract { cell, defaults, kind, .. } = &self.contract;
        match kind {
            RunKind::Replay | RunKind::Live { .. } => self.metadata.complete(given, cell, defaults),
            RunKind::Local(_) => rules::complete(given, &self.contract),
        }
    }

    pub(super) fn structural_version(&self) -> &'static str {
        match self.contract.kind {
            RunKind::Replay | RunKind::Live { .. } => STRUCTURAL_VERSION,
            RunKind::Local(_) => LOCAL_STRUCTURAL_VERSION,
        }
    }

    pub(crate) fn findings(
        &self,
        expression: &str,
        settings: &Settings,
        by: Proposer,
    ) -> Vec<Finding> {
        match self.contract.kind {
            RunKind::Replay | RunKind::Live { .. } => {
                [self.earlier_findings(expression, settings, by), self.metadata.misshapen(settings)]
                    .concat()
            }
            RunKind::Local(_) => {
                let schema = self.schema.get_or_init(|| rules::schema(&self.metadata));
                rules::findings(expression, settings, schema, &self.contract)
            }
        }
    }

    fn earlier_findings(
        &self,
        expression: &str,
        settings: &Settings,
        by: Proposer,
    ) -> Vec<Finding> {
        let mut findings = alpha_fastexpr::check(expression, &self.catalogue);
        findings.extend(self.metadata.check(settings));
        if by != Proposer::Adapter {
            findings.extend(self.contract.cell.contradictions(settings));
        }
        findings
    }

    pub(crate) fn validate(&self, candidate: &Candidate) -> Verdict {
        validity(self.findings(&candidate.proposal.expression, &candidate.settings, candidate.by))
    }

    pub(super) fn validate_as_earlier(&self, candidate: &Candidate) -> Verdict {
        let Candidate { proposal, settings, by, .. } = candidate;
        validity(self.earlier_findings(&proposal.expression, settings, *by))
    }

    pub(super) fn route(&self, candidate: &Candidate) -> Verdict {
        let (outcome, reason) = self.contract.policies.routing.route(candidate.metrics.as_ref());
        let to = if outcome == Outcome::Strong {
            CandidateState::ReadyForPlatformCheck
        } else {
            CandidateState::Archived
        };
        Verdict { metrics: candidate.metrics.clone(), ..Verdict::new(to, outcome, reason) }
    }

    /// A decision that leaves the candidate where it is.
    pub(crate) fn note(&self, id: &CandidateId, gate: Gate, verdict: Verdict) -> Event {
        Event::CandidateNoted { id: id.clone(), decision: self.decision(gate, verdict) }
    }

    /// Records the move with its decision.
    pub(crate) fn apply(
        &self,
        journal: &Journal,
        run: &RunId,
        candidate: &mut Candidate,
        verdict: Verdict,
    ) -> Result<()> {
        let (id, from, to) = (candidate.id.clone(), candidate.state, verdict.to);
        let Some(gate) = from.gate_to(to) else {
            return Err(ResearchError::IllegalMove { id, from, to });
        };
        if to == CandidateState::Completed {
            candidate.metrics = verdict.metrics.clone();
        }
        candidate.state = to;
        journal.record(
            run,
            &Event::CandidateTransition { id, from, to, decision: self.decision(gate, verdict) },
        )
    }

    pub(crate) fn reuse(&self, id: CandidateId, by: Proposer, expression: &str) -> Event {
        let verdict = Verdict { detail: Some(expression.into()), ..duplicate() };
        Event::DuplicateReused { id, by, decision: self.decision(Gate::G2Deduplication, verdict) }
    }

    fn decision(&self, gate: Gate, verdict: Verdict) -> Decision {
        let policies = &self.contract.policies;
        let version = match gate {
            Gate::G1StructuralValidity => self.structural_version(),
            Gate::G2Deduplication => IDENTITY_VERSION,
            Gate::G3ExecutionValidity => &policies.taxonomy.version,
            Gate::G4EarlyRouting => &policies.routing.version,
            Gate::G5SearchControl => &policies.limits.version,
            Gate::G6PlatformReadiness => readiness::VERSION,
        };
        let Verdict { outcome, reasons, metrics, findings, detail, .. } = verdict;
        Decision {
            id: new_id(),
            gate,
            gate_version: version.into(),
            outcome,
            reason_codes: reasons,
            metrics,
            findings,
            detail,
        }
    }
}

pub(crate) fn validation_started() -> Verdict {
    Verdict::new(CandidateState::Validating, Outcome::Pending, ReasonCode::ValidationStarted)
}

pub(super) fn duplicate() -> Verdict {
    Verdict::new(CandidateState::Duplicate, Outcome::Reused, ReasonCode::DuplicateReused)
}

fn validity(findings: Vec<Finding>) -> Verdict {
    let classes: BTreeSet<_> = findings
        .iter()
        .filter(|finding| finding.is_error())
        .map(|finding| class_of(finding.class))
        .collect();
    let verdict = Verdict {
        findings,
        ..Verdict::new(CandidateState::Ready, Outcome::Pass, ReasonCode::StructurallyValid)
    };
    if classes.is_empty() {
        return verdict;
    }
    let reasons = classes.into_iter().map(Into::into).collect();
    Verdict { to: CandidateState::Invalid, outcome: Outcome::Fail, reasons, ..verdict }
}

fn class_of(topic: Topic) -> ErrorClass {
    match topic {
        Topic::Expression => ErrorClass::InvalidExpression,
        Topic::Field => ErrorClass::InvalidField,
        Topic::Operator => ErrorClass::InvalidOperator,
        Topic::Setting => ErrorClass::InvalidSetting,
    }
}
