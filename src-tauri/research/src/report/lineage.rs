//! One page of a run's families: each root that has children, followed by all that descend from it.

use serde::Serialize;

use super::page::{CandidateRow, ReportPage, RowRange};
use crate::ledger::RunReader;
use crate::{CandidateId, Result};

const ROOTS: &str = "SELECT DISTINCT parent_id FROM lineage_edges AS edge
    WHERE run_id = ?1 AND NOT EXISTS (SELECT 1 FROM lineage_edges WHERE id = edge.parent_id)";

#[derive(Debug, Serialize, specta::Type)]
pub struct LineageRow {
    pub candidate: CandidateRow,
    /// 0 for a root.
    pub depth: u32,
    pub changed_dimension: Option<String>,
    /// Against its parent's, if both have one.
    pub sharpe_change: Option<f64>,
}

pub(super) fn of(reader: RunReader, range: RowRange) -> Result<ReportPage<LineageRow>> {
    reader.get()?;
    let count = format!(
        "SELECT (SELECT count(*) FROM ({ROOTS})) + (SELECT count(*) FROM lineage_edges WHERE run_id = ?1)"
    );
    let total = reader.db.query_one(&count, [reader.id], |row| row.get(0))?;
    // Taking the deepest row first walks each family in order, so the walk can end with the page.
    let members: Vec<(CandidateId, u32, Option<String>, Option<f64>)> = reader.rows(&format!(
        "WITH RECURSIVE family (id, depth, number, changed, sharpe, change) AS (
             SELECT id, 0, number, NULL, metrics ->> 'sharpe', NULL FROM candidates WHERE id IN ({ROOTS})
             UNION ALL
             SELECT child.id, depth + 1, child.number, changed_dimension,
                    metrics ->> 'sharpe', (metrics ->> 'sharpe') - family.sharpe
             FROM family JOIN lineage_edges AS edge ON parent_id = family.id
                         JOIN candidates AS child ON child.id = edge.id
             ORDER BY 2 DESC, 3 {}
         )
         SELECT id, depth, changed, change FROM family",
        range.sql()
    ))?;
    let rows = members.into_iter().map(|(id, depth, changed_dimension, sharpe_change)| {
        let candidate = CandidateRow::of(reader, &id)?;
        Ok(LineageRow { candidate, depth, changed_dimension, sharpe_change })
    });
    Ok(ReportPage { rows: rows.collect::<Result<_>>()?, total })
}
