//! Taking a search to its verdict. Each batch commits whole, so a kill loses at most one, and the
//! next execution makes that one again.

use alpha_backtest::ENGINE_VERSION;
use alpha_base::cancel::Cancel;
use alpha_search::{Counts, Finalist, SEARCH_VERSION};

use super::prices::Backtester;
use super::replay::Tracked;
use super::stored::{Stored, finalists_tested};
use super::{SearchEvent, Searches};
use crate::candidates::add;
use crate::ledger::{Event, Journal, RunReader};
use crate::local::{require_unsealed, rules, until_stopped};
use crate::vocabulary::Proposer;
use crate::{
    CandidateList, Execution, Lab, Proposal, ResearchError, Result, RunId, RunStatus, RunSummary,
    memory,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    WhenSpent,
    Now,
}

/// Why an execution ends before the verdict.
enum Halt {
    /// It was cancelled, or the run was stopped.
    Stopped,
    Failed(ResearchError),
}

struct Searcher<'a> {
    lab: &'a Lab,
    id: &'a RunId,
    stored: &'a Stored,
    /// It is inside a transaction only while it writes.
    journal: Journal,
    tracked: Tracked,
    backtester: Backtester,
    cancel: &'a Cancel,
}

impl Searches<'_> {
    /// Judges a stopped search on the trials that it has made, and leaves the rest of its budget.
    pub fn finish_now(self, id: &RunId, execution: &Execution) -> Result<RunSummary> {
        let only_worker = self.lab.executor().lock(id)?;
        if self.lab.read(|db| Stored::require(RunReader { db, id }))?.progress.trials == 0 {
            return Err(ResearchError::bad("The search", "it has made no trial yet"));
        }
        let is_judged = self.pursue(id, execution, Ending::Now)?;
        drop(only_worker);
        match is_judged {
            true => self.lab.executor().local(id, execution),
            false => self.lab.runs().summary(id),
        }
    }

    /// For the run's only worker. Returns whether the run may go on to its candidates: it is no
    /// search, or has its verdict.
    pub(crate) fn pursue(self, id: &RunId, execution: &Execution, ending: Ending) -> Result<bool> {
        let stored = self.lab.read(|db| Stored::of(RunReader { db, id }))?;
        let Some(stored) = stored.filter(|stored| stored.judgement.is_none()) else {
            return Ok(true);
        };
        if !stored.has_our_rules() {
            return Err(ResearchError::OtherSearchRules);
        }
        require_unsealed(self.lab, &stored.set, stored.terms.days.last_held_back)?;
        let (backtester, tracked) =
            (Backtester::of(self.lab, id, &stored)?, Tracked::new(self.lab, id, &stored)?);
        let journal = self.lab.journal()?;
        // It mostly appends, so a larger cache would only fill with pages that are never read.
        journal.db.pragma_update(None, "cache_size", -4000)?;
        journal.record(id, &Event::RunRunning {})?;
        journal.commit()?;
        let cancel = execution.cancel;
        let mut searcher =
            Searcher { lab: self.lab, id, stored: &stored, journal, tracked, backtester, cancel };
        match searcher.work(ending) {
            Ok(()) => Ok(true),
            Err(Halt::Failed(error)) => Err(error),
            Err(Halt::Stopped) => {
                let stop = Event::RunStopped { reason: execution.cancelled_as.into() };
                // A stop from elsewhere keeps its own reason.
                searcher.write(|journal| match journal.run(id).get()?.status {
                    RunStatus::Running => journal.record(id, &stop),
                    _ => Ok(()),
                })?;
                Ok(false)
            }
        }
    }
}

impl Stored {
    /// Only under the rules that it began with does it ask for the same, and get the same.
    pub(super) fn has_our_rules(&self) -> bool {
        self.terms.rules == SEARCH_VERSION && self.prices.engine == ENGINE_VERSION
    }
}

impl Searcher<'_> {
    fn work(&mut self, ending: Ending) -> Result<(), Halt> {
        while self.tracked.search.trials() < self.stored.progress.trials {
            self.check_for_stop()?;
            self.tracked.replay_batch(self.lab, self.id)?;
        }
        self.tracked.require_progress(&self.stored.progress)?;
        while ending == Ending::WhenSpent && self.try_batch()? {}
        // Another search of the same prices may be judged meanwhile, which makes the test stricter.
        while !self.judge()? {}
        Ok(())
    }

    /// Returns whether there was anything left to try.
    fn try_batch(&mut self) -> Result<bool, Halt> {
        self.check_for_stop()?;
        let (asked, programs) = self.tracked.search.ask();
        if asked.is_empty() {
            return Ok(false);
        }
        let expressions = asked.iter().map(|one| one.expression.clone());
        let batch = until_stopped(self.lab, self.id, self.cancel, |halt| {
            self.backtester.trials(expressions, &programs, halt)
        })?;
        self.tracked.tell(asked, &batch);
        let place = (self.id, &self.stored.setup());
        self.write(|journal| self.tracked.store(&journal.db, place, &batch))?;
        Ok(true)
    }

    /// Returns whether the verdict was recorded, together with the finalists as candidates.
    fn judge(&self) -> Result<bool, Halt> {
        let (Stored { set, terms, .. }, id) = (self.stored, self.id);
        let tested = finalists_tested(&self.journal.db, set)?;
        let earlier = Counts { trials: terms.earlier_trials, finalists: tested };
        let judgement = until_stopped(self.lab, id, self.cancel, |halt| {
            self.backtester.judge(&self.tracked.search, terms, earlier, halt)
        })?;
        let proposal = |finalist: &Finalist| Proposal {
            settings: rules::spelt(&terms.plan.settings),
            mechanism_claim: format!("The search found it in trial {}.", finalist.trial),
            ..Proposal::of(&finalist.expression)
        };
        let finalists = CandidateList::of(judgement.finalists.iter().map(proposal))?;
        Ok(self.write(|journal| {
            if finalists_tested(&journal.db, set)? != tested {
                return Ok(false);
            }
            journal.record(id, &Event::Search(SearchEvent::Judged(judgement).into()))?;
            add(journal, id, finalists, Proposer::Adapter)?;
            // Their results are those of their trials, so that none is counted twice.
            memory::reuse(journal, id, journal.run(id).unfinished()?.into_iter().map(Ok))?;
            Ok(true)
        })?)
    }

    fn check_for_stop(&self) -> Result<(), Halt> {
        match (self.journal.run(self.id).get()?.status, self.cancel.is_cancelled()) {
            (RunStatus::Running, false) => Ok(()),
            _ => Err(Halt::Stopped),
        }
    }

    fn write<T>(&self, work: impl FnOnce(&Journal) -> Result<T>) -> Result<T> {
        self.journal.begin()?;
        let outcome = work(&self.journal)?;
        self.journal.commit()?;
        Ok(outcome)
    }
}

impl From<ResearchError> for Halt {
    fn from(error: ResearchError) -> Self {
        Self::Failed(error)
    }
}

impl From<alpha_backtest::Error> for Halt {
    fn from(error: alpha_backtest::Error) -> Self {
        match error {
            alpha_backtest::Error::Cancelled => Self::Stopped,
            other => Self::Failed(ResearchError::bad("A finalist", other)),
        }
    }
}
