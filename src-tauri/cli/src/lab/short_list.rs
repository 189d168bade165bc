//! `alpha-lab short-list`.

use alpha_app::research::{CheckStatus, Lab, SearchVerdict, Shortlisted};
use alpha_app::{Desk, Problem};

use crate::progress;
use crate::terminal::words::count;
use crate::terminal::{self, Report};

#[derive(clap::Args)]
pub(super) struct Args {
    /// List only the best of each group whose daily PnL is correlated
    #[arg(long)]
    best: bool,
    /// First ask BRAIN how the live ones compare with your submitted alphas; this spends no quota
    #[arg(long)]
    compare: bool,
}

impl Args {
    pub(super) fn run(self, desk: Desk, lab: Lab) -> Result<Report, Problem> {
        let mut listed = match self.compare {
            false => lab.short_list().list()?,
            true => compared(desk, lab)?,
        };
        listed.retain(|one| !self.best || one.same_bet_as.is_none());
        let mut report = Report::new(&listed)?;
        for one in &listed {
            let Shortlisted { candidate_id, list, alpha_id, metrics, expression, .. } = one;
            let sharpe = metrics.as_ref().and_then(|metrics| metrics.sharpe);
            let sharpe = sharpe.map_or("-".into(), |n| format!("{n:.2}"));
            let alpha = alpha_id.as_ref().map_or("-", AsRef::as_ref);
            report.line(format!(
                "{candidate_id}  {list:<11}  {alpha}  Sharpe {sharpe}  {expression}"
            ));
            notes(one).for_each(|note| report.line(format!("    {note}")));
        }
        report.remark(match listed.is_empty() {
            true => "No live run has a strong candidate yet, and no local one",
            false => "Nothing was submitted. A person does that, on the platform",
        });
        Ok(report)
    }
}

fn compared(desk: Desk, lab: Lab) -> Result<Vec<Shortlisted>, Problem> {
    let (outcome, listed) = progress::spinning(move |spinner, cancel| {
        spinner.set_message("BRAIN is comparing");
        Ok((desk.compare_with_submitted(&lab, None, cancel)?, lab.short_list().list()?))
    })?;
    if outcome.unanswered > 0 {
        let alphas = count(outcome.unanswered, "alpha");
        terminal::say(&format!("warning: BRAIN had no comparison for {alphas}"));
    }
    Ok(listed)
}

fn notes(one: &Shortlisted) -> impl Iterator<Item = String> {
    let checks = one.checks.iter().filter(|check| check.status != CheckStatus::Pass).map(|check| {
        let note = if one.uncounted_checks.contains(&check.name) { " (not counted)" } else { "" };
        format!("{} {}{note}", check.status, check.name)
    });
    let submitted = one.submitted.as_ref().map(|comparison| match comparison.closest.first() {
        None => "BRAIN has no submitted alpha like it".into(),
        Some(closest) => {
            let likeness = if comparison.is_same_bet { "The same bet as" } else { "Closest to" };
            let (alpha, correlation) = (&closest.alpha_id, closest.correlation);
            format!("{likeness} the submitted alpha {alpha} (correlation {correlation:.2})")
        }
    });
    let others = [
        one.failed_try.as_ref().map(|why| format!("A later check got no answer: {why}")),
        one.basis
            .as_ref()
            .map(|basis| format!("A local backtest on {basis}, {}", one.settings_in_words.main())),
        (one.search_verdict == Some(SearchVerdict::Luck))
            .then(|| "It is from a search whose findings are likely luck".into()),
        one.failed_its_search
            .then(|| "It failed the tests of its search, so it may be luck".into()),
        one.shortfall.as_ref().map(|why| format!("It passed its search, but is not strong. {why}")),
        one.reused_from.as_ref().map(|origin| format!("Its result is reused from {origin}")),
        one.same_bet_as.as_ref().map(|it| {
            format!("The same bet as {} (correlation {:.2})", it.candidate_id, it.correlation)
        }),
        submitted,
    ];
    checks.chain(others.into_iter().flatten())
}
