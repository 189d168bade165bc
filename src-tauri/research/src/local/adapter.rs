//! The adapter of a local run. A backtest has no effect outside this process, so one that a kill
//! or a stop cut short is simply made again.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use alpha_backtest::Trial;
use alpha_base::cancel::Cancel;

use super::backtester::{Backtester, Failure};
use crate::adapter::{Adapter, Creation, Pnl, Polled, Request, SimulationResult};
use crate::ledger::RunReader;
use crate::{AdapterMode, ErrorClass, Lab, RunId, RunStatus, Settings, SimulationId, StopReason};

/// How soon a backtest in progress notices a stop.
const LOOK_EVERY: Duration = Duration::from_millis(50);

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
        let (lab, id, cancel) = (self.lab, self.run, self.cancel);
        let is_stopped = move || {
            let status = lab.read(|db| Ok(RunReader { db, id }.get()?.status));
            cancel.is_cancelled() || status.is_ok_and(|status| status != RunStatus::Running)
        };
        let (halt, (working, ended)) = (&alpha_backtest::Cancel::default(), mpsc::channel::<()>());
        thread::scope(|scope| {
            scope.spawn(move || {
                while ended.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                    if is_stopped() {
                        return halt.cancel();
                    }
                }
            });
            let _working = working;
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
