//! `alpha-lab run`.

use std::path::PathBuf;

use alpha_app::Problem;
use alpha_app::research::{
    AdapterMode, Cell, Contract, DataType, Execution, Fixture, Lab, Policies, PolicyFiles,
    ResearchError, RunStatus, RunSummary, read_settings, stop,
};
use serde_json::json;

use crate::options::one_of;
use crate::progress;
use crate::terminal::Report;
use crate::terminal::words::{count, local_time};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Freeze a new run's contract, and print its ID
    Create(Box<Create>),
    /// Take a run as far as it can go
    Execute(Execute),
    /// The same as execute; no completed simulation is repeated
    Resume(Execute),
    /// Print how a run stands
    Status { run_id: String },
    /// Stop a run, whichever process is executing it
    Stop {
        run_id: String,
        #[arg(long, default_value = stop::HUMAN)]
        reason: String,
    },
    /// List the runs, the newest first
    List,
}

#[derive(clap::Args)]
pub(super) struct Create {
    #[arg(long)]
    dataset: String,
    #[arg(long)]
    region: String,
    #[arg(long)]
    universe: String,
    #[arg(long)]
    delay: u32,
    #[arg(long, default_value = "MATRIX", ignore_case = true, value_parser = one_of::<DataType>())]
    data_type: DataType,
    #[arg(long, default_value = "replay", ignore_case = true, value_parser = one_of::<AdapterMode>())]
    adapter: AdapterMode,
    /// A label for a replay's fields
    #[arg(long, value_name = "ID")]
    field_snapshot: Option<String>,
    /// A label for a replay's operators
    #[arg(long, value_name = "ID")]
    operator_snapshot: Option<String>,
    /// A label for a replay's settings
    #[arg(long, value_name = "ID")]
    setting_snapshot: Option<String>,
    /// Freeze this replay fixture now, and not at the first execution
    #[arg(long, value_name = "FILE")]
    fixture: Option<PathBuf>,
    /// A JSON object of defaults for the candidates that you add
    #[arg(long, value_name = "FILE")]
    simulation_settings: Option<PathBuf>,
    /// The backtest's length, used only to compare the best Sharpe with luck
    #[arg(long, value_name = "YEARS", default_value_t = Contract::USUAL_SAMPLE_YEARS)]
    sample_years: f64,
    #[command(flatten)]
    policies: PolicyFlags,
}

#[derive(clap::Args)]
pub(super) struct Execute {
    run_id: String,
    /// It must be the run's own
    #[arg(long, ignore_case = true, value_parser = one_of::<AdapterMode>())]
    adapter: Option<AdapterMode>,
    /// The replay's fixture; needed only the first time
    #[arg(long, value_name = "FILE")]
    fixture: Option<PathBuf>,
    #[command(flatten)]
    policies: PolicyFlags,
}

#[derive(clap::Args)]
#[command(
    next_help_heading = "Policies (a new run looks in ./policies, then takes the built-in ones)"
)]
struct PolicyFlags {
    #[arg(long, value_name = "FILE")]
    routing_policy: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    limit_policy: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    error_taxonomy: Option<PathBuf>,
}

impl Command {
    pub(super) fn run(self, lab: Lab) -> Result<Report, Problem> {
        match self {
            Self::Create(args) => args.run(&lab),
            Self::Execute(args) | Self::Resume(args) => args.run(lab),
            Self::Status { run_id } => standing(&lab.status(&run_id)?),
            Self::Stop { run_id, reason } => {
                let run = lab.stop(&run_id, &reason)?;
                Report::saying(
                    &run,
                    format!("Stopped {run_id}: {}", run.stop_reason.as_deref().unwrap_or_default()),
                )
            }
            Self::List => list(&lab.runs()?),
        }
    }
}

impl Create {
    fn run(self, lab: &Lab) -> Result<Report, Problem> {
        let usual = Contract::new(
            &self.dataset,
            Cell { region: self.region, universe: self.universe, delay: self.delay },
        );
        let contract = Contract {
            data_type: self.data_type,
            adapter_mode: self.adapter,
            field_snapshot: self.field_snapshot.unwrap_or(usual.field_snapshot),
            operator_snapshot: self.operator_snapshot.unwrap_or(usual.operator_snapshot),
            setting_snapshot: self.setting_snapshot.unwrap_or(usual.setting_snapshot),
            policies: Policies::find(&self.policies.into(), "policies".as_ref())?,
            defaults: self
                .simulation_settings
                .map(|file| read_settings(&file, &usual.cell))
                .transpose()?
                .unwrap_or_default(),
            sample_years: self.sample_years,
            ..usual
        };
        let id = lab.create_run(
            contract,
            self.fixture.as_deref().map(Fixture::read).transpose()?.as_ref(),
        )?;
        Report::saying(json!({"run_id": id}), id)
    }
}

impl Execute {
    fn run(self, lab: Lab) -> Result<Report, Problem> {
        let frozen = lab.status(&self.run_id)?.adapter_mode;
        if self.adapter.is_some_and(|named| named != frozen) {
            return Err(ResearchError::NotAsFrozen("adapter").into());
        }
        let fixture = self.fixture.as_deref().map(Fixture::read).transpose()?;
        standing(&progress::spinning(move |spinner, cancel| {
            spinner.set_message("Executing");
            let execution = Execution {
                fixture: fixture.as_ref(),
                policies: &self.policies.into(),
                cancel,
                cancelled_as: stop::HUMAN,
            };
            Ok(lab.execute(&self.run_id, &execution)?)
        })?)
    }
}

impl From<PolicyFlags> for PolicyFiles {
    fn from(flags: PolicyFlags) -> Self {
        Self {
            routing: flags.routing_policy,
            limits: flags.limit_policy,
            taxonomy: flags.error_taxonomy,
        }
    }
}

fn standing(run: &RunSummary) -> Result<Report, Problem> {
    let mut report = Report::of_keys(
        run,
        &["distinct_candidates", "run_id", "simulation_attempts", "status", "stop_reason"],
    )?;
    if run.status == RunStatus::Stopped || run.interrupted {
        report.remark(&run.standing);
    }
    Ok(report)
}

fn list(runs: &[RunSummary]) -> Result<Report, Problem> {
    let mut report = Report::new(runs)?;
    for run in runs {
        let RunSummary { run_id, status, dataset, cell, .. } = run;
        let (candidates, survivors) =
            (count(run.distinct_candidates, "candidate"), count(run.survivors, "survivor"));
        report.line(format!(
            "{run_id}  {}  {status:<9}  {dataset} ({cell}): {candidates}, {survivors}",
            local_time(run.created_at)
        ));
    }
    if runs.is_empty() {
        report.remark("This ledger has no runs");
    }
    Ok(report)
}
