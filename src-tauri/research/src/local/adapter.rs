//! The adapter of a local run. A backtest has no effect outside this process, so one that a kill
//! or a stop cut short is simply made again.

use alpha_backtest::Trial;
use alpha_base::cancel::Cancel;

use super::backtester::{Backtester, Failure};
use super::until_stopped;
use crate::adapter::{Adapter, Creation, Pnl, Polled, Request, SimulationResult};
use crate::{AdapterMode, ErrorClass, Lab, RunId, Settings, SimulationId, StopReason};

pub(crate) struct Local<'a> {
    lab: &'a Lab,
    run: &'a RunId,
    cancel: &'a Cancel,
    backtester: Backtester,
    /// Routing asks for the PnL of the result that it has just been given.
    last: Option<(String, Settings, Trial)>,
}

impl<'a> Local<'a> {
    pub(crate) fn new(
        lab: &'a Lab,
        run: &'a RunId,
        cancel: &'a Cancel,
        backtester: Backtester,
    ) -> Self {
        Self { lab, run, cancel, backtester, last: None }
    }

    fn trial(&mut self, expression: &str, settings: &Settings) -> Result<Trial, Failure> {
        until_stopped(self.lab, self.run, self.cancel, |halt| {
            self.backtester.trial(expression, settings, halt)
        })
    }
}

impl Adapter for Local<'_> {
    fn mode(&self) -> AdapterMode {
        AdapterMode::Local
    }

    fn create(&mut self, request: &Request) -> Creation {
        match self.trial(request.expression, request.settings) {
            Ok(trial) => {
                let result = super::result_of(&trial.metrics);
                self.last = Some((request.expression.into(), request.settings.clone(), trial));
                Creation::Ended(result)
            }
            Err(Failure::Cancelled) => Creation::Paused(StopReason::ByPerson),
            Err(Failure::Prices(error)) => {
                tracing::warn!(run_id = %self.run, %error, "the prices could not be read");
                Creation::Paused(StopReason::PricesUnavailable)
            }
            Err(Failure::Refused(why)) => Creation::Ended(
                SimulationResult::failed(ErrorClass::PlatformTerminalFailure).saying(why),
            ),
        }
    }

    fn recover(&mut self, request: &Request) -> Creation {
        self.create(request)
    }

    fn poll(&mut self, _: &Request, _: &SimulationId) -> Polled {
        unreachable!("a backtest has ended by the time that `create` returns")
    }

    fn backtest_pnl(&mut self, expression: &str, settings: &Settings) -> Option<Pnl> {
        let last = self.last.take().filter(|last| (&*last.0, &last.1) == (expression, settings));
        let trial = last.map(|last| last.2).or_else(|| self.trial(expression, settings).ok())?;
        Some(self.backtester.cumulative(&trial))
    }
}
