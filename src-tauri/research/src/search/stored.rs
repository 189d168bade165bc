//! A search's events, the rows that they give, and reading those.

use alpha_base::sqlite::AsJson;
use alpha_search::{Days, Judgement, Leader, Plan, Record, Verdict};
use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, Serialize};

use super::HoldOutResult;
use crate::ledger::RunReader;
use crate::trials::TrialSetup;
use crate::{FrozenPrices, ResearchError, Result, RunId, RunKind, local};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub(crate) enum SearchEvent {
    Planned(Terms),
    IdeasReceived(Vec<String>),
    Judged(Judgement),
    HoldOutOpened(Vec<HoldOutResult>),
}

/// What a search freezes when it is created, beside its run's contract.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Terms {
    /// The version of the rules by which it asks for candidates.
    pub rules: String,
    pub plan: Plan,
    pub days: Days,
    pub searched_days: u32,
    pub most_finalists: u32,
    /// On the price set, from every origin.
    pub earlier_trials: u32,
}

/// What follows from the trials so far.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Progress {
    pub trials: u32,
    pub leaders: Vec<Leader>,
    pub records: Vec<Record>,
    /// Of all the trials, so that `verify` notices a change to any without computing it again.
    pub digest: String,
}

#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct SearchStatus {
    pub trials: u32,
    pub budget: u32,
    /// None until it has been judged.
    pub verdict: Option<Verdict>,
}

pub(super) struct Stored {
    /// The price set's name.
    pub set: String,
    pub prices: FrozenPrices,
    pub terms: Terms,
    pub ideas: Vec<String>,
    pub progress: Progress,
    pub judgement: Option<Judgement>,
}

pub(crate) fn project(
    db: &Connection,
    run: &RunId,
    event: &SearchEvent,
) -> rusqlite::Result<usize> {
    match event {
        SearchEvent::Planned(terms) => db.execute(
            "INSERT INTO searches (run_id, budget, terms) VALUES (?, ?, ?)",
            (run, terms.plan.trials, AsJson(terms)),
        ),
        SearchEvent::IdeasReceived(ideas) => {
            let select = "SELECT ideas FROM searches WHERE run_id = ?";
            let AsJson(earlier): AsJson<Vec<String>> =
                db.query_one(select, [run], |row| row.get(0))?;
            let all = AsJson([&earlier[..], ideas].concat());
            db.execute("UPDATE searches SET ideas = ? WHERE run_id = ?", (all, run))
        }
        SearchEvent::Judged(judgement) => db.execute(
            "UPDATE searches SET finalists = ?, verdict = ?, judgement = ? WHERE run_id = ?",
            (
                judgement.finalists.len() as u32,
                judgement.verdict.to_string(),
                AsJson(judgement),
                run,
            ),
        ),
        SearchEvent::HoldOutOpened(results) => {
            let mut insert = db.prepare("INSERT INTO hold_out_results VALUES (?, ?, ?)")?;
            results.iter().map(|one| insert.execute((run, one.finalist, AsJson(one)))).sum()
        }
    }
}

impl SearchStatus {
    /// None unless the run is a search.
    pub(crate) fn of(RunReader { db, id }: RunReader) -> Result<Option<Self>> {
        let mut select = db.prepare_cached(
            "SELECT coalesce(trials, 0), budget, verdict
             FROM searches LEFT JOIN search_progress USING (run_id) WHERE run_id = ?",
        )?;
        let row: Option<(_, _, Option<String>)> =
            select.query_one([id], |row| row.try_into()).optional()?;
        Ok(row.map(|(trials, budget, verdict)| Self {
            trials,
            budget,
            verdict: verdict.and_then(|verdict| verdict.parse().ok()),
        }))
    }
}

impl Stored {
    /// None unless the run is a search.
    pub(super) fn of(reader: RunReader) -> Result<Option<Self>> {
        let contract = reader.get()?.contract;
        let prices = match contract.kind {
            RunKind::Local(prices) => prices,
            RunKind::Replay | RunKind::Live { .. } => return Ok(None),
        };
        let mut select = reader.db.prepare_cached(
            "SELECT terms, ideas, progress, judgement
             FROM searches LEFT JOIN search_progress USING (run_id) WHERE run_id = ?",
        )?;
        let stored = select.query_one([reader.id], |row| {
            Ok(Self {
                set: contract.dataset,
                prices,
                terms: row.get::<_, AsJson<_>>(0)?.0,
                ideas: row.get::<_, AsJson<_>>(1)?.0,
                progress: row.get::<_, Option<AsJson<_>>>(2)?.map(|it| it.0).unwrap_or_default(),
                judgement: row.get::<_, Option<AsJson<_>>>(3)?.map(|it| it.0),
            })
        });
        Ok(stored.optional()?)
    }

    pub(super) fn require(reader: RunReader) -> Result<Self> {
        Self::of(reader)?.ok_or_else(|| ResearchError::NotASearch(reader.id.clone()))
    }

    /// With the model's ideas after the starting expressions.
    pub(super) fn plan(&self) -> Plan {
        let starts = [&self.terms.plan.starts[..], &self.ideas].concat();
        Plan { starts, ..self.terms.plan.clone() }
    }

    pub(super) fn setup(&self) -> TrialSetup {
        local::setup(&self.set, &self.prices, self.terms.plan.settings.clone())
    }
}

/// How many finalists all the searches of that price set have tested on their held-back days.
pub(super) fn finalists_tested(db: &Connection, set: &str) -> Result<u32> {
    let sum = "SELECT coalesce(sum(finalists), 0) FROM searches JOIN runs ON runs.id = run_id
               WHERE contract ->> 'dataset' = ?";
    Ok(db.query_one(sum, [set], |row| row.get(0))?)
}
