//! One attempt at a simulation: its intent is recorded before the request, and its ID before the poll.

use super::gates::Verdict;
use super::worker::{Halt, Worker};
use crate::adapter::{Creation, Polled, Request, SimulationResult};
use crate::ledger::{Attempt, Candidate, Event, new_id};
use crate::vocabulary::{AttemptState, Outcome};
use crate::{CandidateState, ErrorClass, Result, input, stop};

pub(super) fn key_of(candidate_id: &str) -> String {
    input::hash(format!("simulation-create:{candidate_id}"))
}

impl Worker<'_> {
    pub(super) fn attempt(&mut self, candidate: &mut Candidate) -> Result<(), Halt> {
        self.breathe()?;
        self.require_none_of(&[stop::RESULT_ROWS, stop::WALL_CLOCK])?;
        let number = self.attempts_of(candidate)? + 1;
        let (id, key) = (new_id(), key_of(&candidate.id));
        let reason = if number == 1 { "SIMULATION_STARTED" } else { "BOUNDED_RETRY_STARTED" };
        self.apply(candidate, Verdict::new(CandidateState::Simulating, Outcome::Pending, reason))?;
        let candidate_id = candidate.id.clone();
        self.record(&Event::SimulationAttemptStarted {
            id: id.clone(),
            candidate_id,
            number,
            key: key.clone(),
        })?;
        let attempt = Attempt { id, number, key, in_doubt: false, external_id: None };
        self.request(candidate, &attempt)
    }

    /// For an attempt that an earlier execution left pending.
    pub(super) fn follow_up(&mut self, candidate: &mut Candidate) -> Result<(), Halt> {
        let Some(attempt) = self.reader().last_attempt(&candidate.id)? else { return Ok(()) };
        match &attempt.external_id {
            Some(external_id) => self.poll(candidate, &attempt, external_id),
            None if attempt.in_doubt => self.request(candidate, &attempt),
            None => {
                self.note(&attempt, true, None)?;
                self.request(candidate, &attempt)
            }
        }
    }

    pub(super) fn retry(&self, candidate: &Candidate, is_resumed: bool) -> Result<Verdict> {
        let retries = self.gates.contract.policies.limits.transient_retries_per_external_request;
        Ok(match (self.attempts_of(candidate)? > retries, is_resumed) {
            (true, _) => Verdict::new(
                CandidateState::TerminalError,
                Outcome::Error,
                "INFRASTRUCTURE_RETRIES_EXHAUSTED",
            ),
            (false, true) => Verdict::new(CandidateState::Queued, Outcome::Pending, "RESUME_RETRY"),
            (false, false) => {
                Verdict::new(CandidateState::Queued, Outcome::Pending, "BOUNDED_RETRY_SCHEDULED")
            }
        })
    }

    /// The ledger has this request as in doubt by now. `attempt` says whether an earlier one is.
    fn request(&mut self, candidate: &mut Candidate, attempt: &Attempt) -> Result<(), Halt> {
        let request = Request {
            candidate_id: &candidate.id,
            expression: &candidate.proposal.expression,
            settings: &candidate.settings,
            key: &attempt.key,
            attempt: attempt.number,
        };
        match self.ask(|adapter| {
            if attempt.in_doubt { adapter.recover(&request) } else { adapter.create(&request) }
        })? {
            Creation::Started { external_id } => {
                self.note(attempt, false, Some(external_id.clone()))?;
                self.poll(candidate, attempt, &external_id)
            }
            Creation::Failed(class) => {
                Ok(self.settle(candidate, attempt, SimulationResult::failed(class))?)
            }
            Creation::Paused(reason) => {
                self.note(attempt, attempt.in_doubt, None)?;
                Err(Halt::Stop(reason))
            }
        }
    }

    fn poll(
        &mut self,
        candidate: &mut Candidate,
        attempt: &Attempt,
        external_id: &str,
    ) -> Result<(), Halt> {
        match self.ask(|adapter| adapter.poll(external_id))? {
            Polled::Answered(result) => Ok(self.settle(candidate, attempt, result)?),
            Polled::Paused(reason) => Err(Halt::Stop(reason)),
        }
    }

    /// A failure to execute is never a verdict on the idea, and its reason codes say so.
    fn settle(
        &mut self,
        candidate: &mut Candidate,
        attempt: &Attempt,
        mut result: SimulationResult,
    ) -> Result<()> {
        result.redact();
        let (class, taxonomy) = (
            result.error_class.unwrap_or(ErrorClass::Unknown),
            &self.gates.contract.policies.taxonomy,
        );
        let failure = |to, caveat: &str| Verdict {
            reasons: vec![class.to_string(), caveat.into()],
            detail: result.error_message.clone(),
            ..Verdict::new(to, Outcome::Error, "")
        };
        let (state, verdict) = if result.completed {
            let completed =
                Verdict::new(CandidateState::Completed, Outcome::Pass, "SIMULATION_COMPLETED");
            (AttemptState::Completed, Verdict { metrics: result.metrics.clone(), ..completed })
        } else if taxonomy.retryable.contains(&class) {
            (
                AttemptState::RetryableError,
                failure(
                    CandidateState::RetryableError,
                    "INFRASTRUCTURE_ERROR_NOT_RESEARCH_FAILURE",
                ),
            )
        } else if taxonomy.terminal.contains(&class) {
            let state = if class == ErrorClass::Cancelled {
                AttemptState::Cancelled
            } else {
                AttemptState::TerminalError
            };
            (
                state,
                failure(CandidateState::TerminalError, "EXECUTION_FAILURE_NOT_RESEARCH_VERDICT"),
            )
        } else {
            self.unresolved.get_or_insert(if class == ErrorClass::Pending {
                stop::UNRESOLVED_PENDING
            } else {
                stop::UNRESOLVED_UNKNOWN
            });
            return Ok(());
        };
        if !result.completed {
            tracing::info!(run_id = self.id, candidate_id = candidate.id, error_class = %class, error = result.error_message, "attempt failed");
        }
        self.record(&Event::SimulationAttemptEnded { id: attempt.id.clone(), state, result })?;
        self.apply(candidate, verdict)
    }

    fn note(&self, attempt: &Attempt, in_doubt: bool, external_id: Option<String>) -> Result<()> {
        self.record(&Event::SimulationRequestNoted {
            id: attempt.id.clone(),
            in_doubt,
            external_id,
        })
    }

    fn attempts_of(&self, candidate: &Candidate) -> Result<u32> {
        Ok(self.reader().last_attempt(&candidate.id)?.map_or(0, |attempt| attempt.number))
    }
}
