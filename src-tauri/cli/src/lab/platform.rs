//! What the platform has and says: its datasets, its checks, and the short list that they sort.

use alpha_app::research::{CandidateId, Cell, CheckStatus, Lab, Shortlisted};
use alpha_app::{Dataset, Desk, Problem};

use crate::progress;
use crate::terminal::Report;

pub(super) fn check(desk: Desk, lab: Lab, candidate: CandidateId) -> Result<Report, Problem> {
    Report::in_one_line(progress::spinning(move |spinner, cancel| {
        spinner.set_message("The platform is checking");
        desk.platform_check(&lab, &candidate, cancel)
    })?)
}

pub(super) fn datasets(desk: Desk, cell: Cell) -> Result<Report, Problem> {
    let datasets = progress::spinning(move |spinner, cancel| {
        spinner.set_message("Reading the catalogue");
        Ok(desk.brain(cancel)?.datasets(&cell)?)
    })?;
    let mut report = Report::new(&datasets)?;
    for Dataset { id, name, fields, .. } in &datasets {
        report.line(format!(
            "{id:<20} {:>6} fields  {name}",
            fields.map_or("?".into(), |n| n.to_string())
        ));
    }
    Ok(report)
}

pub(super) fn short_list(lab: &Lab) -> Result<Report, Problem> {
    let listed = lab.short_list().list()?;
    let mut report = Report::new(&listed)?;
    for one in &listed {
        let Shortlisted { candidate_id, list, alpha_id, metrics, expression, checks, .. } = one;
        let sharpe = metrics
            .as_ref()
            .and_then(|metrics| metrics.sharpe)
            .map_or("-".into(), |n| format!("{n:.2}"));
        let alpha = alpha_id.as_ref().map_or("-", AsRef::as_ref);
        report.line(format!("{candidate_id}  {list:<11}  {alpha}  Sharpe {sharpe}  {expression}"));
        for check in checks.iter().filter(|check| check.status != CheckStatus::Pass) {
            let note =
                if one.uncounted_checks.contains(&check.name) { " (not counted)" } else { "" };
            report.line(format!("    {} {}{note}", check.status, check.name));
        }
        if let Some(why) = &one.failed_try {
            report.line(format!("    A later check got no answer: {why}"));
        }
    }
    report.remark(match listed.is_empty() {
        true => "No live run has a strong candidate yet",
        false => "Nothing was submitted. A person does that, on the platform",
    });
    Ok(report)
}
