//! Edits laid out for a reviewer: under their row, each with its values, findings and sources.

use alpha_app::names::sort_key;
use alpha_app::{Decision, EditKind, EditView, Handling, Obstacle, Rating, Search, Value};
use indexmap::IndexMap;
use serde::Serialize;

use super::Report;
use super::words::{count, local_time};

/// An edit as `--json` gives it, with the released names of four of its keys added.
#[derive(Serialize)]
pub(crate) struct ForPrograms<'a> {
    #[serde(flatten)]
    edit: &'a EditView,
    provider: &'a str,
    fund: &'a str,
    fund_name: Option<&'a str>,
    standing: Rating,
}

pub(crate) fn for_programs<'a>(edits: &'a [EditView]) -> Vec<ForPrograms<'a>> {
    let with_names = |edit: &'a EditView| ForPrograms {
        edit,
        provider: &edit.names.group,
        fund: &edit.names.label,
        fund_name: edit.names.title.as_deref(),
        standing: edit.rating,
    };
    edits.iter().map(with_names).collect()
}

pub(crate) fn list(report: &mut Report, edits: &[EditView]) {
    let mut by_row: IndexMap<_, Vec<_>> = IndexMap::new();
    for edit in edits {
        by_row.entry((&edit.names.group, &edit.names.label)).or_default().push(edit);
    }
    by_row.sort_by_cached_key(|(group, label), _| (sort_key(group), sort_key(label)));
    for (position, ((group, label), edits)) in by_row.into_iter().enumerate() {
        if position > 0 {
            report.line("");
        }
        report.line(format!("{group}: {label}"));
        edits.into_iter().for_each(|edit| describe(report, edit));
    }
}

pub(crate) fn see_conflicts(number: u32) -> String {
    format!("{} in conflict: see `alpha-mcp review list --state conflict`", count(number, "edit"))
}

pub(crate) fn see_offers(number: u32) -> String {
    format!("{} offered to you: see `alpha-mcp review offers`", count(number, "edit"))
}

fn describe(report: &mut Report, edit: &EditView) {
    let EditView { id, revision, state, column, client, .. } = edit;
    let how = match edit.kind {
        _ if edit.new_row.is_some() => " (new row)",
        EditKind::Set | EditKind::SetOnce => "",
        EditKind::Append => " (appended)",
        EditKind::ReplaceNotes => " (replaced)",
    };
    let sent = if edit.sent { ", sent" } else { "" };
    report.line(format!("  {id}@{revision}  {column}{how}  [{state}{sent}]"));

    let mut detail = |text: String| report.line(format!("      {text}"));
    if edit.kind != EditKind::Append && edit.new_row.is_none() {
        marked("-", &edit.before).into_iter().for_each(&mut detail);
    }
    marked("+", &edit.after).into_iter().for_each(&mut detail);
    if edit.state.is_open() {
        in_the_team(edit).into_iter().for_each(&mut detail);
    }
    if let Some(attention) = &edit.attention {
        detail(format!("attention: {}", attention.message));
        edit.row_now.iter().for_each(|row| detail(format!("its key now names: {row}")));
        marked("at the origin:", &edit.at_origin).into_iter().for_each(&mut detail);
    }
    edit.findings.iter().for_each(|finding| detail(format!("warning: {}", finding.message)));
    if let Some(evidence) = &edit.evidence {
        match &evidence.search {
            Search::Found(seen) => {
                detail(format!("evidence: {} ({})", evidence.summary(), seen.reference()))
            }
            _ => detail(format!("evidence: {}", evidence.summary())),
        }
        if evidence.place().is_some() {
            detail(format!("  {}", evidence.explanation));
        }
    }
    edit.sources.iter().for_each(|source| detail(format!("source: {source}")));
    detail(format!("proposed by {client}, {}", local_time(edit.proposed_at)));
    if let Some(decision) = &edit.decision {
        let reason = decision.reason.as_ref().map(|why| format!(": {why}")).unwrap_or_default();
        detail(format!("decided by {}, {}{reason}", decision.by, local_time(decision.at)));
    }
}

fn in_the_team(edit: &EditView) -> Vec<String> {
    let (handling, mut lines) = (edit.handling.as_ref(), Vec::new());
    lines.extend(edit.holder.as_ref().zip(handling).map(|(holder, handling)| match handling {
        Handling { is_unsent: true, .. } => format!("the next sync offers it to: {holder}"),
        Handling { is_taken: false, .. } => format!("offered to: {holder}"),
        Handling { state, .. } => format!("with: {holder}, as {state}"),
    }));
    if let Some(Decision { by, reason: Some(note), .. }) = handling.and_then(|it| it.offer.as_ref())
    {
        lines.push(format!("note from {by}: {note}"));
    }
    if edit.holder.is_none() && edit.obstacle == Some(Obstacle::SecondApprover) {
        lines.push("needs a second approver".into());
    }
    lines
}

/// Every line of a value carries the mark, so none can pass for a line of the listing.
fn marked(mark: &str, value: &Value) -> Vec<String> {
    let text = match value {
        Value::Null => "(null)".to_owned(),
        Value::Blob(bytes) => format!("(a blob of {} bytes)", bytes.len()),
        Value::Text(text) if text.is_empty() => "(empty)".to_owned(),
        other => other.to_string(),
    };
    text.split('\n').map(|line| format!("{mark} {line}")).collect()
}
