//! `alpha-mcp status`. It reads what is on disk, and never contacts the origin.

use std::time::Duration;

use alpha_app::{Desk, EditCounts, Problem, ReplicaHealth, Status, TeamStatus};
use indicatif::{DecimalBytes, HumanDuration};
use jiff::Timestamp;
use serde_json::json;

use crate::terminal::words::local_time;
use crate::terminal::{self, Report, edits};

pub(super) fn run(desk: &Desk) -> Result<Report, Problem> {
    let status = desk.status()?;
    // The settings' own warnings were shown when the home was opened.
    terminal::warn(status.warnings.iter().filter(|new| !desk.settings().warnings.contains(new)));

    let mut report = Report::new(&status)?;
    let mut row = |label: &str, text: &str| report.line(format!("{label:<12}{text}"));
    let origin = status.origin.as_deref().unwrap_or("not set (ALPHA_MCP_DB_ORIGIN)");
    row("Origin", &format!("{origin}{}", if status.sample { " (sample data)" } else { "" }));
    let size = status.replica.bytes.map_or("not there yet".into(), |n| DecimalBytes(n).to_string());
    row("Replica", &format!("{} ({size})", status.replica.path.display()));
    row("Synced", &freshness(&status));
    if let ReplicaHealth::OriginChanged { problem } = &status.health {
        row("Warning", &problem.message);
        row("", &format!("hint: {}", problem.hint));
    } else if let Some(failure) = &status.last_error {
        row("Last error", &local_time(failure.at).to_string());
        problem_rows(&failure.problem, &mut row);
    }
    row("Edits", &by_state(&status.edits));
    if status.team.as_ref().is_some_and(|team| team.rules.second_approver) {
        row("Review", "the team requires a second approver");
    } else if status.auto_approval {
        row("Review", "proposals are approved as they arrive (ALPHA_MCP_REVIEW=auto)");
    }
    if let Some(team) = &status.team {
        team_rows(team, row);
        let skipped = desk.review().team().details()?.skipped;
        terminal::warn(&skipped);
        report.add("skipped_entries", json!(skipped));
        super::team::remark_on_profile(desk, &mut report)?;
    }
    if let Some(since) = status.waiting_since {
        report.remark(format!(
            "Approved edits have waited for the origin since {}",
            local_time(since)
        ));
    }
    status.notices.iter().for_each(|notice| report.remark(notice));
    Ok(report)
}

fn team_rows(team: &TeamStatus, mut row: impl FnMut(&str, &str)) {
    row("Team", &team.record);
    let age = |at| Timestamp::now().duration_since(at).try_into().unwrap_or_default();
    row(
        "Reached",
        &team.reached_at.map_or("never".into(), |at| format!("{} ago", HumanDuration(age(at)))),
    );
    team.failure.iter().for_each(|problem| problem_rows(problem, &mut row));
    if team.unsent > 0 {
        let entries = if team.unsent == 1 { "entry" } else { "entries" };
        row("To send", &format!("{} {entries}: run `alpha-mcp team sync`", team.unsent));
    }
    if team.offered_to_me > 0 {
        row("To take", &edits::see_offers(team.offered_to_me));
    }
}

fn problem_rows(problem: &Problem, row: &mut impl FnMut(&str, &str)) {
    problem.message.lines().for_each(|line| row("", line));
    row("", &format!("hint: {}", problem.hint));
}

fn freshness(status: &Status) -> String {
    let when = match status.age_seconds {
        None => "never".to_owned(),
        Some(age) => {
            let stale = if status.stale { " (stale)" } else { "" };
            format!("{} ago{stale}", HumanDuration(Duration::from_secs(age)))
        }
    };
    when + if status.syncing { "; a sync is running" } else { "" }
}

fn by_state(edits: &EditCounts) -> String {
    let counts = [
        (edits.proposed, "proposed"),
        (edits.approved, "approved"),
        (edits.offered, "with colleagues"),
        (edits.conflict, "in conflict"),
        (edits.landed, "landed"),
        (edits.rejected, "rejected"),
        (edits.superseded, "superseded"),
        (edits.discarded, "discarded"),
    ];
    let present = counts.iter().filter(|(number, _)| *number > 0);
    let present: Vec<_> = present.map(|(number, state)| format!("{number} {state}")).collect();
    if present.is_empty() { "none".into() } else { present.join(", ") }
}
