//! What a search has found so far, or in the end. It holds no result from the hold-out, so an
//! assistant may read it.

use alpha_search::{Days, Judgement, Leader, Record};
use serde::Serialize;

use super::stored::Stored;
use super::words;
use crate::ledger::RunReader;
use crate::{CandidateId, Result};

#[derive(Debug, Serialize, specta::Type)]
pub struct SearchReport {
    /// The verdict and its reason, in one sentence.
    pub headline: String,
    /// Why a finalist that passes may still be of no use.
    pub caution: Option<String>,
    pub days: Days,
    pub searched_days: u32,
    pub trials: u32,
    pub earlier_trials: u32,
    /// How many of the model's it starts from.
    pub ideas: u32,
    /// The best so far. They are not yet tested, and the best of many flatters.
    pub leaders: Vec<Leader>,
    /// Each trial that had the highest Sharpe up to then.
    pub records: Vec<Record>,
    pub judgement: Option<Judgement>,
    /// For each finalist, the candidate that it became.
    pub candidates: Vec<Option<CandidateId>>,
    /// How the verdict was reached, as labels and sentences.
    pub reasons: Vec<(&'static str, String)>,
    /// What it froze, as labels and values.
    pub terms: Vec<(&'static str, String)>,
}

impl SearchReport {
    /// None unless the run is a search.
    pub(crate) fn of_run(reader: RunReader) -> Result<Option<Self>> {
        Stored::of(reader)?.map(|stored| Self::of(reader, stored)).transpose()
    }

    /// The candidates that its finalists became: those that pass, or else those that fail.
    pub(crate) fn candidates_that(&self, pass: bool) -> impl Iterator<Item = &CandidateId> {
        let finalists = self.judgement.iter().flat_map(|judgement| &judgement.finalists);
        let wanted = finalists.zip(&self.candidates).filter(move |(one, _)| one.passes == pass);
        wanted.filter_map(|(_, candidate)| candidate.as_ref())
    }

    pub(super) fn of(reader: RunReader, stored: Stored) -> Result<Self> {
        let cell = reader.get()?.contract.cell;
        let settings = crate::local::rules::spelt(&stored.terms.plan.settings);
        let finalists = stored.judgement.iter().flat_map(|judgement| &judgement.finalists);
        let candidates = finalists.map(|finalist| {
            reader.with_fingerprint(
                &cell.identify(&finalist.expression, settings.clone()).fingerprint,
            )
        });
        let (headline, reasons) = match &stored.judgement {
            Some(judgement) => (words::headline(judgement), words::reasons(&stored, judgement)),
            None => (words::no_verdict_yet(&stored), Vec::new()),
        };
        Ok(Self {
            headline,
            caution: stored.judgement.as_ref().and_then(words::caution),
            days: stored.terms.days,
            searched_days: stored.terms.searched_days,
            trials: stored.progress.trials,
            earlier_trials: stored.terms.earlier_trials,
            ideas: stored.ideas.len() as u32,
            candidates: candidates.collect::<Result<_>>()?,
            reasons,
            terms: words::terms(&stored),
            leaders: stored.progress.leaders,
            records: stored.progress.records,
            judgement: stored.judgement,
        })
    }
}
