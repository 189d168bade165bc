//! `alpha-mcp trust`: a person accepts the working folder's `.env`.

use alpha_app::{Locations, Problem};

use crate::terminal::Report;

pub(super) fn run(locations: &Locations) -> Result<Report, Problem> {
    let trusted = alpha_app::trust(locations)?;
    let mut report = Report::new(&trusted)?;
    report.line(format!("Trusted {} until its content changes", trusted.file.display()));
    trusted.keys.iter().for_each(|key| report.line(format!("  {key}")));
    Ok(report)
}
