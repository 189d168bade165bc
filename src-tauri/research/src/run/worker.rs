//! One execution: the unfinished candidates, the adapter's proposals, and the unfinished again.
//!
//! All that it knows is in the ledger, and it commits only between whole moves. So after a kill
//! at any point, the next execution goes on as this one would have.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use alpha_base::cancel::Cancel;

use super::gates::{Gates, Verdict};
use crate::adapter::Adapter;
use crate::candidates::{Admission, admit};
use crate::ledger::{Candidate, Event, Journal, RunReader};
use crate::vocabulary::{Outcome, Proposer};
use crate::{CandidateState, ResearchError, Result, RunStatus, stop};

/// An instant adapter's moves share a transaction for this long, which is also how long a stop waits.
const COMMIT_EVERY: Duration = Duration::from_millis(50);

pub(super) struct Worker<'a> {
    pub journal: Journal,
    pub id: &'a str,
    pub gates: Gates,
    pub adapter: &'a mut dyn Adapter,
    /// The first simulation that was left unresolved gives the reason to stop with.
    pub unresolved: Option<&'static str>,
    cancel: &'a Cancel,
    cancelled_as: &'a str,
    /// An execution polls each of these only once.
    polled: HashSet<String>,
    clock: Instant,
    stopped_elsewhere: bool,
}

/// Why an execution ends early.
pub(super) enum Halt {
    Stop(String),
    StoppedElsewhere,
    Failed(ResearchError),
}

impl<'a> Worker<'a> {
    pub(super) fn new(
        journal: Journal,
        id: &'a str,
        gates: Gates,
        adapter: &'a mut dyn Adapter,
        cancel: &'a Cancel,
        cancelled_as: &'a str,
    ) -> Self {
        let (polled, clock) = (HashSet::new(), Instant::now());
        Self {
            journal,
            id,
            gates,
            adapter,
            unresolved: None,
            cancel,
            cancelled_as,
            polled,
            clock,
            stopped_elsewhere: false,
        }
    }

    pub(super) fn run(mut self) -> Result<()> {
        if self.reader().get()?.status == RunStatus::Completed
            && self.reader().unfinished()?.is_empty()
        {
            return self.journal.commit();
        }
        tracing::info!(run_id = self.id, "execution started");
        self.record(&Event::RunRunning {})?;
        let ending = match self.work() {
            Err(Halt::Failed(error)) => return Err(error),
            _ if self.stopped_elsewhere => None,
            Err(Halt::StoppedElsewhere) => None,
            Err(Halt::Stop(reason)) => Some(Event::RunStopped { reason }),
            Ok(()) => Some(Event::RunCompleted {}),
        };
        ending.iter().try_for_each(|ending| self.record(ending))?;
        self.commit()?;
        let run = self.reader().get()?;
        tracing::info!(run_id = self.id, status = %run.status, stop_reason = run.stop_reason, "execution ended");
        Ok(())
    }

    fn work(&mut self) -> Result<(), Halt> {
        self.sweep()?;
        let offered = self.adapter.proposals().len();
        let wanted =
            offered.min(self.gates.contract.policies.limits.initial_candidates.get() as usize);
        for next in self.reader().get()?.proposals_taken as usize..wanted {
            self.breathe()?;
            self.require_room()?;
            let proposal = self.adapter.proposals()[next].clone();
            match admit(&self.journal, self.id, &self.gates, proposal, Proposer::Adapter)? {
                Admission::New(mut candidate) => self.advance(&mut candidate)?,
                Admission::Duplicate => {}
                Admission::Refused(limit) => return Err(Halt::Stop(limit.into())),
            }
        }
        // A person may add candidates while this runs, and one that ends makes room for another.
        while self.sweep()? {}
        let left_out = (offered > wanted).then_some(stop::INITIAL);
        let unfinished = (!self.reader().unfinished()?.is_empty()).then_some(stop::UNFINISHED);
        self.unresolved
            .or(left_out)
            .or(unfinished)
            .map_or(Ok(()), |reason| Err(Halt::Stop(reason.into())))
    }

    /// Returns whether any candidate moved.
    fn sweep(&mut self) -> Result<bool, Halt> {
        let mut moved = false;
        for mut candidate in self.reader().unfinished()? {
            self.breathe()?;
            let earlier = candidate.state;
            self.advance(&mut candidate)?;
            moved |= candidate.state != earlier;
        }
        Ok(moved)
    }

    /// Takes a candidate as far as it can go for now.
    fn advance(&mut self, candidate: &mut Candidate) -> Result<(), Halt> {
        use CandidateState::*;
        let mut is_resumed = true;
        loop {
            let verdict = match candidate.state {
                Proposed => Verdict::new(Validating, Outcome::Pending, "VALIDATION_STARTED"),
                Validating => self.gates.validate(candidate),
                Ready if self.can_queue(candidate)? => {
                    Verdict::new(Queued, Outcome::Pass, "QUEUE_CAPACITY_AVAILABLE")
                }
                Queued => {
                    self.attempt(candidate)?;
                    self.polled.insert(candidate.id.clone());
                    is_resumed = false;
                    continue;
                }
                Simulating if self.polled.insert(candidate.id.clone()) => {
                    self.follow_up(candidate)?;
                    continue;
                }
                RetryableError => self.retry(candidate, is_resumed)?,
                Completed => Verdict::new(Triaged, Outcome::Pending, "ROUTING_STARTED"),
                Triaged => self.gates.route(candidate),
                _ => return Ok(()),
            };
            self.apply(candidate, verdict)?;
        }
    }

    /// At the cap on pending simulations a candidate waits. So does a person's that the adapter has
    /// no result for, rather than be given an invented one.
    fn can_queue(&self, candidate: &Candidate) -> Result<bool> {
        let has_result = candidate.by == Proposer::Adapter
            || self.adapter.can_simulate(&candidate.proposal.expression);
        Ok(has_result
            && self.reader().usage()?.pending
                < self.gates.contract.policies.limits.maximum_pending_candidates.get())
    }

    fn require_room(&self) -> Result<(), Halt> {
        self.require_none_of(&[
            stop::DISTINCT,
            stop::RESULT_ROWS,
            stop::PENDING,
            stop::LLM_REQUESTS,
            stop::WALL_CLOCK,
        ])
    }

    /// Stops at the first of these limits that has been reached.
    pub(super) fn require_none_of(&self, wanted: &[&str]) -> Result<(), Halt> {
        let (usage, limits) = (self.reader().usage()?, &self.gates.contract.policies.limits);
        let seconds = usage.seconds + self.clock.elapsed().as_secs_f64();
        let reached = [
            (stop::DISTINCT, usage.candidates >= limits.maximum_distinct_candidates.get()),
            (stop::RESULT_ROWS, usage.attempts >= limits.maximum_simulation_result_rows.get()),
            (stop::PENDING, usage.pending >= limits.maximum_pending_candidates.get()),
            (stop::LLM_REQUESTS, usage.llm_requests >= limits.maximum_llm_requests),
            (stop::WALL_CLOCK, seconds >= limits.maximum_wall_clock_seconds.get().into()),
        ];
        match reached
            .into_iter()
            .find(|(reason, is_reached)| *is_reached && wanted.contains(reason))
        {
            Some((reason, _)) => Err(Halt::Stop(reason.into())),
            None => Ok(()),
        }
    }

    /// Between whole moves: commits if that is due, and obeys a stop.
    pub(super) fn breathe(&mut self) -> Result<(), Halt> {
        if self.clock.elapsed() >= COMMIT_EVERY {
            self.commit()?;
            self.begin()?;
        }
        match (self.stopped_elsewhere, self.cancel.is_cancelled()) {
            (true, _) => Err(Halt::StoppedElsewhere),
            (_, true) => Err(Halt::Stop(self.cancelled_as.into())),
            _ => Ok(()),
        }
    }

    /// Unless the adapter is instant, all that came before is durable first, and the ledger is free
    /// for others meanwhile.
    pub(super) fn ask<T>(&mut self, call: impl FnOnce(&mut dyn Adapter) -> T) -> Result<T> {
        if self.adapter.is_instant() {
            return Ok(call(self.adapter));
        }
        self.commit()?;
        let answer = call(self.adapter);
        self.begin()?;
        Ok(answer)
    }

    pub(super) fn apply(&self, candidate: &mut Candidate, verdict: Verdict) -> Result<()> {
        self.gates.apply(&self.journal, self.id, candidate, verdict)
    }

    pub(super) fn record(&self, event: &Event) -> Result<()> {
        self.journal.record(self.id, event)
    }

    pub(super) fn reader(&self) -> RunReader<'_> {
        self.journal.run(self.id)
    }

    fn commit(&mut self) -> Result<()> {
        let spent = std::mem::replace(&mut self.clock, Instant::now()).elapsed().as_secs_f64();
        self.journal.db.execute(
            "UPDATE runs SET seconds_used = seconds_used + ? WHERE id = ?",
            (spent, self.id),
        )?;
        self.journal.commit()
    }

    fn begin(&mut self) -> Result<()> {
        self.journal.begin()?;
        let mut status = self.journal.db.prepare_cached("SELECT status FROM runs WHERE id = ?")?;
        self.stopped_elsewhere |=
            status.query_one([self.id], |row| row.get::<_, RunStatus>(0))? != RunStatus::Running;
        Ok(())
    }
}

impl From<ResearchError> for Halt {
    fn from(error: ResearchError) -> Self {
        Self::Failed(error)
    }
}
