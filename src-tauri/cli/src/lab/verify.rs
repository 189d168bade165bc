//! `alpha-lab verify`.

use alpha_app::Problem;
use alpha_app::research::{Lab, Recompute, RunId};

use crate::terminal::Report;
use crate::terminal::words::count;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The run's ID, as `run list` shows it
    run_id: RunId,
    /// For a search, the trials to compute again, such as 7,1500 [default: about 32, evenly spread]
    #[arg(long, value_name = "NUMBERS", value_delimiter = ',')]
    trial: Vec<u32>,
    /// For a search, compute every trial again; that takes as long as the search did
    #[arg(long, conflicts_with = "trial")]
    all_trials: bool,
}

impl Args {
    pub(super) fn run(self, lab: &Lab) -> Result<Report, Problem> {
        let trials = match (self.all_trials, self.trial.is_empty()) {
            (true, _) => Recompute::All,
            (false, true) => Recompute::Sample,
            (false, false) => Recompute::These(self.trial),
        };
        let verified = lab.runs().verify_with(&self.run_id, &trials)?;
        let (run, events) = (&verified.run_id, verified.events);
        let line = format!("Verified {run}: its {events} events give exactly its stored state");
        let mut report = Report::saying(&verified, line)?;
        if let Some(computed) = verified.trials_computed {
            report.line(format!("It computed {} again from the prices", count(computed, "trial")));
        }
        Ok(report)
    }
}
