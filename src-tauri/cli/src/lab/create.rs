//! `alpha-lab run create` and `run try-on-brain`.

use std::path::PathBuf;

use alpha_app::research::{
    AdapterMode, CandidateId, Cell, Contract, DataType, Finalists, Fixture, Lab, NewRun, Policies,
    ResearchError, ResultSource, RunId, RunName, Settings, read_settings,
};
use alpha_app::{Desk, Problem};
use serde_json::json;

use super::candidates::remark_on;
use super::flags::{CellFlags, PolicyFlags};
use crate::options::one_of;
use crate::progress;
use crate::terminal::words::count;
use crate::terminal::{self, Report};

#[derive(clap::Args)]
pub(super) struct Create {
    /// The dataset's ID or, for a local run, the name of a price set
    #[arg(long)]
    dataset: String,
    /// What to call the run in lists and reports
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    place: PlaceFlags,
    /// The type of the dataset's fields
    #[arg(long, default_value = "MATRIX", ignore_case = true, value_parser = one_of::<DataType>())]
    data_type: DataType,
    /// Where results come from: a fixture (replay), BRAIN (live) or your own prices (local)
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
    /// Give a replay its fixture now, instead of at the first `run execute`
    #[arg(long, value_name = "FILE")]
    fixture: Option<PathBuf>,
    /// A JSON file of default settings for the candidates that you add
    #[arg(long, value_name = "FILE")]
    simulation_settings: Option<PathBuf>,
    /// The backtest's length, used only to compare the best Sharpe with luck [default: 5, or
    /// that of a local run's period]
    #[arg(long, value_name = "YEARS")]
    sample_years: Option<f64>,
    /// Have BRAIN check each strong candidate of a live run
    #[arg(long)]
    check: bool,
    /// Ask the model to repair each weak candidate; `repair --dry-run` shows what is sent
    #[arg(long)]
    repair: bool,
    #[command(flatten)]
    policies: PolicyFlags,
}

const WITH_A_CELL: [(&str, &str); 2] = [("adapter", "replay"), ("adapter", "live")];

/// A local run needs none of these.
#[derive(clap::Args)]
struct PlaceFlags {
    /// The region, such as USA; a local run needs none
    #[arg(long, required_unless_present = "adapter", required_if_eq_any = WITH_A_CELL)]
    region: Option<String>,
    /// The universe, such as TOP3000; a local run uses ALL unless you give one
    #[arg(long, required_unless_present = "adapter", required_if_eq_any = WITH_A_CELL)]
    universe: Option<String>,
    /// The delay in days; a local run always uses 1
    #[arg(long, required_unless_present = "adapter", required_if_eq_any = WITH_A_CELL)]
    delay: Option<u32>,
    /// The first day that a local run measures
    #[arg(long, value_name = "DATE")]
    from: Option<String>,
    /// The last day that a local run measures [default: the last day before the hold-out]
    #[arg(long, value_name = "DATE")]
    to: Option<String>,
}

#[derive(clap::Args)]
pub(super) struct TryOnBrain {
    /// The ID of a local run or a search
    run_id: RunId,
    /// Take only this candidate; it may be repeated [default: every survivor. For a search, the
    /// finalists that pass, or all of them if none does]
    #[arg(long, value_name = "ID")]
    candidate: Vec<CandidateId>,
    /// The dataset on BRAIN that has the candidates' fields
    #[arg(long, default_value = "pv1")]
    dataset: String,
    #[command(flatten)]
    cell: CellFlags,
    /// What to call the live run
    #[arg(long)]
    name: Option<String>,
    /// Have BRAIN check each strong candidate
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    policies: PolicyFlags,
}

impl PlaceFlags {
    fn cell(&self) -> Cell {
        let (region, universe) = (self.region.clone(), self.universe.clone());
        Cell {
            region: region.unwrap_or_default(),
            universe: universe.unwrap_or_default(),
            delay: self.delay.unwrap_or_default(),
        }
    }

    /// Those that were given, as a local run's settings.
    fn settings(self) -> Settings {
        let (universe, delay) = (json!(self.universe), json!(self.delay));
        let all = [
            ("universe", universe),
            ("delay", delay),
            ("from", json!(self.from)),
            ("to", json!(self.to)),
        ];
        let given = all.into_iter().filter(|(_, value)| !value.is_null());
        given.map(|(name, value)| (name.into(), value)).collect()
    }
}

impl Create {
    /// The flags that were given, and that this kind of run has no use for. Scripts may pass them
    /// to every kind, so they are not refused.
    fn ignored_flags(&self) -> Vec<&'static str> {
        let (is_local, is_replay) =
            (self.adapter == AdapterMode::Local, self.adapter == AdapterMode::Replay);
        let flags = [
            ("--region", is_local && self.place.region.is_some()),
            ("--data-type", is_local && self.data_type != DataType::Matrix),
            ("--field-snapshot", !is_replay && self.field_snapshot.is_some()),
            ("--operator-snapshot", !is_replay && self.operator_snapshot.is_some()),
            ("--setting-snapshot", !is_replay && self.setting_snapshot.is_some()),
        ];
        flags.into_iter().filter_map(|(flag, is_ignored)| is_ignored.then_some(flag)).collect()
    }

    pub(super) fn run(self, desk: Desk, lab: &Lab) -> Result<Report, Problem> {
        for flag in self.ignored_flags() {
            terminal::say(&format!("warning: a {} run ignores {flag}", self.adapter));
        }
        let name = RunName::new(&self.name.unwrap_or_default())?;
        let fixture = self.fixture.as_deref().map(Fixture::read).transpose()?;
        let recorded = fixture.as_ref().and_then(|fixture| fixture.recorded_policies.as_ref());
        let usual = Contract::new(&self.dataset, self.place.cell());
        let cell = match self.adapter {
            AdapterMode::Local => None,
            mode if self.place.from.is_some() || self.place.to.is_some() => {
                return Err(ResearchError::NotLocal("A period", mode).into());
            }
            AdapterMode::Replay | AdapterMode::Live => Some(&usual.cell),
        };
        let defaults = self.simulation_settings.map(|file| read_settings(&file, cell));
        let mut contract = Contract {
            data_type: self.data_type,
            field_snapshot: self.field_snapshot.unwrap_or(usual.field_snapshot),
            operator_snapshot: self.operator_snapshot.unwrap_or(usual.operator_snapshot),
            setting_snapshot: self.setting_snapshot.unwrap_or(usual.setting_snapshot),
            policies: Policies::find(&self.policies.into(), recorded, "policies".as_ref())?,
            defaults: defaults.transpose()?.unwrap_or_default(),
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
        let mut new = match (self.adapter, fixture) {
            (mode @ (AdapterMode::Replay | AdapterMode::Local), _) if self.check => {
                return Err(ResearchError::NotLive("A platform check", mode).into());
            }
            (AdapterMode::Replay, fixture) => {
                NewRun::new(contract, ResultSource::Replay(fixture.map(Into::into)))
            }
            (AdapterMode::Live, None) => on_brain(desk, contract, self.check)?,
            (AdapterMode::Local, None) => {
                contract.defaults.extend(self.place.settings());
                lab.runs().on_prices(contract)?
            }
            (mode, Some(_)) => return Err(ResearchError::TakesNoFixture(mode).into()),
        };
        new.contract.sample_years = self.sample_years.unwrap_or(new.contract.sample_years);
        let (id, _) = lab.runs().create(NewRun { name, ..new })?;
        Report::saying(json!({"run_id": id}), id)
    }
}

impl TryOnBrain {
    pub(super) fn run(self, desk: Desk, lab: &Lab) -> Result<Report, Problem> {
        let name = RunName::new(&self.name.unwrap_or_default())?;
        let candidates =
            lab.runs().for_brain(&Finalists { run: self.run_id, candidates: self.candidate })?;
        let contract = Contract {
            policies: Policies::find(&self.policies.into(), None, "policies".as_ref())?,
            ..Contract::new(&self.dataset, self.cell.into())
        };
        let new = NewRun { name, candidates, ..on_brain(desk, contract, self.check)? };
        let (id, added) = lab.runs().create(new)?;
        let mut report = Report::saying(&added, &id)?;
        report.add("run_id", json!(id));
        report.remark(format!("It has {}", count(added.added, "candidate")));
        if added.invalid > 0 {
            let invalid = added.invalid;
            report.remark(format!(
                "warning: {invalid} cannot run on BRAIN; `alpha-lab report {id}` says why"
            ));
        }
        remark_on(&added, &mut report);
        report.remark(format!("Nothing is spent until `alpha-lab run execute {id} --wait`"));
        Ok(report)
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

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::Create;

    #[derive(Parser)]
    struct Line {
        #[command(flatten)]
        create: Create,
    }

    #[test]
    fn a_flag_that_this_kind_of_run_ignores_is_named() {
        let ignored = |adapter| {
            let line = format!(
                "create --dataset toy --adapter {adapter} --region USA --universe ALL --delay 1 \
                 --data-type VECTOR --field-snapshot mine"
            );
            Line::parse_from(line.split(' ')).create.ignored_flags()
        };
        assert_eq!(ignored("local"), ["--region", "--data-type", "--field-snapshot"]);
        assert_eq!(ignored("live"), ["--field-snapshot"]);
        assert_eq!(ignored("replay"), [""; 0]);
    }
}
