//! An assistant may read runs and cards, and execute or stop a replay. It names no file, and
//! reaches no live service, model or corpus.

use alpha_base::Problem;
use alpha_research::{
    AdapterMode, Card, CardStatus, Execution, Fixture, Format, ResearchError, RunSummary, stop,
};

use super::{Assistant, Call};

impl Assistant {
    pub fn run_status(&self, run: &str) -> Result<RunSummary, Problem> {
        Ok(self.desk.lab().status(run)?)
    }

    pub fn run_report(&self, run: &str) -> Result<String, Problem> {
        Ok(self.desk.lab().render(run, Format::Markdown)?)
    }

    pub fn method_cards(&self, status: Option<CardStatus>) -> Result<Vec<Card>, Problem> {
        Ok(self.desk.lab().cards(status)?)
    }

    /// The settings' fixture is only for a run that has frozen none.
    pub fn execute_replay(&self, call: &Call, run: &str) -> Result<RunSummary, Problem> {
        let lab = self.desk.lab();
        if lab.status(run)?.adapter_mode == AdapterMode::Live {
            return Err(ResearchError::NotAReplay.into());
        }
        let file = if lab.has_fixture(run)? {
            None
        } else {
            self.desk.settings().lab.mcp_fixture.as_deref()
        };
        let fixture = file.map(Fixture::read).transpose()?;
        let execution = Execution {
            fixture: fixture.as_ref(),
            cancelled_as: stop::MCP,
            ..Execution::new(call.limits.cancel())
        };
        Ok(lab.execute(run, &execution)?)
    }

    pub fn stop_run(&self, run: &str) -> Result<RunSummary, Problem> {
        Ok(self.desk.lab().stop(run, stop::MCP)?)
    }
}
