//! The part of research that costs nothing: an assistant may check expressions, backtest them on
//! the unsealed days of a price set, read results, and suggest candidates for a person to start.

mod listing;
mod rows;

use alpha_base::Problem;
use alpha_research::{
    Batch, CandidateList, Cell, Contract, Finding, NewRun, Policies, Proposal, RunId, RunName,
    Settings, Suggested, TrialOrigin,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::rows::{PricesBrief, Rows, RunBrief, findings_in_words, metric_cells};
use super::{Assistant, Call};

const LOCAL_NOTE: &str = "These are local estimates, not BRAIN's results. Each counts as a trial.";
const DRAFT_NOTE: &str =
    "Nothing was simulated. A person starts this draft in Alpha Desk, under Research.";
const DRAFT_NAME: &str = "Suggested by an assistant";

/// A batch of expressions, and where it is to be tried.
#[derive(Debug, Deserialize)]
pub struct Signals {
    #[serde(flatten)]
    pub target: Target,
    pub expressions: Vec<String>,
    pub settings: Option<Settings>,
    /// Why they should work.
    pub claim: Option<String>,
}

/// Exactly one of the two is needed.
#[derive(Debug, Deserialize)]
pub struct Target {
    pub prices: Option<String>,
    pub run_id: Option<RunId>,
}

enum Chosen<'a> {
    Prices(&'a str),
    Run(&'a RunId),
}

/// A table, and what its rows rest on.
#[derive(Debug, Serialize)]
pub struct SignalTable {
    #[serde(flatten)]
    source: Source,
    #[serde(flatten)]
    rows: Rows,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'static str>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
enum Source {
    Prices(PricesBrief),
    Run(RunBrief),
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
enum SignalsError {
    #[error("Give either `prices` or `run_id`")]
    #[diagnostic(
        code(bad_argument),
        severity(Warning),
        help("Choose a price set or a run from their lists, and call again")
    )]
    NoTarget,

    #[error("A call takes 1 to {most} expressions, and this one has {given}")]
    #[diagnostic(
        code(bad_argument),
        severity(Warning),
        help("Nothing was tried. Choose the likeliest, and call again")
    )]
    BatchSize { given: usize, most: u32 },
}

impl Assistant {
    /// It loads no prices and stores nothing.
    pub fn check_expressions(&self, signals: &Signals) -> Result<SignalTable, Problem> {
        let (lab, list) = (self.desk.lab(), signals.list()?);
        let (source, findings): (_, Vec<Vec<Finding>>) = match signals.target.chosen()? {
            Chosen::Prices(prices) => (
                Source::Prices(lab.backtests().set(prices)?.into()),
                lab.backtests().check_batch(prices, &list, &Settings::new())?,
            ),
            Chosen::Run(run) => {
                let checked = lab.candidates().checker(run)?.check(&list);
                (self.run_source(run)?, checked.into_iter().map(|one| one.findings).collect())
            }
        };
        let rows = findings.iter().map(|findings| {
            vec![json!(!findings.iter().any(Finding::is_error)), findings_in_words(findings)]
        });
        let rows = Rows::answering(&signals.expressions, &["valid", "findings"], rows);
        Ok(SignalTable { source, rows, note: None })
    }

    pub fn backtest(&self, call: &Call, signals: &Signals) -> Result<SignalTable, Problem> {
        let (lab, list, cancel) = (self.desk.lab(), signals.list()?, call.limits.cancel());
        let (source, rows) = match signals.target.chosen()? {
            Chosen::Prices(prices) => {
                let origin = TrialOrigin::Assistant;
                let Batch { set, results } =
                    lab.backtests().batch(prices, &list, &Settings::new(), &origin, cancel)?;
                (Source::Prices(set.into()), Rows::of_batch(&signals.expressions, &results))
            }
            Chosen::Run(run) => {
                let (suggested, summary) = lab.candidates().backtest_in(run, list, cancel)?;
                (Source::Run(summary.into()), self.rows_in_run(signals, &suggested)?)
            }
        };
        Ok(SignalTable { source, rows, note: Some(LOCAL_NOTE) })
    }

    /// With `prices` it makes a new local draft, whose defaults are the settings.
    pub fn suggest_candidates(&self, signals: &Signals) -> Result<SignalTable, Problem> {
        let (lab, list) = (self.desk.lab(), signals.list()?);
        let run = match signals.target.chosen()? {
            Chosen::Run(run) => run.clone(),
            Chosen::Prices(prices) => {
                let name = RunName::new(DRAFT_NAME)?;
                let defaults = signals.settings.clone().unwrap_or_default();
                let contract = Contract { defaults, ..Contract::new(prices, Cell::default()) };
                let new = NewRun { name, ..lab.runs().on_prices(contract)? };
                if !new.checker().check(&list).iter().any(|one| one.valid) {
                    let note = Some("None of them is valid, so no draft was made.");
                    return Ok(SignalTable { note, ..self.check_expressions(signals)? });
                }
                lab.runs().create(new)?.0
            }
        };
        let suggested = lab.candidates().suggest(&run, list)?;
        let rows = suggested.iter().map(|one| match one {
            Suggested::Added(_) => vec![json!(true), Value::Null],
            other => vec![json!(false), why_not_added(other)],
        });
        let rows = Rows::answering(&signals.expressions, &["added", "note"], rows);
        Ok(SignalTable { source: self.run_source(&run)?, rows, note: Some(DRAFT_NOTE) })
    }

    fn run_source(&self, run: &RunId) -> Result<Source, Problem> {
        Ok(Source::Run(self.desk.lab().runs().summary(run)?.into()))
    }

    fn rows_in_run(&self, signals: &Signals, suggested: &[Suggested]) -> Result<Rows, Problem> {
        let row = |one: &Suggested| {
            let (metrics, note) = match one {
                Suggested::Added(id) | Suggested::Repeat(id) => {
                    let row = self.desk.lab().reports().row(id)?;
                    (json!(row), row.fate.into())
                }
                other => (Value::Null, why_not_added(other)),
            };
            Ok(metric_cells(&metrics, &rows::RUN_METRICS).chain([note]).collect())
        };
        let rows: Vec<_> = suggested.iter().map(row).collect::<Result<_, Problem>>()?;
        let columns = [&rows::RUN_METRICS[..], &["note"]].concat();
        Ok(Rows::answering(&signals.expressions, &columns, rows))
    }
}

impl Signals {
    /// No longer than a run under the built-in limits may be.
    fn list(&self) -> Result<CandidateList, Problem> {
        let most = Policies::default().limits.maximum_distinct_candidates.get();
        let given = self.expressions.len();
        if !(1..=most as usize).contains(&given) {
            return Err(SignalsError::BatchSize { given, most }.into());
        }
        let proposal = |expression: &String| Proposal {
            settings: self.settings.clone().unwrap_or_default(),
            mechanism_claim: self.claim.clone().unwrap_or_default(),
            ..Proposal::of(expression)
        };
        Ok(CandidateList::of(self.expressions.iter().map(proposal))?)
    }
}

impl Target {
    fn chosen(&self) -> Result<Chosen<'_>, SignalsError> {
        match (&self.prices, &self.run_id) {
            (Some(prices), None) => Ok(Chosen::Prices(prices)),
            (None, Some(run)) => Ok(Chosen::Run(run)),
            _ => Err(SignalsError::NoTarget),
        }
    }
}

fn why_not_added(suggested: &Suggested) -> Value {
    match suggested {
        Suggested::Added(_) => Value::Null,
        Suggested::Repeat(_) => "The run has it already".into(),
        Suggested::Invalid(findings) => findings_in_words(findings),
        Suggested::LeftOut(limit) => format!("The run has reached its {limit}").into(),
    }
}
