//! One attempt at a simulation: its intent is recorded before the request, and its ID before the poll.

use std::time::Duration;

use jiff::Timestamp;

use super::gates::Verdict;
use super::schedule::Awaited;
use super::worker::{Halt, Worker};
use crate::adapter::{Creation, Polled, Request, SimulationResult};
use crate::ledger::{Attempt, Candidate, Event, new_id};
use crate::vocabulary::{AttemptId, AttemptState, Outcome};
use crate::{
    CandidateId, CandidateState, ErrorClass, ReasonCode, Result, SimulationId, StopReason, input,
};

pub(super) fn key_of(candidate_id: &CandidateId) -> String {
    input::hash(format!("simulation-create:{candidate_id}"))
}

impl Worker<'_> {
    /// Takes the next step of a queued or simulating candidate, if its time has come.
    pub(super) fn simulate(&mut self, candidate: &mut Candidate) -> Result<(), Halt> {
        if !self.schedule.is_due(&candidate.id) {
            return Ok(());
        }
        let last = self.reader().last_attempt(&candidate.id)?;
        match last {
            Some(attempt) if candidate.state == CandidateState::Simulating => {
                self.follow_up(candidate, attempt)
            }
            _ => self.attempt(candidate, last.map_or(1, |attempt| attempt.number + 1)),
        }
    }

    pub(super) fn retry(&self, candidate: &Candidate, is_resumed: bool) -> Result<Verdict> {
        use CandidateState::{Queued, TerminalError};
        let retries = self.gates.contract.policies.limits.transient_retries_per_external_request;
        let last = self.reader().last_attempt(&candidate.id)?;
        Ok(match (last.is_some_and(|attempt| attempt.number > retries), is_resumed) {
            (true, _) => Verdict::new(
                TerminalError,
                Outcome::Error,
                ReasonCode::InfrastructureRetriesExhausted,
            ),
            (false, true) => Verdict::new(Queued, Outcome::Pending, ReasonCode::ResumeRetry),
            (false, false) => {
                Verdict::new(Queued, Outcome::Pending, ReasonCode::BoundedRetryScheduled)
            }
        })
    }

    fn attempt(&mut self, candidate: &mut Candidate, number: u32) -> Result<(), Halt> {
        self.check_for_stop()?;
        self.no_new_starts = self
            .no_new_starts
            .or(self.reached(&[StopReason::AttemptLimit, StopReason::TimeLimit])?);
        if !self.may_start() {
            self.schedule.watch(&candidate.id, Awaited::Slot, Duration::ZERO);
            return Ok(());
        }
        let (id, key) = (new_id::<AttemptId>(), key_of(&candidate.id));
        let reason = if number == 1 {
            ReasonCode::SimulationStarted
        } else {
            ReasonCode::BoundedRetryStarted
        };
        self.apply(candidate, Verdict::new(CandidateState::Simulating, Outcome::Pending, reason))?;
        self.record(&Event::SimulationAttemptStarted {
            id: id.clone(),
            candidate_id: candidate.id.clone(),
            number,
            key: key.clone(),
        })?;
        let sent_at = Timestamp::now();
        let attempt = Attempt {
            id,
            number,
            key,
            sent_at,
            in_doubt: false,
            external_id: None,
            alpha_id: None,
        };
        self.request(candidate, attempt)
    }

    fn follow_up(&mut self, candidate: &mut Candidate, attempt: Attempt) -> Result<(), Halt> {
        match (&attempt.external_id, attempt.in_doubt) {
            (Some(simulation), _) => self.poll(candidate, &simulation.clone(), attempt),
            (None, true) => self.request(candidate, attempt),
            (None, false) if self.may_start() => {
                self.note(&attempt, true)?;
                self.request(candidate, Attempt { sent_at: Timestamp::now(), ..attempt })
            }
            (None, false) => {
                self.schedule.watch(&candidate.id, Awaited::Slot, Duration::ZERO);
                Ok(())
            }
        }
    }

    /// The ledger has this request as in doubt by now. `attempt` says whether an earlier one is.
    fn request(&mut self, candidate: &mut Candidate, mut attempt: Attempt) -> Result<(), Halt> {
        let request = request_of(candidate, &attempt);
        let creation = match attempt.in_doubt {
            true => self.call_adapter(|adapter| adapter.recover(&request))?,
            false => self.call_adapter(|adapter| adapter.create(&request))?,
        };
        match creation {
            Creation::Started { external_id, wait } => {
                (attempt.external_id, attempt.in_doubt) = (Some(external_id.clone()), false);
                self.note(&attempt, false)?;
                if !self.schedule.waits() {
                    return self.poll(candidate, &external_id, attempt);
                }
                self.schedule.watch(&candidate.id, Awaited::Result, wait);
            }
            Creation::Ended(result) => {
                self.settle(candidate, Attempt { in_doubt: true, ..attempt }, result)?;
            }
            Creation::Busy(_) if attempt.in_doubt => self.schedule.watch_lost(&candidate.id),
            Creation::Paused(reason) if attempt.in_doubt => return Err(Halt::Stop(reason)),
            Creation::Busy(wait) => {
                self.note(&attempt, false)?;
                self.schedule.slots_full(&candidate.id, wait);
            }
            Creation::Paused(reason) => {
                self.note(&attempt, false)?;
                self.no_new_starts = Some(reason);
            }
        }
        Ok(())
    }

    fn poll(
        &mut self,
        candidate: &mut Candidate,
        external_id: &SimulationId,
        attempt: Attempt,
    ) -> Result<(), Halt> {
        let request = request_of(candidate, &attempt);
        match self.call_adapter(|adapter| adapter.poll(&request, external_id))? {
            Polled::Answered(result) => self.settle(candidate, attempt, result)?,
            Polled::Working(wait) => {
                if attempt.in_doubt {
                    self.note(&attempt, false)?;
                }
                self.schedule.watch(&candidate.id, Awaited::Result, wait);
            }
            Polled::Paused(reason) => return Err(Halt::Stop(reason)),
        }
        Ok(())
    }

    /// A failure to execute is never a verdict on the idea, and its reason codes say so.
    fn settle(
        &mut self,
        candidate: &mut Candidate,
        attempt: Attempt,
        mut result: SimulationResult,
    ) -> Result<()> {
        result.redact();
        let class = result.error_class.unwrap_or(ErrorClass::Unknown);
        let taxonomy = &self.gates.contract.policies.taxonomy;
        let (state, verdict) = if result.completed {
            let completed = Verdict::new(
                CandidateState::Completed,
                Outcome::Pass,
                ReasonCode::SimulationCompleted,
            );
            (AttemptState::Completed, Verdict { metrics: result.metrics.clone(), ..completed })
        } else if taxonomy.retryable.contains(&class) {
            (AttemptState::RetryableError, failure(CandidateState::RetryableError, class, &result))
        } else if taxonomy.terminal.contains(&class) {
            let is_cancelled = class == ErrorClass::Cancelled;
            let state =
                if is_cancelled { AttemptState::Cancelled } else { AttemptState::TerminalError };
            (state, failure(CandidateState::TerminalError, class, &result))
        } else if class == ErrorClass::Pending {
            self.schedule.watch(&candidate.id, Awaited::Result, Duration::from_secs(5));
            return Ok(());
        } else {
            tracing::info!(
                run_id = %self.id,
                candidate_id = %candidate.id,
                error = result.error_message,
                "outcome unknown"
            );
            self.schedule.watch_lost(&candidate.id);
            return if attempt.in_doubt { Ok(()) } else { self.note(&attempt, true) };
        };
        if !result.completed {
            tracing::info!(run_id = %self.id, candidate_id = %candidate.id, error_class = %class, error = result.error_message, "attempt failed");
        }
        self.schedule.forget(&candidate.id);
        self.count_trial(candidate, &result)?;
        self.record(&Event::SimulationAttemptEnded { id: attempt.id, state, result })?;
        self.apply(candidate, verdict)
    }

    fn note(&self, attempt: &Attempt, in_doubt: bool) -> Result<()> {
        let (id, external_id) = (attempt.id.clone(), attempt.external_id.clone());
        self.record(&Event::SimulationRequestNoted { id, in_doubt, external_id })
    }
}

pub(super) fn failure(to: CandidateState, class: ErrorClass, result: &SimulationResult) -> Verdict {
    let caveat = match to {
        CandidateState::RetryableError => ReasonCode::InfrastructureErrorNotResearchFailure,
        _ => ReasonCode::ExecutionFailureNotResearchVerdict,
    };
    Verdict {
        reasons: vec![class.into(), caveat],
        detail: result.error_message.clone(),
        ..Verdict::new(to, Outcome::Error, caveat)
    }
}

fn request_of<'a>(candidate: &'a Candidate, attempt: &'a Attempt) -> Request<'a> {
    Request {
        candidate_id: &candidate.id,
        expression: &candidate.proposal.expression,
        settings: &candidate.settings,
        key: &attempt.key,
        attempt: attempt.number,
        sent_at: attempt.sent_at,
    }
}
