//! Local backtests and the record of them. Each is a trial of its price set, and the more trials a
//! set has had, the better a result on it can be by luck alone.

mod backtests;
mod batch;
mod form;
mod kept;
mod log;
mod page;
mod sets;
#[cfg(test)]
mod tests;
mod trial;

pub use backtests::{BacktestOutcome, Backtests, TrialReport};
pub use batch::{Batch, Measured};
pub use form::{OperatorHelp, SettingsForm};
pub(crate) use kept::KeptEngine;
pub(crate) use log::{SELECT_TRIALS, TrialLog, read_metrics, read_trial};
pub use page::{TrialOrder, TrialPage, TrialQuery, TrialRow};
pub use sets::BacktestSet;
pub use trial::{Trial, TrialId, TrialOrigin, TrialSetup};

use crate::{Lab, ResearchError, Result};

pub struct Trials<'a> {
    pub(crate) lab: &'a Lab,
}

impl Trials<'_> {
    /// Every trial ever made on that set, in any of its versions.
    pub fn count(&self, prices: &str) -> Result<u32> {
        self.lab.read(|db| TrialLog(db).count(prices))
    }

    /// Of those that people and assistants have made outside any run, each repeat once.
    pub fn page(&self, query: &TrialQuery) -> Result<TrialPage> {
        let set = self.lab.prices().get(&query.prices)?;
        self.lab.read(|db| page::read(db, &set, query))
    }

    pub fn get(&self, id: TrialId) -> Result<Trial> {
        let trial = self.lab.read(|db| TrialLog(db).get(id))?;
        trial.ok_or_else(|| ResearchError::bad(format!("Trial {id}"), "there is no such trial"))
    }
}
