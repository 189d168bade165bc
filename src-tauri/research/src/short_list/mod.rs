//! The strong candidates of every live and local run, for a person to look at.

mod bets;
mod submitted;

use std::collections::{HashMap, HashSet};

use alpha_base::sqlite::AsJson;
use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, params_from_iter};
use serde::Serialize;
pub use submitted::SubmittedAlpha;

use self::bets::{Bets, DailyPnl};
use self::submitted::Comparison;
use crate::adapter::{Check, Metrics, Pnl};
use crate::ledger::RunReader;
use crate::report::{Fate, of_pnl, shown};
use crate::run::CheckHistory;
use crate::{
    AlphaId, Basis, CandidateId, CandidateState, Cell, Chart, CheckStatus, Lab, LocalOrigin,
    Origin, Result, RunId, SearchReport, SearchStatus, SearchVerdict, SettingPhrases, local,
};

const LIVE: &str = "SELECT runs.id, candidates.id FROM runs CROSS JOIN candidates ON run_id = runs.id
    WHERE contract ->> 'adapter_mode' = 'live'
      AND (state IN ('READY_FOR_PLATFORM_CHECK', 'READY_FOR_HUMAN_REVIEW') OR EXISTS
           (SELECT 1 FROM platform_checks WHERE run_id = runs.id AND candidate_id = candidates.id))";

/// Local results are free, so there may be thousands: the best 200 on each price set are listed.
/// Of a candidate that several runs have, the newest stands. The parameter lists the finalists that
/// have passed their search, which no threshold keeps off the list.
const LOCAL: &str = "SELECT run_id, id FROM
    (SELECT run_id, id, row_number() OVER (PARTITION BY prices ORDER BY sharpe DESC) AS place FROM
        (SELECT run_id, candidates.id, contract ->> 'dataset' AS prices, metrics ->> 'sharpe' AS sharpe,
                max(candidates.rowid)
         FROM candidates JOIN runs ON runs.id = run_id
         WHERE candidates.id IN
             (SELECT candidates.id FROM runs CROSS JOIN candidates ON run_id = runs.id
              WHERE contract ->> 'adapter_mode' = 'local' AND state = 'READY_FOR_PLATFORM_CHECK'
              UNION ALL SELECT value FROM json_each(?))
         GROUP BY prices, fingerprint))
    WHERE place <= 200";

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
    pub settings_in_words: SettingPhrases,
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
    /// For a local result.
    pub basis: Option<Basis>,
    /// For a search's finalist, what that search made of its findings.
    pub search_verdict: Option<SearchVerdict>,
    /// It is a finalist that failed, in a search where another passed.
    pub failed_its_search: bool,
    /// For a finalist that passed its search, why its run's thresholds archived it all the same.
    pub shortfall: Option<String>,
    pub reused_from: Option<Origin>,
    pub local_origin: Option<LocalOrigin>,
    /// Without its PnL, it cannot be compared with the others.
    pub has_pnl: bool,
    /// The better alpha of the list that is the same bet.
    pub same_bet_as: Option<Alike>,
    /// With the alphas that the account has submitted, once BRAIN has been asked.
    pub submitted: Option<Comparison>,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct Alike {
    pub candidate_id: CandidateId,
    /// Of their daily PnL.
    pub correlation: f64,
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
    /// It is strong on the team's own prices, and BRAIN has not seen it.
    Local,
}

impl List {
    /// Whether its alphas are still to be chosen among, so that their likeness matters.
    pub fn is_open(self) -> bool {
        !matches!(self, Self::Submitted | Self::Failing)
    }
}

/// Reads the strong candidates of every live and local run.
#[derive(Clone, Copy)]
pub struct ShortList<'a> {
    pub(crate) lab: &'a Lab,
}

impl ShortList<'_> {
    /// By list, and then by Sharpe, with what a search took for luck last. So the best of a bet
    /// comes before the rest of it.
    pub fn list(self) -> Result<Vec<Shortlisted>> {
        let mut listed = self.lab.read(|db| {
            let (mut listed, (passing, failing)) = (Vec::new(), judged_finalists(db)?);
            for (sql, finalists) in [(LIVE, None), (LOCAL, Some(AsJson(passing)))] {
                let (mut strong, values) = (db.prepare_cached(sql)?, params_from_iter(finalists));
                for row in strong.query_map(values, |row| <(RunId, CandidateId)>::try_from(row))? {
                    let (run, candidate) = row?;
                    if let Some(one) = Shortlisted::of(RunReader { db, id: &run }, &candidate)? {
                        let failed_its_search = failing.contains(&candidate);
                        listed.push((
                            pnl_of(db, &candidate)?,
                            Shortlisted { failed_its_search, ..one },
                        ));
                    }
                }
            }
            Ok(listed)
        })?;
        let sharpe =
            |one: &Shortlisted| one.metrics.as_ref().and_then(|it| it.sharpe).unwrap_or(f64::MIN);
        // Luck often gives the highest Sharpe, and must not hide a finalist that has passed.
        let place = |one: &Shortlisted| {
            (one.list, one.failed_its_search || one.search_verdict == Some(SearchVerdict::Luck))
        };
        listed.sort_by(|(_, a), (_, b)| {
            place(a).cmp(&place(b)).then(sharpe(b).total_cmp(&sharpe(a)))
        });
        // BRAIN's alphas are compared with each other, and local ones within their price set.
        let mut bets = HashMap::<_, Bets<_>>::new();
        let placed = listed.into_iter().map(|(pnl, one)| {
            let has_pnl = pnl.is_some();
            let alike = pnl.filter(|_| one.list.is_open()).and_then(|pnl| {
                let prices = one.basis.as_ref().map(|basis| basis.prices.clone());
                bets.entry(prices).or_default().place(one.candidate_id.clone(), DailyPnl::of(&pnl))
            });
            let same_bet_as =
                alike.map(|(candidate_id, correlation)| Alike { candidate_id, correlation });
            Shortlisted { has_pnl, same_bet_as, ..one }
        });
        Ok(placed.collect())
    }

    /// For a live alpha, none until a check or a comparison has fetched it.
    pub fn pnl_chart(self, candidate: &CandidateId) -> Result<Option<Chart>> {
        self.lab.read(|db| {
            Ok(match local::pnl::read(db, candidate)? {
                Some(days) => of_pnl(&days, "In the local backtest"),
                None => reported_pnl(db, candidate)?
                    .and_then(|days| of_pnl(&days, "In the backtest, as the platform reports it")),
            })
        })
    }
}

/// The finalists that pass and those that fail, of the searches in which any passes.
fn judged_finalists(db: &Connection) -> Result<(Vec<CandidateId>, HashSet<CandidateId>)> {
    let mut searches = db.prepare_cached("SELECT run_id FROM searches WHERE verdict = ?")?;
    let (mut passing, mut failing) = (Vec::new(), HashSet::new());
    for run in searches.query_map([SearchVerdict::Signal.to_string()], |row| row.get(0))? {
        if let Some(search) = SearchReport::of_run(RunReader { db, id: &run? })? {
            passing.extend(search.candidates_that(true).cloned());
            failing.extend(search.candidates_that(false).cloned());
        }
    }
    Ok((passing, failing))
}

fn pnl_of(db: &Connection, candidate: &CandidateId) -> Result<Option<Pnl>> {
    Ok(local::pnl::read(db, candidate)?.or(reported_pnl(db, candidate)?))
}

fn reported_pnl(db: &Connection, candidate: &CandidateId) -> Result<Option<Pnl>> {
    let mut select = db.prepare_cached("SELECT days FROM pnl_series WHERE candidate_id = ?")?;
    Ok(select.query_one([candidate], |row| row.get(0)).optional()?.map(|AsJson(days)| days))
}

impl Shortlisted {
    /// None for one that has failed a check and never passed.
    fn of(reader: RunReader, id: &CandidateId) -> Result<Option<Self>> {
        let (contract, candidate) = (reader.get()?.contract, reader.named(id)?);
        let history = CheckHistory::of(reader, id)?;
        let (checked_at, checks) = (history.current().map(|(at, _)| *at), history.checks());
        let basis = Basis::of(&contract, &candidate.settings);
        let list = match Check::worst(checks) {
            _ if basis.is_some() => List::Local,
            _ if checked_at.is_none() => List::Unchecked,
            _ if history.is_submitted() => List::Submitted,
            _ if history.is_archived_blameless(candidate.state) => List::CheckAgain,
            CheckStatus::Pass => List::Passed,
            CheckStatus::Warning => List::Warnings,
            CheckStatus::Pending | CheckStatus::Error => List::Unresolved,
            CheckStatus::Fail if history.has_ever_passed() => List::Failing,
            CheckStatus::Fail => return Ok(None),
        };
        let shortfall = match (list, candidate.state) {
            (List::Local, CandidateState::Archived) => Some(Fate::of(reader, &candidate)?.words),
            _ => None,
        };
        let uncounted = checks.iter().filter(|it| it.is_of_the_account() || it.says_submitted());
        let extra = |key| candidate.metrics.as_ref()?.extra.get(key)?.as_f64();
        let [returns, drawdown, margin] = ["returns", "drawdown", "margin"].map(extra);
        Ok(Some(Self {
            alpha_id: reader.last_attempt(id)?.and_then(|attempt| attempt.alpha_id),
            candidate_id: candidate.id,
            run_id: reader.id.clone(),
            run_name: reader.name()?,
            settings_in_words: SettingPhrases::of(&candidate.settings),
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
            basis,
            search_verdict: SearchStatus::of(reader)?.and_then(|search| search.verdict),
            failed_its_search: false,
            shortfall,
            reused_from: Origin::elsewhere(reader, id)?,
            local_origin: candidate.proposal.local_origin.map(|origin| *origin),
            has_pnl: false,
            same_bet_as: None,
            submitted: Comparison::of(reader.db, id)?,
        }))
    }
}
