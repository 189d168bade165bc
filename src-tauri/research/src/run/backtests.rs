//! What a local run keeps beside its events: a trial for each backtest, and its survivors' PnL.

use super::gates::Verdict;
use super::worker::{Halt, Worker};
use crate::adapter::SimulationResult;
use crate::ledger::Candidate;
use crate::local::{self, pnl, rules};
use crate::trials::{TrialLog, TrialOrigin};
use crate::{FrozenPrices, Result, RunKind, SearchStatus};

impl Worker<'_> {
    /// It commits with the result, so a kill can neither lose a trial nor count one twice.
    pub(super) fn count_trial(
        &self,
        candidate: &Candidate,
        result: &SimulationResult,
    ) -> Result<()> {
        let (Some(prices), Some(metrics), Ok(settings)) =
            (self.prices(), &result.metrics, rules::parse(&candidate.settings))
        else {
            return Ok(());
        };
        TrialLog(&self.journal.db).record(
            &local::setup(&self.gates.contract.dataset, prices, settings),
            &TrialOrigin::Run { run: self.id.clone(), ordinal: candidate.number },
            &candidate.proposal.expression,
            local::engine_metrics(metrics).as_ref(),
        )?;
        Ok(())
    }

    pub(super) fn route(&mut self, candidate: &Candidate) -> Result<Verdict, Halt> {
        let verdict = self.gates.route(candidate);
        // A finalist that passes its search is on the short list, wherever it is routed.
        let may_be_listed =
            verdict.to.survives() || SearchStatus::of(self.journal.run(self.id))?.is_some();
        if self.prices().is_some() && may_be_listed {
            let Candidate { id, proposal, settings, .. } = candidate;
            match self.call_adapter(|it| it.backtest_pnl(&proposal.expression, settings))? {
                Some(days) => pnl::keep(&self.journal.db, id, &days)?,
                None => self.check_for_stop()?,
            }
        }
        Ok(verdict)
    }

    fn prices(&self) -> Option<&FrozenPrices> {
        match &self.gates.contract.kind {
            RunKind::Local(prices) => Some(prices),
            RunKind::Replay | RunKind::Live { .. } => None,
        }
    }
}
