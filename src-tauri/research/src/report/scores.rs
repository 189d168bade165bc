//! The few numbers of each result that the charts and the comparison with luck need.

use alpha_base::sqlite::AsJson;
use rusqlite::named_params;

use super::page::CURRENT_STATE;
use crate::ledger::RunReader;
use crate::run::CheckHistory;
use crate::{CandidateId, CandidateState, Result};

pub(super) struct Score {
    /// The candidate's place in the run.
    pub number: u32,
    /// The place, among all the run's attempts, of the one that gave this result.
    pub attempt: u32,
    pub sharpe: f64,
    pub turnover: Option<f64>,
    pub survives: bool,
}

impl Score {
    /// Of each result that has a Sharpe, in the order of the attempts.
    pub(super) fn all(reader: RunReader) -> Result<Vec<Self>> {
        let mut select = reader.db.prepare_cached(&format!(
            "SELECT candidates.number, metrics ->> 'sharpe', metrics ->> 'turnover', {CURRENT_STATE}
             FROM simulation_attempts AS attempt
             LEFT JOIN candidates ON attempt.state = 'COMPLETED' AND candidates.id = candidate_id
             WHERE attempt.run_id = :run ORDER BY attempt.rowid"
        ))?;
        let outdated = AsJson(CheckHistory::outdated_passes(reader)?);
        let mut rows = select.query(named_params! {":run": reader.id, ":outdated": outdated})?;
        let (mut scores, mut attempt) = (Vec::new(), 0);
        while let Some(row) = rows.next()? {
            attempt += 1;
            if let Some(sharpe) = row.get(1)? {
                let survives = row.get::<_, CandidateState>(3)?.survives();
                scores.push(Self {
                    number: row.get(0)?,
                    attempt,
                    sharpe,
                    turnover: row.get(2)?,
                    survives,
                });
            }
        }
        Ok(scores)
    }

    /// Its candidate's ID, and words that name it.
    pub(super) fn caption(&self, reader: RunReader) -> Result<(CandidateId, String)> {
        let mut select = reader.db.prepare_cached(
            "SELECT id, expression FROM candidates WHERE run_id = ? AND number = ?",
        )?;
        let (id, expression): (_, String) =
            select.query_one((reader.id, self.number), |row| row.try_into())?;
        Ok((id, format!("No. {}, Sharpe {:.2}: {expression:.120}", self.number, self.sharpe)))
    }
}
