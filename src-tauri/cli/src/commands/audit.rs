//! `alpha-mcp audit`: what is wrong with the stored values. Findings do not make it fail.

use std::time::Duration;

use alpha_app::{Desk, HealthFilter, HealthFinding, Problem};

use crate::terminal::Report;
use crate::terminal::words::count;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Check only this table [default: every table that can be edited]
    #[arg(long)]
    table: Option<String>,
}

impl Args {
    pub(super) fn run(self, desk: &Desk) -> Result<Report, Problem> {
        let health = desk.review().health().report(self.table.as_deref(), None, Duration::MAX)?;
        let findings = health.matching(&HealthFilter::default());
        let mut report = Report::new(&findings)?;
        for HealthFinding { table, key, names, column, code, message, .. } in &findings {
            report.line(format!("{table} {key} ({}) {column}: {code}: {message}", names.label));
        }
        report.remark(count(findings.len(), "finding"));
        Ok(report)
    }
}
