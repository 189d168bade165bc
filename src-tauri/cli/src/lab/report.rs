//! `alpha-lab report`.

use std::path::PathBuf;

use alpha_app::Problem;
use alpha_app::research::{Format, Lab, RunId};
use serde_json::json;

use crate::error::CliError;
use crate::options::one_of;
use crate::terminal::Report;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The run's ID, as `run list` shows it
    run_id: RunId,
    /// Write the report to this file, and print the file's path
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The report's format [default: csv or html for a file with that ending, otherwise markdown]
    #[arg(long, ignore_case = true, value_parser = one_of::<Format>())]
    format: Option<Format>,
}

impl Args {
    pub(super) fn run(self, lab: &Lab) -> Result<Report, Problem> {
        let by_name = || self.output.as_ref()?.extension()?.to_str()?.parse().ok();
        let format = self.format.or_else(by_name).unwrap_or(Format::Markdown);
        if let Some(file) = self.output {
            lab.reports().export(&self.run_id, format, &file)?;
            let file = std::path::absolute(file).map_err(CliError::Output)?.display().to_string();
            return Report::saying(json!({"run_id": self.run_id, "file": file}), file);
        }
        let text = lab.reports().render(&self.run_id, format)?;
        let mut report = Report::new(json!({"run_id": self.run_id, format.to_string(): text}))?;
        text.trim_start_matches('\u{feff}').lines().for_each(|line| report.line(line));
        Ok(report)
    }
}
