//! `alpha-lab backtest`.

use std::fmt::Display;
use std::path::PathBuf;

use alpha_app::Problem;
use alpha_app::research::{
    BacktestSet, Batch, CandidateList, Lab, Measured, Proposal, Settings, TrialOrigin, percent,
};
use serde_json::{Value, json};

use super::candidates::warn_of_ignored_columns;
use crate::progress;
use crate::terminal::Report;
use crate::terminal::words::count;

const HEADINGS: [&str; 9] =
    ["Sharpe", "Fitness", "Turnover", "Returns", "Drawdown", "Margin", "From", "To", "Fill"];
const WIDTHS: [usize; HEADINGS.len()] = [6, 7, 8, 7, 8, 9, 10, 10, 10];

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("expressions").args(["expression", "file"]).required(true))]
pub(super) struct Args {
    /// The price set; `alpha-lab prices list` gives their names
    #[arg(long, value_name = "NAME")]
    prices: String,
    /// The expression to test, such as "rank(-ts_delta(close, 5))"
    #[arg(allow_hyphen_values = true)]
    expression: Option<String>,
    /// A file with one expression on each line, or a .csv or .json that can also give settings
    #[arg(long)]
    file: Option<PathBuf>,
    /// The stocks to hold: ALL, or the most traded ones, as in TOP500 [default: ALL]
    #[arg(long)]
    universe: Option<String>,
    /// The settings, such as '{"neutralization": "SECTOR", "decay": 4, "fill": "NEXT_OPEN", "cost_bps": 5}'
    #[arg(long, value_name = "JSON", value_parser = json_object)]
    settings: Option<Settings>,
    /// The first day to measure [default: the day of the first position]
    #[arg(long, value_name = "DATE")]
    from: Option<String>,
    /// The last day to measure [default: the last day before the hold-out]
    #[arg(long, value_name = "DATE")]
    to: Option<String>,
}

impl Args {
    pub(super) fn run(self, lab: Lab) -> Result<Report, Problem> {
        let list = match &self.file {
            Some(file) => CandidateList::read(file)?,
            None => CandidateList::of(self.expression.map(Proposal::of))?,
        };
        warn_of_ignored_columns(&list);
        let mut settings = self.settings.unwrap_or_default();
        for (name, flag) in [("universe", self.universe), ("from", self.from), ("to", self.to)] {
            settings.extend(flag.map(|value| (name.into(), value.into())));
        }
        progress::spinning(move |spinner, cancel| {
            spinner.set_message(format!("Backtesting {}", count(list.len(), "expression")));
            let origin = TrialOrigin::Command;
            report(&list, &lab.backtests().batch(&self.prices, &list, &settings, &origin, cancel)?)
        })
    }
}

pub(super) fn json_object(text: &str) -> Result<Settings, String> {
    serde_json::from_str(text)
        .map_err(|error| format!(r#"it must be a JSON object, such as {{"decay": 4}} ({error})"#))
}

/// Findings are an ordinary result, so it fails only if nothing could be run.
fn report(list: &CandidateList, Batch { set, results }: &Batch) -> Result<Report, Problem> {
    let entries = list.expressions().zip(results).map(|(expression, result)| match result {
        Ok(measured) => as_json(expression, measured, set),
        Err(findings) => json!({"expression": expression, "findings": findings}),
    });
    let mut report = Report::new(entries.collect::<Value>())?;

    let (kind, trials) =
        (if set.synthetic { "synthetic " } else { "" }, count(set.trials, "trial"));
    report.line(format!(
        "Local results on the {kind}price set {}, which has had {trials}.",
        set.name
    ));
    if set.openings > 0 {
        report.line(format!("Its hold-out has been opened {}.", count(set.openings, "time")));
    }
    report.line("They are estimates on these prices, and not BRAIN's results.");
    report.line("");
    report.line(row(HEADINGS, "Expression"));
    for (line, result) in list.lines().zip(results) {
        let figures = result.as_ref().map_or_else(|_| HEADINGS.map(|_| "-".into()), figures);
        report.line(row(figures, &line));
        for finding in result.as_ref().err().into_iter().flatten() {
            report.line(format!("    error: {finding}"));
        }
    }

    let refused = results.iter().filter(|result| result.is_err()).count();
    match (refused, results.len()) {
        (0, _) => {}
        (some, all) if some < all => {
            report.remark(format!("{some} of {all} expressions could not be run"));
        }
        _ => report.fail("No expression could be run".into()),
    }
    Ok(report)
}

fn as_json(expression: &str, measured: &Measured, set: &BacktestSet) -> Value {
    json!({
        "expression": expression,
        "metrics": measured.metrics,
        "settings": measured.settings,
        "local": {
            "prices": set.name,
            "version": set.version,
            "synthetic": set.synthetic,
            "from": measured.from,
            "to": measured.to,
            "fill": measured.settings.fill,
        },
    })
}

fn figures(Measured { metrics, from, to, settings }: &Measured) -> [String; HEADINGS.len()] {
    [
        format!("{:.2}", metrics.sharpe),
        metrics.fitness.map_or("-".into(), |fitness| format!("{fitness:.2}")),
        percent(metrics.turnover),
        percent(metrics.returns),
        percent(metrics.drawdown),
        format!("{:.1} bps", metrics.margin * 1e4),
        from.to_string(),
        to.to_string(),
        settings.fill.to_string(),
    ]
}

fn row(cells: [impl Display; HEADINGS.len()], expression: &str) -> String {
    let cells = cells.iter().zip(WIDTHS).map(|(cell, width)| format!("{cell:>width$}  "));
    format!("{}{expression:.200}", cells.collect::<String>())
}
