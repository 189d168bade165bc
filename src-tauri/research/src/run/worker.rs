//! One execution: the unfinished candidates, the adapter's proposals, and the unfinished again.
//!
//! All that must last is in the ledger, and it commits only between whole moves. So after a kill
//! at any point, the next execution goes on as this one would have.

use std::time::{Duration, Instant};

use super::Execution;
use super::gates::{Gates, Verdict, validation_started};
use super::schedule::{Awaited, Schedule};
use crate::adapter::Adapter;
use crate::candidates::{Admission, admit};
use crate::ledger::{Candidate, Event, Journal, RunReader};
use crate::memory::{Earlier, Scope};
use crate::vocabulary::{Outcome, Proposer};
use crate::{
    AdapterMode, CandidateState, Lab, Proposal, ReasonCode, ResearchError, Result, RunId,
    RunStatus, StopCause, StopReason,
};

/// An instant adapter's moves share a transaction for this long, which is also how long a stop waits.
const COMMIT_EVERY: Duration = Duration::from_millis(250);
/// How soon a waiting worker notices a stop from another process.
const WAKE_EVERY: Duration = Duration::from_millis(500);

pub(super) struct Worker<'a> {
    pub lab: &'a Lab,
    pub journal: Journal,
    pub id: &'a RunId,
    pub gates: Gates,
    pub adapter: &'a mut dyn Adapter,
    pub execution: &'a Execution<'a>,
    pub schedule: Schedule,
    /// Why nothing more may start. What is running is still seen to its end.
    pub no_new_starts: Option<StopReason>,
    /// Where earlier results are taken from, if they are to be reused.
    memory: Option<Scope>,
    clock: Instant,
    stopped_elsewhere: bool,
}

/// Why an execution ends early.
pub(super) enum Halt {
    Stop(StopReason),
    Cancelled,
    StoppedElsewhere,
    Failed(ResearchError),
}

impl<'a> Worker<'a> {
    pub(super) fn new(
        lab: &'a Lab,
        journal: Journal,
        id: &'a RunId,
        adapter: &'a mut dyn Adapter,
        execution: &'a Execution<'a>,
    ) -> Result<Self> {
        let gates = Gates::of(journal.run(id))?;
        // A replay gives the same answer however often it is asked.
        let waits = execution.wait && adapter.mode() == AdapterMode::Live;
        let slots = gates.contract.policies.limits.maximum_pending_candidates.get();
        let memory = execution.reuse.then(|| Scope::of_run(journal.run(id))).transpose()?;
        Ok(Self {
            lab,
            journal,
            id,
            gates,
            adapter,
            execution,
            schedule: Schedule::new(waits, slots as usize),
            no_new_starts: None,
            memory,
            clock: Instant::now(),
            stopped_elsewhere: false,
        })
    }

    pub(super) fn run(mut self) -> Result<()> {
        if self.reader().get()?.status == RunStatus::Completed
            && self.reader().unfinished()?.is_empty()
        {
            return self.journal.commit();
        }
        tracing::info!(run_id = %self.id, "execution started");
        self.record(&Event::RunRunning {})?;
        let stopped = |reason: StopReason| Some(Event::RunStopped { reason: reason.into() });
        let ending = match self.work() {
            Err(Halt::Failed(error)) => return Err(error),
            _ if self.stopped_elsewhere => None,
            Err(Halt::StoppedElsewhere) => None,
            Ok(()) => Some(Event::RunCompleted {}),
            // A request that was cut short looks like a pause.
            Err(Halt::Stop(reason)) if !self.execution.cancel.is_cancelled() => stopped(reason),
            Err(Halt::Stop(_) | Halt::Cancelled) => stopped(self.execution.cancelled_as),
        };
        ending.iter().try_for_each(|ending| self.record(ending))?;
        self.commit()?;
        let run = self.reader().get()?;
        tracing::info!(run_id = %self.id, status = %run.status, stop_reason = run.stop_reason.as_ref().map(StopCause::as_str), "execution ended");
        Ok(())
    }

    fn work(&mut self) -> Result<(), Halt> {
        self.sweep()?;
        let left_out = self.take_proposals()?.then_some(StopReason::InitialLimit);
        // A person may add candidates while this runs, and one that ends makes room for another.
        while self.sweep()? || self.wait()? || self.repair()? {}
        let unfinished =
            (!self.reader().unfinished()?.is_empty()).then_some(StopReason::CandidatesRemain);
        let reason = self.no_new_starts.or(self.schedule.stop_reason()).or(left_out).or(unfinished);
        reason.map_or(Ok(()), |reason| Err(Halt::Stop(reason)))
    }

    /// Returns whether the limit left some out.
    fn take_proposals(&mut self) -> Result<bool, Halt> {
        let (offered, is_recording) = (self.adapter.proposals().len(), self.adapter.is_recording());
        let most = self.gates.contract.policies.limits.initial_candidates.get() as usize;
        let wanted = if is_recording { offered } else { offered.min(most) };
        for next in self.reader().get()?.proposals_taken as usize..wanted {
            self.check_for_stop()?;
            let limit = if is_recording {
                None
            } else {
                self.no_new_starts.or(self.reached(StopReason::OF_A_PROPOSAL)?)
            };
            limit.map_or(Ok(()), |reason| Err(Halt::Stop(reason)))?;
            match admit(
                &self.journal,
                self.id,
                &self.gates,
                self.proposal(next)?,
                Proposer::Adapter,
            )? {
                Admission::New(mut candidate) => self.advance(&mut candidate)?,
                Admission::Duplicate(_) => {}
                Admission::Refused(limit) => return Err(Halt::Stop(limit.stop_reason())),
            }
        }
        Ok(offered > wanted)
    }

    /// With the ID of its parent in place of the parent's place.
    fn proposal(&self, index: usize) -> Result<Proposal> {
        let proposals = self.adapter.proposals();
        let mut proposal = proposals[index].clone();
        let parent = proposal.parent_place().and_then(|place| proposals.get(place.checked_sub(1)?));
        if let Some(parent) = parent {
            let identity = self.gates.identify(parent, Proposer::Adapter);
            proposal.parent_candidate_id = self.reader().with_fingerprint(&identity.fingerprint)?;
        }
        Ok(proposal)
    }

    /// Returns whether any candidate moved.
    fn sweep(&mut self) -> Result<bool, Halt> {
        let mut moved = false;
        for mut candidate in self.reader().unfinished()? {
            self.check_for_stop()?;
            let earlier = candidate.state;
            self.advance(&mut candidate)?;
            moved |= candidate.state != earlier;
        }
        self.check_strong()?;
        Ok(moved)
    }

    /// Takes a candidate as far as it can go for now.
    fn advance(&mut self, candidate: &mut Candidate) -> Result<(), Halt> {
        use CandidateState::*;
        let mut is_resumed = true;
        loop {
            let verdict = match candidate.state {
                Proposed => validation_started(),
                Validating => self.gates.validate(candidate),
                Ready if let Some(earlier) = self.recall(candidate)? => {
                    earlier.give_to(candidate, &self.journal, self.id)?
                }
                Ready if self.can_queue(candidate)? => {
                    Verdict::new(Queued, Outcome::Pass, ReasonCode::QueueCapacityAvailable)
                }
                Queued | Simulating => {
                    self.simulate(candidate)?;
                    if matches!(candidate.state, Queued | Simulating) {
                        return Ok(());
                    }
                    is_resumed = false;
                    continue;
                }
                RetryableError => self.retry(candidate, is_resumed)?,
                Completed => Verdict::new(Triaged, Outcome::Pending, ReasonCode::RoutingStarted),
                Triaged => self.route(candidate)?,
                _ => return Ok(()),
            };
            self.apply(candidate, verdict)?;
        }
    }

    fn recall(&self, candidate: &Candidate) -> Result<Option<Earlier>> {
        let recall = |scope: &Scope| scope.recall(&self.journal.db, candidate.into());
        self.memory.as_ref().map_or(Ok(None), recall)
    }

    /// With no slot free, or at the cap on pending simulations, a candidate waits. So does one that
    /// the adapter has no result for, rather than be given an invented one.
    fn can_queue(&self, candidate: &Candidate) -> Result<bool> {
        let most = self.gates.contract.policies.limits.maximum_pending_candidates.get();
        Ok(self.may_start()
            && self.schedule.count(Awaited::Slot) == 0
            && self.adapter.can_simulate(&candidate.proposal.expression, &candidate.settings)
            && self.reader().usage()?.pending < most)
    }

    pub(super) fn may_start(&self) -> bool {
        self.no_new_starts.is_none() && self.schedule.has_slot()
    }

    /// Sleeps until the service should be asked again. Returns whether there is anything to ask.
    fn wait(&mut self) -> Result<bool, Halt> {
        let Some(until) = self.schedule.next_look(self.no_new_starts.is_none()) else {
            return Ok(false);
        };
        loop {
            self.check_for_stop()?;
            self.reached(&[StopReason::TimeLimit])?
                .map_or(Ok(()), |reason| Err(Halt::Stop(reason)))?;
            let Some(left) = until.checked_duration_since(Instant::now()) else { return Ok(true) };
            self.outside_transaction(|worker| {
                drop(worker.execution.cancel.sleep(left.min(WAKE_EVERY)))
            })?;
        }
    }

    /// The first of these limits that has been reached.
    pub(super) fn reached(&self, of: &[StopReason]) -> Result<Option<StopReason>> {
        let mut usage = self.reader().usage()?;
        usage.seconds += self.clock.elapsed().as_secs_f64();
        Ok(usage.first_reached(&self.gates.contract.policies.limits, of))
    }

    /// For between whole moves. It commits if that is due, since only then can another process's stop show.
    pub(super) fn check_for_stop(&mut self) -> Result<(), Halt> {
        if self.clock.elapsed() >= COMMIT_EVERY {
            self.outside_transaction(|_| ())?;
        }
        match (self.stopped_elsewhere, self.execution.cancel.is_cancelled()) {
            (true, _) => Err(Halt::StoppedElsewhere),
            (_, true) => Err(Halt::Cancelled),
            _ => Ok(()),
        }
    }

    pub(super) fn call_adapter<T>(
        &mut self,
        call: impl FnOnce(&mut dyn Adapter) -> T,
    ) -> Result<T> {
        match self.adapter.is_instant() {
            true => Ok(call(self.adapter)),
            false => self.outside_transaction(|worker| call(worker.adapter)),
        }
    }

    /// All that came before is durable first, and the ledger is free for others meanwhile.
    pub(super) fn outside_transaction<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> T,
    ) -> Result<T> {
        self.commit()?;
        let outcome = work(self);
        self.journal.begin()?;
        let mut status = self.journal.db.prepare_cached("SELECT status FROM runs WHERE id = ?")?;
        self.stopped_elsewhere |=
            status.query_one([self.id], |row| row.get::<_, RunStatus>(0))? != RunStatus::Running;
        Ok(outcome)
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
}

impl From<ResearchError> for Halt {
    fn from(error: ResearchError) -> Self {
        Self::Failed(error)
    }
}
