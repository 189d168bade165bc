//! `alpha-mcp review batches` and `review revert`.

use alpha_app::{Batch, BatchId, Desk, Person, Problem, RefusedCell};

use crate::progress;
use crate::terminal::words::{count, local_time};
use crate::terminal::{self, Report};

pub(super) fn list(desk: &Desk) -> Result<Report, Problem> {
    let batches = desk.review().batches().list(u32::MAX)?;
    let mut report = Report::new(&batches)?;
    for Batch { id, title, by, at, edits, .. } in &batches {
        let (at, edits) = (local_time(*at), count(edits, "edit"));
        report.line(format!("{id}  {at}  {title}: {edits}, by {by}"));
    }
    Ok(report.or_if_empty("There are no batches yet"))
}

pub(super) fn revert(desk: Desk, by: Person, batch: BatchId) -> Result<Report, Problem> {
    let reverted = progress::shown(move |_, cancel| {
        let reverted = desk.review().batches().revert(&by, batch)?;
        terminal::warn(&desk.review().team().try_sync(cancel));
        Ok(reverted)
    })?;
    let (proposed, rejected) =
        (count(reverted.proposed, "value"), count(reverted.rejected, "edit"));
    let mut report = Report::saying(
        &reverted,
        format!(
            "Proposed putting {proposed} back, and rejected {rejected} that had not been published"
        ),
    )?;
    for RefusedCell { label, column, fault } in &reverted.left {
        report.line(format!("Left {column} of {label}, because {fault}"));
    }
    Ok(report)
}
