//! What the platform has and says: its datasets and its checks.

use alpha_app::research::{CandidateId, Cell, Lab};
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
    Ok(report.or_if_empty("BRAIN offers no datasets for that cell"))
}
