//! Local backtests and the record of them. Each is a trial of its price set, and the more trials a
//! set has had, the better a result on it can be by luck alone.

mod log;
mod trial;

pub(crate) use log::TrialLog;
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

    pub fn get(&self, id: TrialId) -> Result<Trial> {
        let trial = self.lab.read(|db| TrialLog(db).get(id))?;
        trial.ok_or_else(|| ResearchError::bad(format!("Trial {id}"), "there is no such trial"))
    }
}
