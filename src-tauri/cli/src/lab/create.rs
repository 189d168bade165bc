//! `alpha-lab run create`.

use std::path::PathBuf;

use alpha_app::research::{
    AdapterMode, Contract, DataType, Fixture, Lab, NewRun, Policies, ResearchError, ResultSource,
    RunName, read_settings,
};
use alpha_app::{Desk, Problem};
use serde_json::json;

use super::flags::{CellFlags, PolicyFlags};
use crate::options::one_of;
use crate::progress;
use crate::terminal::{self, Report};

#[derive(clap::Args)]
pub(super) struct Create {
    #[arg(long)]
    dataset: String,
    /// What to call it in lists and reports
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    cell: CellFlags,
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
    /// Have the platform check each strong candidate of a live run
    #[arg(long)]
    check: bool,
    /// Send each weak candidate to the model for repairs, with what `repair --dry-run` prints
    #[arg(long)]
    repair: bool,
    #[command(flatten)]
    policies: PolicyFlags,
}

impl Create {
    pub(super) fn run(self, desk: Desk, lab: &Lab) -> Result<Report, Problem> {
        let name = RunName::new(&self.name.unwrap_or_default())?;
        let fixture = self.fixture.as_deref().map(Fixture::read).transpose()?;
        let recorded = fixture.as_ref().and_then(|fixture| fixture.recorded_policies.as_ref());
        let usual = Contract::new(&self.dataset, self.cell.into());
        let defaults = self.simulation_settings.map(|file| read_settings(&file, &usual.cell));
        let contract = Contract {
            data_type: self.data_type,
            field_snapshot: self.field_snapshot.unwrap_or(usual.field_snapshot),
            operator_snapshot: self.operator_snapshot.unwrap_or(usual.operator_snapshot),
            setting_snapshot: self.setting_snapshot.unwrap_or(usual.setting_snapshot),
            policies: Policies::find(&self.policies.into(), recorded, "policies".as_ref())?,
            defaults: defaults.transpose()?.unwrap_or_default(),
            sample_years: self.sample_years,
            repair: self.repair,
            ..usual
        };
        if self.repair {
            terminal::say(&format!(
                "Each weak candidate's expression, settings, metrics and checks will go to {}, with the run's \
                 fields and your approved method cards.",
                desk.model().and(desk.model_setup())?.endpoint
            ));
        }
        let new = match (self.adapter, fixture) {
            (mode @ (AdapterMode::Replay | AdapterMode::Local), _) if self.check => {
                return Err(ResearchError::NotLive("A platform check", mode).into());
            }
            (AdapterMode::Replay, fixture) => {
                NewRun::new(contract, ResultSource::Replay(fixture.map(Into::into)))
            }
            (AdapterMode::Live, None) => on_brain(desk, contract, self.check)?,
            (mode, _) => return Err(ResearchError::TakesNoFixture(mode).into()),
        };
        let (id, _) = lab.runs().create(NewRun { name, ..new })?;
        Report::saying(json!({"run_id": id}), id)
    }
}

/// A live run, with the metadata and the spelling of its cell that BRAIN gives.
fn on_brain(desk: Desk, contract: Contract, check_strong: bool) -> Result<NewRun, Problem> {
    let (dataset, cell) = (contract.dataset.clone(), contract.cell.clone());
    let (cell, metadata) = progress::spinning(move |spinner, cancel| {
        let show = |done, total| spinner.set_message(format!("Reading fields: {done} of {total}"));
        Ok(desk.brain(cancel)?.metadata(&dataset, &cell, &show)?)
    })?;
    if metadata.partial {
        terminal::say(
            "warning: BRAIN would not list every field, so it alone will judge their names",
        );
    }
    let source = ResultSource::Live { metadata: metadata.into(), check_strong };
    Ok(NewRun::new(Contract { cell, ..contract }, source))
}
