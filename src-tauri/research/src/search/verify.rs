//! Deriving a search again: what it asked for, its verdict, and any of its trials.

use alpha_backtest::{Cancel, compile};
use alpha_search::Counts;
use serde_json::{Value, json};

use super::Searches;
use super::prices::{self, Backtester};
use super::replay::{Tracked, Tried};
use super::stored::Stored;
use crate::ledger::RunReader;
use crate::{ResearchError, Result, RunId};

/// About so many trials, evenly spread, are computed again unless others are asked for.
const SAMPLE: u32 = 32;
/// Another computer's mathematical functions may round otherwise.
const TOLERANCE: f64 = 1e-6;

/// Which of a search's trials to compute again from the prices. Its finalists always are.
#[derive(Debug, Clone, Default)]
pub enum Recompute {
    #[default]
    Sample,
    All,
    /// By their numbers, from 1.
    These(Vec<u32>),
}

impl Recompute {
    fn takes(&self, number: u32, of: u32) -> bool {
        match self {
            Self::Sample => number.is_multiple_of(of.div_ceil(SAMPLE)),
            Self::All => true,
            Self::These(numbers) => numbers.contains(&number),
        }
    }
}

impl Searches<'_> {
    /// Returns how many trials it computed again, or none if the run is no search. It never reads
    /// the hold-out.
    pub(crate) fn verify(self, id: &RunId, which: &Recompute) -> Result<Option<u32>> {
        let read = |db: &_| {
            let reader = RunReader { db, id };
            let Some(stored) = Stored::of(reader)? else { return Ok(None) };
            require_counts(reader, &stored)?;
            Ok(Some((stored, prices::schema(reader)?)))
        };
        let Some((stored, schema)) = self.lab.read(read)? else {
            return match which {
                Recompute::These(_) => Err(ResearchError::NotASearch(id.clone())),
                Recompute::Sample | Recompute::All => Ok(None),
            };
        };
        let made = stored.progress.trials;
        if let Recompute::These(numbers) = which
            && let Some(number) = numbers.iter().find(|number| !(1..=made).contains(number))
        {
            let fault = format!("the search has made {made}, which are numbered from 1");
            return Err(ResearchError::bad(format!("Trial {number}"), fault));
        }
        if !stored.has_our_rules() {
            return match which {
                Recompute::Sample => Ok(Some(0)),
                Recompute::All | Recompute::These(_) => Err(ResearchError::OtherSearchRules),
            };
        }
        let (mut backtester, cancel) = (Backtester::of(self.lab, id, &stored)?, Cancel::default());
        let (mut tracked, mut computed) = (Tracked::new(self.lab, id, &stored)?, 0);
        while tracked.search.trials() < made {
            let batch = (tracked.search.trials() + 1..).zip(tracked.replay_batch(self.lab, id)?);
            for (number, tried) in batch.filter(|(number, _)| which.takes(*number, made)) {
                let program = compile(&tried.expression, &schema, &stored.terms.plan.settings).ok();
                let again =
                    backtester.trials([tried.expression.clone()], program.as_slice(), &cancel);
                if !again.is_ok_and(|again| again.first().is_some_and(|again| agree(&tried, again)))
                {
                    return Err(wrong(format!(
                        "trial {number} has another result than the prices give"
                    )));
                }
                computed += 1;
            }
        }
        tracked.require_progress(&stored.progress)?;
        if let Some(judgement) = &stored.judgement {
            let finalists =
                judgement.finalists_tested.saturating_sub(judgement.finalists.len() as u32);
            let earlier = Counts { trials: stored.terms.earlier_trials, finalists };
            let again = backtester.judge(&tracked.search, &stored.terms, earlier, &cancel);
            if !again.is_ok_and(|again| is_close(&json!(again), &json!(judgement))) {
                return Err(wrong("the verdict is not the one that its trials give".into()));
            }
        }
        Ok(Some(computed))
    }
}

/// Neither its own trials nor those that it counted as earlier may have gone.
fn require_counts(RunReader { db, id }: RunReader, stored: &Stored) -> Result<()> {
    let (own, listed, first): (u32, u32, Option<i64>) = db.query_one(
        "SELECT count(*), coalesce((SELECT trials FROM search_progress WHERE run_id = ?1), 0), min(id)
         FROM trials WHERE run_id = ?1 AND origin = 'search'",
        [id],
        |row| row.try_into(),
    )?;
    let earlier: u32 = db.query_one(
        "SELECT count(*) FROM trial_setups CROSS JOIN trials ON setup = trial_setups.id
         WHERE prices = ? AND trials.id < ?",
        (&stored.set, first.unwrap_or(i64::MAX)),
        |row| row.get(0),
    )?;
    let (made, counted) = (stored.progress.trials, stored.terms.earlier_trials);
    if own != made || listed != made {
        return Err(wrong(format!("the search has made {made} trials, but {own} are there")));
    }
    if earlier < counted {
        return Err(wrong(format!("it counted {counted} earlier trials, but {earlier} are there")));
    }
    Ok(())
}

fn agree(stored: &Tried, again: &Tried) -> bool {
    is_close(&json!(stored.metrics), &json!(again.metrics))
}

fn is_close(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_close(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| is_close(a, b))
        }
        _ => match Option::zip(a.as_f64(), b.as_f64()) {
            Some((a, b)) => (a - b).abs() <= TOLERANCE * a.abs().max(1.0),
            None => a == b,
        },
    }
}

fn wrong(fault: String) -> ResearchError {
    ResearchError::Unverified(fault)
}
