//! `alpha-mcp history`: who did what to each edit, and why.

use alpha_app::{Desk, Event, Problem, RowKey};

use crate::terminal::Report;
use crate::terminal::words::local_time;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Only the events that have all of these words
    words: Vec<String>,
    /// Only this table, with the changes that came from outside the app
    #[arg(long)]
    table: Option<String>,
    /// Only this row; a key of several columns is a JSON object
    #[arg(long, requires = "table", value_parser = row_key)]
    key: Option<RowKey>,
}

impl Args {
    pub(super) fn run(self, desk: &Desk) -> Result<Report, Problem> {
        let (history, search) = (desk.review().history(), self.words.join(" "));
        let events = match &self.table {
            Some(table) => history.of_table(&search, table, self.key.as_ref())?,
            None => history.page(&search, 0, u32::MAX)?.events,
        };
        let mut report = Report::new(&events)?;
        for Event { at, what, by, label, column, after, reason, .. } in &events {
            report.line(format!("{}  {what} by {by}  {label}, {column}: {after}", local_time(*at)));
            reason.iter().for_each(|reason| report.line(format!("    {reason}")));
        }
        if events.is_empty() {
            report.remark("No event matches");
        }
        Ok(report)
    }
}

fn row_key(text: &str) -> Result<RowKey, serde_json::Error> {
    if text.starts_with('{') { serde_json::from_str(text) } else { Ok(RowKey::One(text.into())) }
}
