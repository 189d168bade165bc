//! `alpha-mcp publish`: the approved edits go to the origin.

use std::collections::HashSet;

use alpha_app::{Desk, Problem, State};

use super::pending::list_skipped;
use crate::progress;
use crate::reviewer::Reviewer;
use crate::terminal::words::count;
use crate::terminal::{self, Report, edits};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Sync and show what would change, but write nothing to the origin
    #[arg(long)]
    dry_run: bool,

    #[command(flatten)]
    by: Reviewer,
}

pub(super) fn run(desk: Desk, args: Args) -> Result<Report, Problem> {
    if args.dry_run {
        return plan(desk);
    }
    let by = args.by.person(&desk)?;
    let published = progress::shown(move |show, cancel| {
        Ok(desk.review().publishing().publish(&by, None, show, cancel)?)
    })?;
    terminal::warn(&published.warnings);
    let mut report = Report::new(&published)?;
    if published.sent == 0 {
        report.line("There are no approved edits to publish");
    } else {
        report.line(format!("Sent {} to {}", count(published.sent, "edit"), published.origin));
        list_skipped(&mut report, &published.skipped);
    }
    if published.sent > 0 && published.confirmed {
        report.line(format!("A sync found {} there", published.landed));
    }
    if published.conflicts > 0 {
        report.line(edits::see_conflicts(published.conflicts));
    }
    Ok(report)
}

fn plan(desk: Desk) -> Result<Report, Problem> {
    let plan = progress::shown(move |show, cancel| {
        let mut plan = desk.review().publishing().plan(show, cancel)?;
        // The plan does not wait for documents, but a command has no later chance to show them.
        let planned: HashSet<_> = plan.changes.iter().map(|edit| edit.id).collect();
        plan.changes = desk.review().edits().once_read(&[State::Approved])?;
        plan.changes.retain(|edit| planned.contains(&edit.id));
        Ok(plan)
    })?;
    terminal::warn(&plan.warnings);
    let mut report = Report::new(serde_json::json!({
        "origin": plan.origin,
        "changes": edits::for_programs(&plan.changes),
        "skipped": edits::for_programs(&plan.skipped),
        "awaiting_review": plan.awaiting_review,
        "warnings": plan.warnings,
    }))?;
    report.line(format!("Would write {} to {}", count(plan.changes.len(), "edit"), plan.origin));
    edits::list(&mut report, &plan.changes);
    if !plan.skipped.is_empty() {
        report.line(format!("Would skip {}", count(plan.skipped.len(), "edit")));
        edits::list(&mut report, &plan.skipped);
    }
    Ok(report)
}
