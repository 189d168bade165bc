//! The strong candidates of every live run, for a person to look at.

use alpha_base::sqlite::AsJson;
use jiff::Timestamp;
use rusqlite::OptionalExtension;
use serde::Serialize;

use super::detail::shown;
use super::{Chart, chart};
use crate::adapter::{Check, Metrics};
use crate::ledger::RunReader;
use crate::run::CheckHistory;
use crate::{AlphaId, CandidateId, CandidateState, Cell, CheckStatus, Lab, Result, RunId};

#[derive(Debug, Serialize, specta::Type)]
pub struct Shortlisted {
    pub candidate_id: CandidateId,
    pub run_id: RunId,
    pub run_name: Option<String>,
    pub dataset: String,
    pub cell: Cell,
    pub expression: String,
    /// What it was simulated with, as names and values.
    pub settings: Vec<(String, String)>,
    pub mechanism_claim: String,
    pub state: CandidateState,
    pub list: List,
    pub metrics: Option<Metrics>,
    /// Fractions, as the platform gives them.
    pub returns: Option<f64>,
    pub drawdown: Option<f64>,
    pub margin: Option<f64>,
    pub alpha_id: Option<AlphaId>,
    pub checked_at: Option<Timestamp>,
    /// The latest that say something of the alpha.
    pub checks: Vec<Check>,
    /// The names, among them, of those that are about the account and so do not count.
    pub uncounted_checks: Vec<String>,
    /// Why a later try gave no checks.
    pub failed_try: Option<String>,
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
    /// It was archived by a check that was not about the alpha.
    CheckAgain,
    Submitted,
    /// It passed once, and has failed since.
    Failing,
}

/// Reads the strong candidates of every live run.
#[derive(Clone, Copy)]
pub struct ShortList<'a> {
    pub(crate) lab: &'a Lab,
}

impl ShortList<'_> {
    /// By list, and then by Sharpe.
    pub fn list(self) -> Result<Vec<Shortlisted>> {
        let mut listed = self.lab.read(|db| {
            let mut strong = db.prepare_cached(
                "SELECT runs.id, candidates.id FROM runs CROSS JOIN candidates ON run_id = runs.id
                 WHERE contract ->> 'adapter_mode' = 'live'
                   AND (state IN ('READY_FOR_PLATFORM_CHECK', 'READY_FOR_HUMAN_REVIEW') OR EXISTS
                        (SELECT 1 FROM platform_checks WHERE run_id = runs.id AND candidate_id = candidates.id))",
            )?;
            let rows = strong.query_map([], |row| <(RunId, CandidateId)>::try_from(row))?;
            rows.map(|row| {
                let (run, candidate) = row?;
                Shortlisted::of(RunReader { db, id: &run }, &candidate)
            })
            .filter_map(Result::transpose)
            .collect::<Result<Vec<_>>>()
        })?;
        let sharpe =
            |one: &Shortlisted| one.metrics.as_ref().and_then(|it| it.sharpe).unwrap_or(f64::MIN);
        listed.sort_by(|a, b| a.list.cmp(&b.list).then(sharpe(b).total_cmp(&sharpe(a))));
        Ok(listed)
    }

    /// None until a platform check has fetched it.
    pub fn pnl_chart(self, candidate: &CandidateId) -> Result<Option<Chart>> {
        self.lab.read(|db| {
            let sql = "SELECT days FROM pnl_series WHERE candidate_id = ?";
            let days = db.query_one(sql, [candidate], |row| row.get(0)).optional()?;
            Ok(days.and_then(|AsJson(days)| chart::of_pnl(&days)))
        })
    }
}

impl Shortlisted {
    /// None for one that has failed a check and never passed.
    fn of(reader: RunReader, id: &CandidateId) -> Result<Option<Self>> {
        let (contract, candidate) = (reader.get()?.contract, reader.named(id)?);
        let history = CheckHistory::of(reader, id)?;
        let (checked_at, checks) = (history.current().map(|(at, _)| *at), history.checks());
        let list = match Check::worst(checks) {
            _ if checked_at.is_none() => List::Unchecked,
            _ if history.is_submitted() => List::Submitted,
            _ if history.is_archived_blameless(candidate.state) => List::CheckAgain,
            CheckStatus::Pass => List::Passed,
            CheckStatus::Warning => List::Warnings,
            CheckStatus::Pending | CheckStatus::Error => List::Unresolved,
            CheckStatus::Fail if history.has_ever_passed() => List::Failing,
            CheckStatus::Fail => return Ok(None),
        };
        let uncounted = checks.iter().filter(|it| it.is_of_the_account() || it.says_submitted());
        let extra = |key| candidate.metrics.as_ref()?.extra.get(key)?.as_f64();
        let [returns, drawdown, margin] = ["returns", "drawdown", "margin"].map(extra);
        Ok(Some(Self {
            alpha_id: reader.last_attempt(id)?.and_then(|attempt| attempt.alpha_id),
            candidate_id: candidate.id,
            run_id: reader.id.clone(),
            run_name: reader.name()?,
            settings: shown(candidate.settings),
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
            checks: checks.into(),
            uncounted_checks: uncounted.map(|check| check.name.clone()).collect(),
            failed_try: history.failed_try(),
        }))
    }
}
