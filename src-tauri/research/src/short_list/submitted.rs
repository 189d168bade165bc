//! How a live alpha compares with those that the account has submitted, as BRAIN reports it.

use alpha_base::sqlite::AsJson;
use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, Serialize};

use super::ShortList;
use super::bets::SAME_BET;
use crate::adapter::Pnl;
use crate::{AlphaId, CandidateId, Result};

const MOST_KEPT: usize = 5;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct SubmittedAlpha {
    pub alpha_id: AlphaId,
    pub name: Option<String>,
    pub correlation: f64,
    pub sharpe: Option<f64>,
}

#[derive(Debug, Serialize, specta::Type)]
#[serde(rename = "SubmittedComparison")]
pub struct Comparison {
    pub at: Timestamp,
    /// The most correlated first. It is empty if BRAIN had nothing to compare with.
    pub closest: Vec<SubmittedAlpha>,
    pub is_same_bet: bool,
}

impl ShortList<'_> {
    pub fn keep_pnl(self, candidate: &CandidateId, pnl: &Pnl) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO pnl_series VALUES (?, ?)";
        self.lab.write(|journal| Ok(journal.db.execute(sql, (candidate, AsJson(pnl))).map(drop)?))
    }

    pub fn keep_comparison(
        self,
        candidate: &CandidateId,
        mut closest: Vec<SubmittedAlpha>,
    ) -> Result<()> {
        closest.sort_by(|a, b| b.correlation.total_cmp(&a.correlation));
        closest.truncate(MOST_KEPT);
        let sql = "INSERT OR REPLACE INTO submitted_comparisons VALUES (?, ?, ?)";
        let values = (candidate, Timestamp::now(), AsJson(&closest));
        self.lab.write(|journal| Ok(journal.db.execute(sql, values).map(drop)?))
    }
}

impl Comparison {
    pub(super) fn of(db: &Connection, candidate: &CandidateId) -> Result<Option<Self>> {
        let mut select = db.prepare_cached(
            "SELECT at, closest FROM submitted_comparisons WHERE candidate_id = ?",
        )?;
        let found: Option<(_, AsJson<Vec<SubmittedAlpha>>)> =
            select.query_one([candidate], |row| row.try_into()).optional()?;
        Ok(found.map(|(at, AsJson(closest))| Self {
            at,
            is_same_bet: closest.iter().any(|alpha| alpha.correlation >= SAME_BET),
            closest,
        }))
    }
}
