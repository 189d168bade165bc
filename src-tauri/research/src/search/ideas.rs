//! A model's ideas as starting expressions. They are recorded, so resuming needs no model.

use alpha_backtest::compile;
use alpha_fastexpr::canonical;

use super::stored::Stored;
use super::{SearchEvent, prices};
use crate::ledger::{Event, Journal};
use crate::{Added, Proposal, Result, RunId, RunStatus};

/// None unless the run is a search that has not been started. Ideas that cannot run are left out,
/// and a search's settings are the same for all, so an idea's own are ignored.
pub(crate) fn take_ideas(
    journal: &Journal,
    id: &RunId,
    ideas: &[Proposal],
) -> Result<Option<Added>> {
    let reader = journal.run(id);
    let (Some(stored), RunStatus::Created) = (Stored::of(reader)?, reader.get()?.status) else {
        return Ok(None);
    };
    let (plan, schema) = (stored.plan(), prices::schema(reader)?);
    let mut known: Vec<_> = plan.starts.iter().map(|start| canonical(start)).collect();
    let (mut taken, mut report) = (Vec::new(), Added::default());
    for Proposal { expression, .. } in ideas {
        if compile(expression, &schema, &plan.settings).is_err() {
            report.invalid += 1;
        } else if known.contains(&canonical(expression)) {
            report.duplicates += 1;
        } else {
            known.push(canonical(expression));
            taken.push(expression.clone());
        }
    }
    // As for a list, the invalid ones count among those that arrived.
    report.added = taken.len() as u32 + report.invalid;
    journal.record(id, &Event::Search(SearchEvent::IdeasReceived(taken).into()))?;
    Ok(Some(report))
}
