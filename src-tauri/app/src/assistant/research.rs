//! An assistant may read runs and cards, and execute or stop a replay. It names no file, and
//! reaches no live service, model or corpus.

use alpha_base::Problem;
use alpha_research::{
    AdapterMode, Card, CardStatus, Execution, Fixture, ResearchError, RunId, RunSummary, StopReason,
};

use super::{Assistant, Call};

impl Assistant {
    pub fn run_status(&self, run: &RunId) -> Result<RunSummary, Problem> {
        Ok(self.desk.lab().runs().summary(run)?)
    }

    pub fn run_report(&self, run: &RunId) -> Result<String, Problem> {
        Ok(self.desk.lab().reports().for_assistant(run)?)
    }

    pub fn method_cards(&self, status: Option<CardStatus>) -> Result<Vec<Card>, Problem> {
        Ok(self.desk.lab().cards().list(status)?)
    }

    /// The settings' fixture is only for a run that has frozen none.
    pub fn execute_replay(&self, call: &Call, run: &RunId) -> Result<RunSummary, Problem> {
        let lab = self.desk.lab();
        match lab.runs().summary(run)?.adapter_mode {
            AdapterMode::Replay => {}
            mode @ (AdapterMode::Live | AdapterMode::Local) => {
                return Err(ResearchError::NotAReplay(mode).into());
            }
        }
        let file = if lab.fixtures().is_frozen(run)? {
            None
        } else {
            self.desk.settings().lab.mcp_fixture.as_deref()
        };
        let fixture = file.map(Fixture::read).transpose()?;
        let execution = Execution {
            fixture: fixture.as_ref(),
            cancelled_as: StopReason::ByAssistant,
            ..Execution::new(call.limits.cancel())
        };
        Ok(lab.executor().replay(run, &execution)?)
    }

    pub fn stop_run(&self, run: &RunId) -> Result<RunSummary, Problem> {
        Ok(self.desk.lab().runs().stop(run, StopReason::ByAssistant.into())?)
    }
}
