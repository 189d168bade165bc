//! `alpha-mcp query`. It reads the replica as it is, and never contacts the origin.

use std::time::Duration;

use alpha_app::{Cancel, Desk, Limits, Problem, QueryRequest};
use serde_json::Value;

use crate::terminal::Report;

#[derive(clap::Args)]
pub(super) struct Args {
    /// One SELECT statement
    #[arg(allow_hyphen_values = true)]
    sql: String,

    /// The most rows to print
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    limit: u32,

    /// How many rows to skip
    #[arg(long, default_value_t = 0)]
    offset: u64,
}

impl Args {
    pub(super) fn run(self, desk: &Desk) -> Result<Report, Problem> {
        let request =
            QueryRequest { sql: self.sql, limit: self.limit as usize, offset: self.offset };
        let result = desk.query(&request, &Limits::new(&Cancel::default(), Duration::MAX))?;
        let mut report = Report::new(&result)?;
        report.line(result.columns.join(" | "));
        for row in &result.rows {
            let text = |cell: &Value| cell.as_str().map_or_else(|| cell.to_string(), String::from);
            report.line(Vec::from_iter(row.iter().map(text)).join(" | "));
        }
        let more = result
            .next_offset
            .map(|next| format!("There are more rows; go on with --offset {next}"));
        more.into_iter().chain(result.note).for_each(|remark| report.remark(remark));
        Ok(report)
    }
}
