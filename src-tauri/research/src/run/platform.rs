//! The platform's checks of a strong candidate. They submit nothing.

use std::time::{Duration, Instant};

use alpha_base::cancel::Cancel;
use alpha_base::sqlite::AsJson;
use serde::Serialize;

use super::gates::{Gates, Verdict};
use super::readiness::CheckHistory;
use super::schedule::Awaited;
use super::worker::{Halt, Worker};
use crate::adapter::{Adapter, Check, Pnl, Polled};
use crate::ledger::{Event, Journal, RunReader, new_id, run_of};
use crate::vocabulary::{Gate, Outcome};
use crate::{
    AlphaId, CandidateId, CandidateState, CheckStatus, Lab, ReasonCode, ResearchError, Result,
    RunId, RunKind, StopReason,
};

/// After this long, a check that is still working is recorded as pending.
const PATIENCE: Duration = Duration::from_mins(5);

#[derive(Debug, Serialize)]
pub struct CheckReport {
    pub automatic_submission: bool,
    pub candidate_id: CandidateId,
    pub candidate_status: CandidateState,
    pub checks: Vec<Check>,
    /// A failed request is made again within the run's limit on retries. Waiting is not counted.
    pub request_attempts: u32,
}

/// A live run's strong candidate, even if a check has archived it.
pub struct Checkable {
    run: RunId,
    candidate: CandidateId,
    alpha: AlphaId,
    retries: u32,
}

/// Has the platform check a strong candidate, when a person asks.
#[derive(Clone, Copy)]
pub struct PlatformChecks<'a> {
    pub(crate) lab: &'a Lab,
}

impl PlatformChecks<'_> {
    /// Only a live run has alphas on the platform. A replay's recorded checks promote nothing.
    pub fn checkable(self, candidate: &CandidateId) -> Result<Checkable> {
        self.lab.read(|db| {
            let run = run_of(db, candidate)?;
            let reader = RunReader { db, id: &run };
            let (contract, state) = (reader.get()?.contract, reader.named(candidate)?.state);
            match contract.kind {
                RunKind::Live { .. } => {}
                RunKind::Replay | RunKind::Local(_) => {
                    return Err(ResearchError::NotLive("A platform check", contract.kind.mode()));
                }
            }
            let is_strong =
                state.survives() || CheckHistory::of(reader, candidate)?.current().is_some();
            let alpha = alpha_of(reader, candidate)?.filter(|_| is_strong);
            Ok(Checkable {
                alpha: alpha.ok_or(ResearchError::NotStrong(state))?,
                candidate: candidate.clone(),
                retries: contract.policies.limits.transient_retries_per_external_request,
                run,
            })
        })
    }

    pub fn request(
        self,
        of: &Checkable,
        adapter: &mut dyn Adapter,
        cancel: &Cancel,
    ) -> Result<CheckReport> {
        let (started, mut request_attempts) = (Instant::now(), 1);
        let checks = loop {
            match adapter.check(&of.alpha) {
                Polled::Answered(checks)
                    if has_failed(&checks) && request_attempts <= of.retries =>
                {
                    request_attempts += 1;
                }
                Polled::Answered(checks) => break checks,
                Polled::Working(wait)
                    if started.elapsed() < PATIENCE && cancel.sleep(wait).is_ok() => {}
                Polled::Working(_) => break still_working(),
                Polled::Paused(StopReason::NetworkUnavailable | StopReason::ServiceUnavailable)
                    if request_attempts <= of.retries =>
                {
                    request_attempts += 1;
                }
                Polled::Paused(reason) => {
                    break vec![Check::of_request(CheckStatus::Error, reason.in_words())];
                }
            }
        };
        let pnl = pnl_after(&checks, adapter, &of.alpha);
        self.lab.write(|journal| {
            let gates = Gates::of(journal.run(&of.run))?;
            let checks = record(journal, &of.run, &gates, &of.candidate, checks, pnl)?;
            Ok(CheckReport {
                automatic_submission: false,
                candidate_id: of.candidate.clone(),
                candidate_status: journal.run(&of.run).named(&of.candidate)?.state,
                checks,
                request_attempts,
            })
        })
    }
}

impl Worker<'_> {
    pub(super) fn check_strong(&mut self) -> Result<(), Halt> {
        if !self.gates.contract.kind.checks_strong() {
            return Ok(());
        }
        let unchecked = self.reader().unchecked()?;
        // A person may have checked one meanwhile.
        self.schedule.keep_only(Awaited::Check, |id| unchecked.iter().any(|one| one.id == *id));
        for id in unchecked.iter().map(|candidate| &candidate.id) {
            self.check_for_stop()?;
            let alpha = alpha_of(self.reader(), id)?.filter(|_| self.schedule.is_due(id));
            let Some(alpha) = alpha else { continue };
            let checks = match self.call_adapter(|adapter| adapter.check(&alpha))? {
                Polled::Answered(checks) => checks,
                Polled::Working(_) if self.schedule.age(id) >= PATIENCE => still_working(),
                Polled::Working(wait) => {
                    self.schedule.watch(id, Awaited::Check, wait);
                    continue;
                }
                Polled::Paused(reason) => return Err(Halt::Stop(reason)),
            };
            self.schedule.forget(id);
            let pnl = self.call_adapter(|adapter| pnl_after(&checks, adapter, &alpha))?;
            record(&self.journal, self.id, &self.gates, id, checks, pnl)?;
        }
        Ok(())
    }
}

/// Returns the checks as they were stored. A request that got no answer moves nothing.
fn record(
    journal: &Journal,
    run: &RunId,
    gates: &Gates,
    id: &CandidateId,
    mut checks: Vec<Check>,
    pnl: Option<Pnl>,
) -> Result<Vec<Check>> {
    if checks.is_empty() {
        checks.push(Check::of_request(CheckStatus::Pending, "The platform listed no checks."));
    }
    let recorded = Event::PlatformChecksRecorded {
        id: new_id(),
        candidate_id: id.clone(),
        checks: checks.clone(),
    };
    journal.record(run, &recorded)?;
    if let Some(days) = pnl {
        journal
            .db
            .execute("INSERT OR REPLACE INTO pnl_series VALUES (?, ?)", (id, AsJson(days)))?;
    }
    let mut candidate = journal.run(run).named(id)?;
    let outcome = if has_failed(&checks) { Outcome::Error } else { Outcome::Pending };
    let verdict = match Check::is_unanswered(&checks) {
        true => Verdict {
            detail: checks[0].message.clone(),
            ..Verdict::new(candidate.state, outcome, ReasonCode::PlatformCheckUnanswered)
        },
        false => CheckHistory::of(journal.run(run), id)?.verdict(),
    };
    match verdict.to == candidate.state {
        true => journal.record(run, &gates.note(id, Gate::G6PlatformReadiness, verdict))?,
        false => gates.apply(journal, run, &mut candidate, verdict)?,
    }
    Ok(checks)
}

/// It is fetched now, since the session may be over by the time a person looks.
fn pnl_after(checks: &[Check], adapter: &mut dyn Adapter, alpha: &AlphaId) -> Option<Pnl> {
    let is_in_vain = has_failed(checks) || Check::worst(checks) == CheckStatus::Fail;
    if is_in_vain { None } else { adapter.pnl(alpha) }
}

/// The request failed, and not the alpha.
fn has_failed(checks: &[Check]) -> bool {
    Check::is_unanswered(checks) && Check::worst(checks) == CheckStatus::Error
}

fn alpha_of(reader: RunReader, candidate: &CandidateId) -> Result<Option<AlphaId>> {
    Ok(reader.last_attempt(candidate)?.and_then(|attempt| attempt.alpha_id))
}

fn still_working() -> Vec<Check> {
    vec![Check::of_request(CheckStatus::Pending, "The platform had not finished its checks.")]
}
