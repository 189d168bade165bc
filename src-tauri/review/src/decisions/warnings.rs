//! What a person should know about the edits that they have just approved.

use std::collections::BTreeSet;

use crate::edit::{Edit, Row};
use crate::ledger::Reader;
use crate::profile::{Completes, Profile, Rule};
use crate::{EditId, Result, State};

pub(super) fn of_approvals(
    ledger: &Reader,
    profile: &Profile,
    row: &Row,
    decided: &BTreeSet<EditId>,
) -> Result<Vec<String>> {
    let is_approved = |edit: &&Edit| decided.contains(&edit.id) && edit.state == State::Approved;
    let (approved, mut warnings) =
        (Vec::from_iter(row.edits.iter().filter(is_approved)), Vec::new());
    for edit in &approved {
        warnings.extend(unfinished(ledger, profile, row, edit)?);
    }
    if row.is_new() && !approved.is_empty() {
        let name = &row.names.label;
        warnings.push(format!("{name} is a new row. Once it is published, it cannot be reverted."));
    }
    Ok(warnings)
}

/// Warns when `edit` marks a row or a group as done although some of the work is not accepted.
fn unfinished(
    ledger: &Reader,
    profile: &Profile,
    row: &Row,
    edit: &Edit,
) -> Result<Option<String>> {
    let column = profile.table(&row.table).and_then(|table| table.column(&edit.column));
    let is_set = |rule: &Rule| !matches!(rule, Rule::Flag) || edit.after.to_string() == "1";
    let (own, group, done) =
        match column.filter(|column| is_set(&column.rule)).and_then(|column| column.completes) {
            Some(Completes::Row) => (row.id, None, "processed"),
            Some(Completes::Group) => (None, Some(&*row.names.group), "reviewed"),
            None => return Ok(None),
        };
    // What was rejected before the last such mark landed belongs to an earlier review.
    let since =
        row.cell(&edit.column).rfind(|mark| mark.state == State::Landed).map(|mark| mark.id);
    let (open, rejected) = ledger.unaccepted(own, group, since)?;
    Ok((open + rejected > 0).then(|| {
        let name = &row.names.label;
        format!("{name} is now marked as {done}. Its other edits: {open} still open, {rejected} rejected.")
    }))
}
