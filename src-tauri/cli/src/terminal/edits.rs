//! Edits laid out for a reviewer: under their fund, each with its values, findings and sources.

use alpha_app::{EditKind, EditView, Search, Value};
use indexmap::IndexMap;

use super::Report;
use super::words::{count, local_time};

pub(crate) fn list(report: &mut Report, edits: &[EditView]) {
    let mut by_fund: IndexMap<_, Vec<_>> = IndexMap::new();
    for edit in edits {
        by_fund.entry((&edit.provider, &edit.fund)).or_default().push(edit);
    }
    by_fund.sort_keys();
    for (position, ((provider, fund), edits)) in by_fund.into_iter().enumerate() {
        if position > 0 {
            report.line("");
        }
        report.line(format!("{provider}: {fund}"));
        edits.into_iter().for_each(|edit| describe(report, edit));
    }
}

pub(crate) fn see_conflicts(number: u32) -> String {
    format!("{} in conflict: see `alpha-mcp review list --state conflict`", count(number, "edit"))
}

fn describe(report: &mut Report, edit: &EditView) {
    let EditView { id, revision, state, column, client, .. } = edit;
    let how = match edit.kind {
        EditKind::Set => "",
        EditKind::Append => " (appended)",
        EditKind::ReplaceNotes => " (replaced)",
    };
    let sent = if edit.sent { ", sent" } else { "" };
    report.line(format!("  {id}@{revision}  {column}{how}  [{state}{sent}]"));

    let mut detail = |text: String| report.line(format!("      {text}"));
    if edit.kind != EditKind::Append {
        marked("-", &edit.before).into_iter().for_each(&mut detail);
    }
    marked("+", &edit.after).into_iter().for_each(&mut detail);
    if let Some(attention) = &edit.attention {
        detail(format!("attention: {}", attention.message));
        edit.row_now.iter().for_each(|row| detail(format!("its ID now names: {row}")));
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
