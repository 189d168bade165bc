//! `alpha-mcp history`: who did what to each edit, and why.

use alpha_app::{Desk, DocumentPlace, Event, Problem, RowKey, State, Value};

use crate::progress;
use crate::terminal::words::local_time;
use crate::terminal::{self, Report};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Show only the events that contain all of these words
    words: Vec<String>,
    /// Show only this table's events
    #[arg(long)]
    table: Option<String>,
    /// Show only this row's events; give a key of several columns as a JSON object
    #[arg(long, value_parser = row_key)]
    key: Option<RowKey>,
}

impl Args {
    pub(super) fn run(self, desk: Desk) -> Result<Report, Problem> {
        let events = progress::shown(move |_, cancel| {
            terminal::warn(&desk.review().team().try_receive(cancel));
            let (history, search) = (desk.review().history(), self.words.join(" "));
            Ok(match &self.table {
                Some(table) => history.of_table(&search, table, self.key.as_ref())?,
                None => history.of_any_table(&search, self.key.as_ref())?,
            })
        })?;
        let mut report = Report::new(&events)?;
        events.iter().for_each(|event| describe(&mut report, event));
        Ok(report.or_if_empty("No event matches"))
    }
}

fn describe(report: &mut Report, event: &Event) {
    let Event { at, what, by, person, label, column, after, .. } = event;
    let by = match person.as_ref().filter(|person| *person != by) {
        // An outside change has no edit, and its wording names no one.
        _ if event.uid.is_none() => String::new(),
        Some(person) => format!(" by {by}, on {person}'s computer"),
        None => format!(" by {by}"),
    };
    let after = if *after == Value::Null { "(null)".into() } else { after.to_string() };
    report.line(format!("{}  {what}{by}  {label}, {column}: {after}", local_time(*at)));
    let mut detail = |text: String| report.line(format!("    {text}"));
    event.reason.iter().cloned().for_each(&mut detail);
    if event.state == State::Landed {
        event.sources.iter().for_each(|source| detail(format!("source: {source}")));
        if let Some(DocumentPlace { document, page }) = &event.document {
            let page = page.map(|page| format!(", page {page}")).unwrap_or_default();
            detail(format!("found in: {}{page}", document.file));
        }
    }
}

fn row_key(text: &str) -> Result<RowKey, serde_json::Error> {
    if text.starts_with('{') { serde_json::from_str(text) } else { Ok(RowKey::One(text.into())) }
}
