//! `alpha-lab candidates`.

use std::path::PathBuf;

use alpha_app::Problem;
use alpha_app::research::{
    Added, CandidateList, CandidateView, Fixture, Lab, RunId, RunSummary, Skipped, metrics_in_words,
};

use super::run::remark_on_basis;
use crate::terminal::words::count;
use crate::terminal::{self, Report};

/// The output's `skipped` has them all.
const MOST_NAMED: usize = 50;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Add your own candidates, which the next `run execute` checks and simulates
    Add(Add),
    /// List a run's candidates, the oldest first
    List {
        /// The run's ID, as `run list` shows it
        run_id: RunId,
    },
}

#[derive(clap::Args)]
pub(super) struct Add {
    /// The run's ID, as `run list` shows it
    run_id: RunId,
    /// A file with one expression on each line, a .csv table, or a .json array of proposals
    #[arg(long, required_unless_present = "templates")]
    file: Option<PathBuf>,
    /// A file of the same kind with slots to fill: <field>, <operator>, <5,10,20>, or a --slot's name
    #[arg(long, value_name = "FILE")]
    templates: Option<PathBuf>,
    /// The values of one slot, such as days=5,10,20
    #[arg(long, value_name = "NAME=A,B", value_parser = slot, requires = "templates")]
    slot: Vec<(String, Vec<String>)>,
    /// Settings for every template, such as "decay=<0,4,8>; truncation=0.08"
    #[arg(long, value_name = "SETTINGS", requires = "templates")]
    sweep: Vec<String>,
    /// First give the replay this fixture, whose fields and operators then fill the slots
    #[arg(long, value_name = "FILE", conflicts_with = "dry_run")]
    fixture: Option<PathBuf>,
    /// If a candidate has been simulated before, use that result instead of simulating it again
    #[arg(long)]
    reuse: bool,
    /// Print the expressions, and add nothing
    #[arg(long)]
    dry_run: bool,
}

impl Command {
    pub(super) fn run(self, lab: &Lab) -> Result<Report, Problem> {
        match self {
            Self::Add(args) => args.run(lab),
            Self::List { run_id } => {
                list(&lab.runs().summary(&run_id)?, &lab.reports().candidates(&run_id)?)
            }
        }
    }
}

impl Add {
    fn run(self, lab: &Lab) -> Result<Report, Problem> {
        let mut list =
            self.file.as_deref().map(CandidateList::read).transpose()?.unwrap_or_default();
        let templates = self.templates.as_deref().map(CandidateList::read).transpose()?;
        if let Some(file) = &self.fixture {
            lab.fixtures().freeze(&self.run_id, &Fixture::read(file)?)?;
        }
        let checker = lab.candidates().checker(&self.run_id)?;
        if let Some(mut templates) = templates {
            templates.sweep(&self.sweep.join(";"))?;
            let expanded = checker.expand(&templates, &self.slot.into_iter().collect())?;
            terminal::say(&format!(
                "{} from {}",
                count(expanded.len(), "expression"),
                count(templates.len(), "template")
            ));
            list.append(expanded);
        }
        warn_of_ignored_columns(&list);
        if self.dry_run {
            let mut report = Report::new(list.expressions().collect::<Vec<_>>())?;
            list.lines().for_each(|line| report.line(line));
            return Ok(report);
        }
        list.reuse = self.reuse;
        let added = lab.candidates().add(&self.run_id, list)?;
        let mut report = Report::in_one_line(&added)?;
        remark_on(&added, &mut report);
        Ok(report)
    }
}

/// Says which entries will not be simulated, and which need not be.
pub(super) fn remark_on(added: &Added, report: &mut Report) {
    for (limit, left_out) in &added.limits {
        report.remark(format!(
            "warning: {} left out by the limit {limit}",
            count(left_out, "candidate")
        ));
    }
    for Skipped { place, expression, repeats } in added.skipped.iter().take(MOST_NAMED) {
        report.remark(match repeats {
            Some(twin) => format!("{place} repeats {twin}"),
            None => format!("{place} was left out: {expression:.200}"),
        });
    }
    if added.skipped.len() > MOST_NAMED {
        report.remark(format!("and {} more", added.skipped.len() - MOST_NAMED));
    }
    if added.known > 0 {
        report.remark(format!(
            "{} simulated before; `alpha-lab run execute --reuse` takes the earlier results",
            count(added.known, "candidate")
        ));
    }
}

pub(super) fn warn_of_ignored_columns(list: &CandidateList) {
    if !list.ignored_columns.is_empty() {
        terminal::say(&format!("warning: ignored the columns {:?}", list.ignored_columns));
    }
}

fn slot(text: &str) -> Result<(String, Vec<String>), &'static str> {
    let (name, values) = text.split_once('=').ok_or("write it as NAME=A,B")?;
    Ok((
        name.trim().into(),
        values
            .split(',')
            .map(str::trim)
            .filter(|value| !value.is_empty())
            .map(Into::into)
            .collect(),
    ))
}

fn list(run: &RunSummary, candidates: &[CandidateView]) -> Result<Report, Problem> {
    let mut report = Report::new(candidates)?;
    report.line(format!(
        "{:<36}  {:<24}  {:>6}  {:>7}  {:>8}  Expression",
        "ID", "State", "Sharpe", "Fitness", "Turnover"
    ));
    for one in candidates {
        let [sharpe, fitness, turnover] = metrics_in_words(one.headline_metrics(), "-");
        let settings = one.basis.as_ref().map(|_| one.own_settings.clone());
        let origin = one.reused_from.as_ref().map(|origin| format!("reused from {origin}"));
        let notes = settings.into_iter().chain(origin).filter(|note| !note.is_empty());
        let notes: String = notes.map(|note| format!("  # {note}")).collect();
        report.line(format!(
            "{}  {:<24}  {sharpe:>6}  {fitness:>7}  {turnover:>8}  {}{notes}",
            one.id, one.state, one.expression
        ));
    }
    remark_on_basis(run, &mut report);
    Ok(report)
}
