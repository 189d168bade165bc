//! `alpha-lab run`.

use std::path::PathBuf;

use alpha_app::research::{
    AdapterMode, Execution, Fixture, Lab, ResearchError, Resolution, RunId, RunName, RunStatus,
    RunSummary, StopCause, StopReason,
};
use alpha_app::{Desk, Problem};
use serde_json::json;

use super::create::{Create, TryOnBrain};
use super::flags::PolicyFlags;
use crate::options::one_of;
use crate::progress;
use crate::terminal::Report;
use crate::terminal::words::{count, local_time};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Create a run, whose terms then cannot change, and print its ID
    Create(Box<Create>),
    /// Simulate a run's candidates, until all are done or the run has to stop
    Execute(Execute),
    /// Continue a run; this is the same as `run execute`, and repeats no finished simulation
    Resume(Execute),
    /// Print a run's status, its counts, and the reason if it has stopped
    Status {
        /// The run's ID, as `run list` shows it
        run_id: RunId,
    },
    /// Stop a run, whichever process is executing it
    Stop {
        /// The run's ID, as `run list` shows it
        run_id: RunId,
        /// The reason to record
        #[arg(long, default_value_t = StopReason::ByPerson.into())]
        reason: StopCause,
    },
    /// Give a run a name
    Rename {
        /// The run's ID, as `run list` shows it
        run_id: RunId,
        /// The new name; an empty one removes the name
        name: String,
    },
    /// List the runs, the newest first
    List,
    /// Decide what to do about simulations that were sent to BRAIN but never answered
    #[command(group = clap::ArgGroup::new("how").required(true))]
    Resolve {
        /// The run's ID, as `run list` shows it
        run_id: RunId,
        /// Send them again when the run resumes; any that BRAIN did receive will spend quota twice
        #[arg(long, group = "how")]
        resend: bool,
        /// Count them as failed
        #[arg(long, group = "how")]
        give_up: bool,
    },
    /// Create a live run from a local run's survivors and print its ID, but do not start it
    TryOnBrain(Box<TryOnBrain>),
    /// Move a live or local run's untried candidates to a new run, and print its ID
    Copy {
        /// The run's ID, as `run list` shows it
        run_id: RunId,
    },
    /// Save a live or local run as a replay fixture, with nothing in it that names the account
    Export {
        /// The run's ID, as `run list` shows it
        run_id: RunId,
        /// Where to save the fixture
        #[arg(long, value_name = "FILE")]
        to: PathBuf,
    },
}

#[derive(clap::Args)]
pub(super) struct Execute {
    /// The run's ID, as `run list` shows it
    run_id: RunId,
    /// Fail unless the run was created with this adapter
    #[arg(long, ignore_case = true, value_parser = one_of::<AdapterMode>())]
    adapter: Option<AdapterMode>,
    /// The replay's fixture; needed only the first time
    #[arg(long, value_name = "FILE")]
    fixture: Option<PathBuf>,
    /// Wait until a live run ends or pauses, instead of asking BRAIN for results only once
    #[arg(long)]
    wait: bool,
    /// If a candidate has been simulated before, use that result instead of simulating it again
    #[arg(long)]
    reuse: bool,
    #[command(flatten)]
    policies: PolicyFlags,
}

impl Command {
    pub(super) fn run(self, desk: Desk, lab: Lab) -> Result<Report, Problem> {
        match self {
            Self::Create(args) => args.run(desk, &lab),
            Self::TryOnBrain(args) => args.run(desk, &lab),
            Self::Execute(args) | Self::Resume(args) => args.run(desk, lab),
            Self::Status { run_id } => status(&lab.runs().summary(&run_id)?),
            Self::Stop { run_id, reason } => {
                let run = lab.runs().stop(&run_id, reason)?;
                Report::saying(
                    &run,
                    format!(
                        "Stopped {run_id}: {}",
                        run.stop_reason.as_ref().map_or("", StopCause::as_str)
                    ),
                )
            }
            Self::Rename { run_id, name } => {
                lab.runs().rename(&run_id, &RunName::new(&name)?)?;
                Report::of_keys(lab.runs().summary(&run_id)?, &["name", "run_id"])
            }
            Self::List => list(&lab.runs().list()?),
            Self::Resolve { run_id, resend, .. } => {
                let resolved = lab.runs().resolve(
                    &run_id,
                    if resend { Resolution::Resend } else { Resolution::GiveUp },
                )?;
                let mut report = Report::saying(
                    json!({"resolved": resolved}),
                    format!("Settled {}", count(resolved, "simulation")),
                )?;
                if resend && resolved > 0 {
                    report.remark(format!("Nothing is sent until `alpha-lab run resume {run_id}`"));
                }
                Ok(report)
            }
            Self::Copy { run_id } => {
                let (id, added) = lab.runs().copy(&run_id)?;
                let mut report = Report::saying(json!({"run_id": id, "moved": added.added}), id)?;
                report.remark(format!("It has {}", count(added.added, "untried candidate")));
                Ok(report)
            }
            Self::Export { run_id, to } => {
                lab.fixtures().export(&run_id, &to)?;
                Report::saying(json!({"file": to}), format!("Saved {}", to.display()))
            }
        }
    }
}

impl Execute {
    fn run(self, desk: Desk, lab: Lab) -> Result<Report, Problem> {
        let frozen = lab.runs().summary(&self.run_id)?.adapter_mode;
        if self.adapter.is_some_and(|named| named != frozen) {
            return Err(ResearchError::NotAsFrozen("adapter").into());
        }
        let fixture = self.fixture.as_deref().map(Fixture::read).transpose()?;
        status(&progress::spinning(move |spinner, cancel| {
            let (run, policies) = (&self.run_id, &self.policies.into());
            let execution = Execution {
                fixture: fixture.as_ref(),
                policies,
                wait: self.wait,
                reuse: self.reuse,
                ..Execution::new(cancel)
            };
            let describe = || lab.runs().summary(run).map(|run| so_far(&run)).unwrap_or_default();
            progress::watching(spinner, describe, || desk.execute(&lab, run, &execution))
        })?)
    }
}

fn so_far(run: &RunSummary) -> String {
    let (done, total) =
        (run.distinct_candidates - run.unfinished, run.distinct_candidates + run.upcoming);
    format!(
        "{done} of {total} done, {} simulating, {}",
        run.simulating,
        count(run.survivors, "survivor")
    )
}

fn status(run: &RunSummary) -> Result<Report, Problem> {
    let mut report = Report::of_keys(
        run,
        &["distinct_candidates", "run_id", "simulation_attempts", "status", "stop_reason"],
    )?;
    if run.status == RunStatus::Stopped || run.interrupted {
        report.remark(&run.status_text);
    }
    remark_on_basis(run, &mut report);
    if run.reused > 0 {
        report.remark(format!("{} reused", count(run.reused, "earlier result")));
    }
    if run.in_doubt > 0 {
        report.remark(format!(
            "{} lost; if resuming does not find them, see `alpha-lab run resolve`",
            count(run.in_doubt, "answer")
        ));
    }
    if run.repairs_without_card > 0 {
        report.remark(format!(
            "{} skipped, since no approved method card fits",
            count(run.repairs_without_card, "repair")
        ));
    }
    Ok(report)
}

pub(super) fn remark_on_basis(run: &RunSummary, report: &mut Report) {
    if let Some(basis) = &run.basis {
        report.remark(format!("These are local backtests on {basis}"));
    }
}

fn list(runs: &[RunSummary]) -> Result<Report, Problem> {
    let mut report = Report::new(runs)?;
    for run in runs {
        let RunSummary { run_id, status, dataset, cell, .. } = run;
        let (candidates, survivors) =
            (count(run.distinct_candidates, "candidate"), count(run.survivors, "survivor"));
        let name = run.name.as_ref().map_or_else(String::new, |name| format!("{name}, on "));
        let data = match &run.basis {
            Some(basis) => format!("{basis} (local)"),
            None => format!("{dataset} ({cell})"),
        };
        let found = match &run.search {
            None => format!("{candidates}, {survivors}"),
            Some(search) => {
                let verdict = search.verdict.map_or("none yet", <&str>::from);
                format!("a search of {}, verdict {verdict}", count(search.trials, "trial"))
            }
        };
        report.line(format!(
            "{run_id}  {}  {status:<9}  {name}{data}: {found}",
            local_time(run.created_at)
        ));
    }
    if runs.is_empty() {
        report.remark("This ledger has no runs");
    }
    Ok(report)
}
