//! `alpha-lab search`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use alpha_app::research::{
    CandidateList, Execution, HoldOut, Lab, NewSearch, Proposal, RunId, RunName, RunSummary,
    Settings,
};
use alpha_app::{Desk, Problem};
use serde_json::{Value, json};

use super::candidates::warn_of_ignored_columns;
use super::roles;
use crate::progress;
use crate::reviewer::Reviewer;
use crate::terminal::words::count;
use crate::terminal::{self, Report, ask};

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    new: New,
}

#[derive(clap::Args)]
struct New {
    /// The price set; `alpha-lab prices list` gives their names
    #[arg(long, value_name = "NAME", required = true)]
    prices: Option<String>,
    /// How many expressions to try
    #[arg(long, value_name = "N", default_value_t = 2000)]
    trials: u32,
    /// The seed of the random choices; the same seed tries the same expressions
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The settings, such as '{"neutralization": "SECTOR", "fill": "NEXT_OPEN", "cost_bps": 5}'
    #[arg(long, value_name = "JSON", value_parser = super::backtest::json_object)]
    settings: Option<Settings>,
    /// The fields and groups to build from, such as close,volume,sector [default: all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    fields: Vec<String>,
    /// An expression to start from; it may be repeated
    #[arg(long, value_name = "EXPRESSION", allow_hyphen_values = true)]
    start: Vec<String>,
    /// A file of expressions to start from, one on each line or as .csv or .json
    #[arg(long, value_name = "FILE")]
    start_file: Option<PathBuf>,
    /// Also start from the model's ideas; you may give it a question to answer
    #[arg(long, value_name = "QUESTION", num_args = 0..=1, default_missing_value = "")]
    ideas: Option<String>,
    /// Do not ask for confirmation before the request to the model
    #[arg(long, short, requires = "ideas")]
    yes: bool,
    /// How many of the best to test on the held-back days; each one makes this and later tests stricter
    #[arg(long, value_name = "N", default_value_t = NewSearch::USUAL_FINALISTS)]
    finalists: u32,
    /// What to call the search in the list of runs
    #[arg(long, default_value = "", hide_default_value = true)]
    name: String,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Continue a search that was stopped or killed; the interruption does not change its result
    Resume {
        /// The search's ID, as `run list` shows it
        run_id: RunId,
    },
    /// End a stopped search early, and judge it on the trials that it has made
    Finish {
        /// The search's ID, as `run list` shows it
        run_id: RunId,
    },
    /// Print a search's verdict and finalists, or its best results so far
    Report {
        /// The search's ID, as `run list` shows it
        run_id: RunId,
    },
    /// Test finalists on the sealed days; this is recorded, and every later report counts it
    OpenHoldOut {
        /// The search's ID, as `run list` shows it
        run_id: RunId,
        /// The finalists' numbers in the report, such as 1,3
        #[arg(long, value_name = "NUMBERS", value_delimiter = ',', required = true)]
        finalists: Vec<u32>,
        #[command(flatten)]
        by: Reviewer,
        /// Do not ask for confirmation
        #[arg(long, short)]
        yes: bool,
    },
}

impl Args {
    pub(super) fn run(self, desk: &Desk, lab: Lab) -> Result<Report, Problem> {
        match self.command {
            None => {
                let run = self.new.create(desk, &lab)?;
                execute(lab, run, |lab, run, execution| lab.executor().local(run, execution))
            }
            Some(Command::Resume { run_id }) => {
                lab.searches().report(&run_id)?;
                execute(lab, run_id, |lab, run, execution| lab.executor().local(run, execution))
            }
            Some(Command::Finish { run_id }) => execute(lab, run_id, |lab, run, execution| {
                lab.searches().finish_now(run, execution)
            }),
            Some(Command::Report { run_id }) => report(&lab, &run_id),
            Some(Command::OpenHoldOut { run_id, finalists, by, yes }) => {
                let (finalists, person) = (BTreeSet::from_iter(finalists), by.person(desk)?);
                let HoldOut { openings, .. } = lab.searches().check_opening(&run_id, &finalists)?;
                if !yes {
                    ask::confirm(&format!(
                        "The hold-out has been opened {}, and each opening makes it a weaker test. \
                         Open it for {}?",
                        count(openings, "time"),
                        count(finalists.len(), "finalist"),
                    ))?;
                }
                lab.searches().open_hold_out(&run_id, &finalists, person.name())?;
                report(&lab, &run_id)
            }
        }
    }
}

impl New {
    fn create(self, desk: &Desk, lab: &Lab) -> Result<RunId, Problem> {
        let mut starts = CandidateList::of(self.start.iter().map(Proposal::of))?;
        starts.name = "--start".into();
        if let Some(file) = &self.start_file {
            let typed = std::mem::replace(&mut starts, CandidateList::read(file)?);
            warn_of_ignored_columns(&starts);
            starts.append(typed);
        }
        let new = NewSearch {
            fields: self.fields,
            starts,
            finalists: self.finalists,
            name: RunName::new(&self.name)?,
            ..NewSearch::new(&self.prices.unwrap_or_default(), self.trials, self.seed)
        };
        if self.ideas.is_some() {
            desk.model()?;
        }
        let run = lab.searches().create(new.with_settings(&self.settings.unwrap_or_default())?)?;
        terminal::say(&format!("If this is cut short, go on with `alpha-lab search resume {run}`"));
        if let Some(query) = self.ideas {
            let added = roles::ideas_for_search(desk, lab, &run, query, self.yes)?;
            let usable = count(added.added - added.invalid, "idea");
            terminal::say(&format!("The search starts from {usable} of the model's"));
        }
        Ok(run)
    }
}

fn execute(
    lab: Lab,
    run: RunId,
    work: fn(&Lab, &RunId, &Execution) -> alpha_app::research::Result<RunSummary>,
) -> Result<Report, Problem> {
    progress::spinning(move |spinner, cancel| {
        let describe = || so_far(&lab, &run).unwrap_or_default();
        progress::watching(spinner, describe, || work(&lab, &run, &Execution::new(cancel)))?;
        report(&lab, &run)
    })
}

fn so_far(lab: &Lab, run: &RunId) -> Option<String> {
    let search = lab.searches().report(run).ok()?;
    let best = search.leaders.first()?;
    Some(format!(
        "{}; best so far, Sharpe {:.2}: {:.70}",
        count(search.trials, "trial"),
        best.sharpe,
        best.expression.replace(char::is_control, " ")
    ))
}

fn report(lab: &Lab, run: &RunId) -> Result<Report, Problem> {
    let (search, hold_out) = (lab.searches().report(run)?, lab.searches().hold_out(run)?);
    let summary = lab.runs().summary(run)?;
    let judgement = search.judgement.as_ref();
    let finalists = (1..).zip(judgement.iter().flat_map(|judgement| &judgement.finalists));
    let opened = |place: u32| hold_out.results.iter().find(|result| result.finalist == place);
    let described = finalists.clone().map(|(place, one)| {
        json!({
            "expression": one.expression, "metrics": one.metrics, "trial": one.trial,
            "deflated_sharpe": one.deflated_sharpe,
            "corrected_deflated_sharpe": one.corrected_deflated_sharpe,
            "held_back": one.held_back, "passes": one.passes, "hold_out": opened(place),
            "stability": one.stability,
        })
    });
    let mut report = Report::new(json!({
        "run_id": run,
        "status": summary.status,
        "verdict": judgement.map(|it| it.verdict),
        "summary": search.headline,
        "caution": search.caution,
        "trials": search.trials,
        "counted_trials": search.earlier_trials + search.trials,
        "independent_trials": judgement.map(|it| it.independent_trials),
        "sharpe_of_luck": judgement.map(|it| it.sharpe_of_luck),
        "finalists_tested": judgement.map(|it| it.finalists_tested),
        "pbo": judgement.and_then(|it| it.pbo),
        "finalists": described.collect::<Value>(),
        "best_so_far": judgement.is_none().then_some(&search.leaders),
        "days": search.days,
        "local": summary.basis,
        "hold_out_openings": hold_out.openings,
    }))?;
    report.line(&search.headline);
    search.caution.iter().for_each(|caution| report.line(caution));
    report.line("");
    if judgement.is_some() {
        report.line("No.  Sharpe  Deflated  Held back  Hold-out  Passes  Expression");
    }
    for (place, one) in finalists {
        let hold_out = opened(place).map(|it| format!("{:.2}", it.test.metrics.sharpe));
        report.line(format!(
            "{place:>3}  {:>6.2}  {:>8.3}  {:>9.2}  {:>8}  {:<6}  {}",
            one.metrics.sharpe,
            one.deflated_sharpe,
            one.held_back.metrics.sharpe,
            hold_out.as_deref().unwrap_or("-"),
            if one.passes { "yes" } else { "no" },
            one.expression,
        ));
    }
    for leader in search.leaders.iter().filter(|_| judgement.is_none()) {
        report.line(format!("Sharpe {:>5.2}, untested  {}", leader.sharpe, leader.expression));
    }
    report.line("");
    search.reasons.iter().for_each(|(label, why)| report.line(format!("{label}: {why}")));
    report.line(format!("Hold-out: opened {}", count(hold_out.openings, "time")));
    if let Some(basis) = &summary.basis {
        report.line(format!("Run {run}: local backtests on {basis}"));
    }
    if judgement.is_none() {
        report.remark(&summary.status_text);
    }
    Ok(report)
}
