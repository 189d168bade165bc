//! The strong candidates of every live run, for a person to look at.

use alpha_base::sqlite::AsJson;
use jiff::Timestamp;
use rusqlite::OptionalExtension;
use serde::Serialize;

use super::{Chart, chart};
use crate::adapter::{Check, Metrics};
use crate::ledger::RunReader;
use crate::{CandidateState, Cell, CheckStatus, Lab, Result};

#[derive(Debug, Serialize, specta::Type)]
pub struct Shortlisted {
    pub candidate_id: String,
    pub run_id: String,
    pub dataset: String,
    pub cell: Cell,
    pub expression: String,
    pub mechanism_claim: String,
    pub state: CandidateState,
    pub list: List,
    pub metrics: Option<Metrics>,
    /// Fractions, as the platform gives them.
    pub returns: Option<f64>,
    pub drawdown: Option<f64>,
    pub margin: Option<f64>,
    pub alpha_id: Option<String>,
    pub checked_at: Option<Timestamp>,
    /// The latest.
    pub checks: Vec<Check>,
}

/// By the latest checks, best first.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, specta::Type, strum::Display,
)]
#[serde(rename = "ShortList", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum List {
    Passed,
    /// With no failure. Some warnings are only labels, so a good alpha may never pass every check.
    Warnings,
    Unresolved,
    Unchecked,
    /// It passed once, and has failed since.
    Failing,
}

impl Lab {
    /// By list, and then by Sharpe.
    pub fn short_list(&self) -> Result<Vec<Shortlisted>> {
        let mut listed = self.read(|db| {
            let mut strong = db.prepare_cached(
                "SELECT runs.id, candidates.id FROM runs CROSS JOIN candidates ON run_id = runs.id
                 WHERE contract ->> 'adapter_mode' = 'live'
                   AND state IN ('READY_FOR_PLATFORM_CHECK', 'READY_FOR_HUMAN_REVIEW')",
            )?;
            let rows = strong.query_map([], |row| <(String, String)>::try_from(row))?;
            rows.map(|row| {
                let (run, candidate) = row?;
                Shortlisted::of(RunReader { db, id: &run }, &candidate)
            })
            .collect::<Result<Vec<_>>>()
        })?;
        let sharpe =
            |one: &Shortlisted| one.metrics.as_ref().and_then(|it| it.sharpe).unwrap_or(f64::MIN);
        listed.sort_by(|a, b| a.list.cmp(&b.list).then(sharpe(b).total_cmp(&sharpe(a))));
        Ok(listed)
    }

    /// None until a platform check has fetched it.
    pub fn pnl_chart(&self, candidate: &str) -> Result<Option<Chart>> {
        self.read(|db| {
            let sql = "SELECT days FROM pnl_series WHERE candidate_id = ?";
            let days = db.query_one(sql, [candidate], |row| row.get(0)).optional()?;
            Ok(days.and_then(|AsJson(days)| chart::of_pnl(&days)))
        })
    }
}

impl Shortlisted {
    fn of(reader: RunReader, id: &str) -> Result<Self> {
        let (contract, candidate) = (reader.get()?.contract, reader.named(id)?);
        let (checked_at, checks) = reader.last_checks(id)?.unzip();
        let checks = checks.unwrap_or_default();
        let list = match Check::worst(&checks) {
            _ if checked_at.is_none() => List::Unchecked,
            CheckStatus::Pass => List::Passed,
            CheckStatus::Fail => List::Failing,
            _ if checks.iter().any(|check| check.status == CheckStatus::Warning) => List::Warnings,
            _ => List::Unresolved,
        };
        let extra = |key| candidate.metrics.as_ref()?.extra.get(key)?.as_f64();
        let [returns, drawdown, margin] = ["returns", "drawdown", "margin"].map(extra);
        Ok(Self {
            alpha_id: reader.last_attempt(id)?.and_then(|attempt| attempt.alpha_id),
            candidate_id: candidate.id,
            run_id: reader.id.into(),
            dataset: contract.dataset,
            cell: contract.cell,
            expression: candidate.proposal.expression,
            mechanism_claim: candidate.proposal.mechanism_claim,
            state: candidate.state,
            list,
            metrics: candidate.metrics,
            returns,
            drawdown,
            margin,
            checked_at,
            checks,
        })
    }
}
