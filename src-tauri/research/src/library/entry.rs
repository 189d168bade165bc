//! One try of an expression, whether it was a run's candidate or a trial.

use alpha_base::sqlite::AsJson;
use jiff::Timestamp;
use rusqlite::Connection;
use serde::Serialize;

use super::{Note, ResultsFrom};
use crate::ledger::RunReader;
use crate::local::rules;
use crate::report::{fill_in_words, shown};
use crate::trials::{SELECT_TRIALS, Trial, TrialId, TrialOrigin, read_trial};
use crate::{Basis, CandidateId, Origin, Result, RunId, RunKind, SearchStatus, SettingPhrases};

#[derive(Debug, Serialize, specta::Type)]
pub struct LibraryEntry {
    /// Tells it from every other entry.
    pub key: String,
    pub expression: String,
    pub settings: Vec<(String, String)>,
    pub settings_in_words: SettingPhrases,
    pub sharpe: Option<f64>,
    pub fitness: Option<f64>,
    pub turnover: Option<f64>,
    pub at: Timestamp,
    pub results: ResultsFrom,
    /// Its data is invented.
    pub synthetic: bool,
    /// Its dataset and cell, or its price set, period and fill.
    pub data: String,
    /// The name of its run, or else such as "Workbench".
    pub place: String,
    pub run_id: Option<RunId>,
    pub candidate_id: Option<CandidateId>,
    /// For one that is no run's candidate.
    pub trial_id: Option<TrialId>,
    pub reused_from: Option<Origin>,
    #[serde(flatten)]
    pub note: Note,
}

impl LibraryEntry {
    pub(super) fn of_candidate(db: &Connection, row: i64) -> Result<Self> {
        let mut select = db.prepare_cached(
            "SELECT run_id, candidates.id, coalesce(synthetic, 0), basis,
                    (SELECT max(sent_at) FROM simulation_attempts WHERE candidate_id = candidates.id)
             FROM candidates JOIN runs ON runs.id = run_id
             LEFT JOIN metadata_snapshots ON metadata_snapshots.id = fixture WHERE candidates.rowid = ?",
        )?;
        let (run, id, is_invented, recorded, at): (RunId, _, bool, Option<AsJson<Basis>>, _) =
            select.query_one([row], |row| row.try_into())?;
        let reader = RunReader { db, id: &run };
        let (contract, candidate) = (reader.get()?.contract, reader.named(&id)?);
        let basis = Basis::of(&contract, &candidate.settings).or(recorded.map(|json| json.0));
        let metrics = candidate.metrics.unwrap_or_default();
        Ok(Self {
            key: id.to_string(),
            note: Note::of(db, &candidate.proposal.expression)?,
            expression: candidate.proposal.expression,
            settings_in_words: SettingPhrases::of(&candidate.settings),
            settings: shown(candidate.settings),
            sharpe: metrics.sharpe,
            fitness: metrics.fitness,
            turnover: metrics.turnover,
            at,
            results: match contract.kind {
                RunKind::Replay => ResultsFrom::Replay,
                RunKind::Live { .. } => ResultsFrom::Brain,
                RunKind::Local(_) => ResultsFrom::Local,
            },
            synthetic: is_invented || basis.as_ref().is_some_and(|basis| basis.synthetic),
            data: match basis {
                Some(basis) => {
                    format!(
                        "{}, {}, {}",
                        basis.prices,
                        basis.period(),
                        fill_in_words(&basis.fill())
                    )
                }
                None => format!("{}, {}", contract.dataset, contract.cell),
            },
            place: name_of(reader)?,
            reused_from: Origin::elsewhere(reader, &id)?,
            candidate_id: Some(id),
            trial_id: None,
            run_id: Some(run),
        })
    }

    pub(super) fn of_trial(db: &Connection, row: i64) -> Result<Self> {
        let mut select = db.prepare_cached(&format!("{SELECT_TRIALS} WHERE trials.id = ?"))?;
        let Trial { id, at, expression, setup, origin, metrics } =
            select.query_one([row], read_trial)?;
        let (place, run_id) = match origin {
            TrialOrigin::Workbench => ("Workbench".into(), None),
            TrialOrigin::Command => ("Command line".into(), None),
            TrialOrigin::Assistant => ("Assistant".into(), None),
            TrialOrigin::Run { run, .. } | TrialOrigin::Search { run, .. } => {
                (name_of(RunReader { db, id: &run })?, Some(run))
            }
        };
        let settings = &setup.settings;
        let fill = fill_in_words(&settings.fill.to_string());
        let from = settings.from.map_or("up".into(), |from| from.to_string());
        let to = settings.to.map_or(setup.last_day, |to| to.min(setup.last_day));
        Ok(Self {
            key: id.to_string(),
            note: Note::of(db, &expression)?,
            expression,
            settings_in_words: SettingPhrases::of(&rules::spelt(settings)),
            settings: shown(rules::spelt(settings)),
            sharpe: metrics.as_ref().map(|it| it.sharpe),
            fitness: metrics.as_ref().and_then(|it| it.fitness),
            turnover: metrics.as_ref().map(|it| it.turnover),
            at,
            results: ResultsFrom::Local,
            synthetic: setup.synthetic,
            data: format!("{}, {from} to {to}, {fill}", setup.prices),
            place,
            run_id,
            candidate_id: None,
            trial_id: Some(id),
            reused_from: None,
        })
    }
}

fn name_of(reader: RunReader) -> Result<String> {
    let kind = if SearchStatus::of(reader)?.is_some() { "Search" } else { "Run" };
    Ok(reader.name()?.unwrap_or_else(|| format!("{kind} {:.8}", reader.id)))
}
