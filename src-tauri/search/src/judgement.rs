//! The verdict: the finalists against luck, and on the days that the search never saw.

use std::ops::Range;

use alpha_backtest::{
    Backtest, Cancel, DAYS_A_YEAR, Engine, Error, Metrics, Panel, Trial, compile,
};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::stability::{Stability, neighbours};
use crate::statistics::{Moments, independent_trials, sharpe_of_luck};
use crate::{Days, Leader, Search};

/// A chart of the PnL has about this many points.
const POINTS: usize = 250;

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    specta::Type,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename = "SearchVerdict", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Verdict {
    Luck,
    Signal,
}

/// What had been tried on the price set before this search.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Counts {
    pub trials: u32,
    pub finalists: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "SearchJudgement")]
pub struct Judgement {
    pub verdict: Verdict,
    /// Those that pass come first, and otherwise the best.
    pub finalists: Vec<Finalist>,
    /// This search's own.
    pub trials: u32,
    /// With all the earlier ones on the price set. The verdict uses this count.
    pub counted_trials: u32,
    /// The same, with this search's trials corrected for their correlation.
    pub independent_trials: f64,
    pub mean_correlation: f64,
    /// The best yearly Sharpe to expect from that many trials with no edge.
    pub sharpe_of_luck: f64,
    /// On this price set, with this search's.
    pub finalists_tested: u32,
    /// A finalist's p on the held-back days must be below this.
    pub p_needed: f64,
    pub pbo: Option<f64>,
    /// The days of each finalist's `pnl`.
    pub dates: Vec<Date>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "SearchFinalist")]
pub struct Finalist {
    /// The number of its trial in the search.
    pub trial: u32,
    pub expression: String,
    /// On the searched days.
    pub metrics: Metrics,
    pub deflated_sharpe: f64,
    /// With the count that is corrected for correlation. It decides nothing.
    pub corrected_deflated_sharpe: f64,
    pub held_back: Test,
    pub passes: bool,
    pub stability: Stability,
    /// Cumulative, in whole dollars.
    pub pnl: Vec<f64>,
}

/// A result on days that played no part in choosing the expression.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "UnseenTest")]
pub struct Test {
    pub metrics: Metrics,
    /// The chance of doing this well with no edge.
    pub p: f64,
}

impl Verdict {
    /// The deflated Sharpe that a finalist must reach.
    pub const CONFIDENCE: f64 = 0.95;
    /// The chance of a false pass that all the finalists ever tested on a price set share.
    pub const SIGNIFICANCE: f64 = 0.05;
}

impl Test {
    /// Over these places of the calendar.
    pub fn of(trial: &Trial, days: Range<usize>) -> Self {
        let place = |day: usize| day.saturating_sub(trial.first_day).min(trial.pnl.len());
        let days = place(days.start)..place(days.end);
        let pnl = &trial.pnl[days.clone()];
        let p = Moments::of(pnl).map_or(1.0, |moments| moments.p_value());
        Self { metrics: Metrics::of(pnl, &trial.traded[days]), p }
    }
}

impl Judgement {
    pub fn passing(&self) -> usize {
        self.finalists.iter().filter(|finalist| finalist.passes).count()
    }

    fn passes(&self, deflated_sharpe: f64, held_back_p: f64) -> bool {
        deflated_sharpe >= Verdict::CONFIDENCE && held_back_p < self.p_needed
    }
}

/// Tests up to `most` of the search's leaders. `panel` reaches at least to the last held-back day.
pub fn judge(
    search: &Search,
    most: usize,
    (panel, days): (&Panel, &Days),
    earlier: Counts,
    cancel: &Cancel,
) -> Result<Judgement, Error> {
    let (searched, held_back) = (days.searched(panel.dates()), days.held_back(panel.dates()));
    let (leaders, mean_correlation) = (search.leaders(most), search.mean_correlation());
    let counted_trials = earlier.trials + search.trials();
    let finalists_tested = earlier.finalists + leaders.len() as u32;
    let measured = &panel.dates()[searched.start..held_back.end];
    let step = measured.len().div_ceil(POINTS);
    let mut judgement = Judgement {
        verdict: Verdict::Luck,
        finalists: Vec::new(),
        trials: search.trials(),
        counted_trials,
        independent_trials: f64::from(earlier.trials)
            + independent_trials(search.trials().into(), mean_correlation),
        mean_correlation,
        sharpe_of_luck: sharpe_of_luck(counted_trials.into(), searched.len() as f64)
            * DAYS_A_YEAR.sqrt(),
        finalists_tested,
        p_needed: Verdict::SIGNIFICANCE / f64::from(finalists_tested.max(1)),
        pbo: search.probability_of_overfitting(),
        dates: measured.iter().rev().step_by(step).rev().copied().collect(),
    };
    for leader in leaders {
        let finalist = examine(leader, search, (panel, held_back.clone()), &judgement, cancel)?;
        judgement.finalists.extend(finalist);
    }
    judgement.finalists.sort_by_key(|finalist| !finalist.passes);
    if judgement.passing() > 0 {
        judgement.verdict = Verdict::Signal;
    }
    Ok(judgement)
}

/// None if it does not run on this panel.
fn examine(
    Leader { trial, expression, .. }: Leader,
    search: &Search,
    (panel, held_back): (&Panel, Range<usize>),
    judgement: &Judgement,
    cancel: &Cancel,
) -> Result<Option<Finalist>, Error> {
    let (schema, settings) = (panel.schema(), &search.plan().settings);
    let Ok(program) = compile(&expression, &schema, settings) else { return Ok(None) };
    let (searched, windows) = {
        let mut engine = Engine::new(panel.first_days(held_back.start));
        let windows = neighbours(&expression, (&schema, settings), &mut engine, cancel)?;
        (engine.backtest(&program, cancel)?, windows)
    };
    let mut engine = Engine::new(panel.first_days(held_back.end));
    let held_back = Test::of(&engine.trial(&program, cancel)?, held_back);
    let unsealed = engine.backtest(&program, cancel)?;
    let moments = Moments::of(&searched.pnl);
    let deflated = |trials| moments.map_or(0.0, |moments| moments.deflated_sharpe(trials));
    let deflated_sharpe = deflated(judgement.counted_trials.into());
    Ok(Some(Finalist {
        trial,
        expression,
        deflated_sharpe,
        corrected_deflated_sharpe: deflated(judgement.independent_trials),
        passes: judgement.passes(deflated_sharpe, held_back.p),
        held_back,
        stability: Stability::of(&searched, &unsealed, windows),
        pnl: judgement.dates.iter().map(|date| earned_by(&unsealed, *date)).collect(),
        metrics: searched.metrics,
    }))
}

fn earned_by(backtest: &Backtest, date: Date) -> f64 {
    let days = backtest.dates.partition_point(|day| *day <= date);
    backtest.cumulative_pnl[..days].last().map_or(0.0, |pnl| pnl.round())
}
