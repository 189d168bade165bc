//! A full backtest: a trial, and all that helps a person to judge it.

use std::iter::zip;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::book::{Book, Position, fill_book, gross, subtract_mean};
use crate::checks::{Check, checks};
use crate::kernels::{Ranker, count, highest, or_zero, vectorised, zip_map};
use crate::metrics::{CAPITAL, cumulative, drawdowns, mean, sharpe, total};
use crate::{BOOK, DAYS_A_YEAR, Error, Grid, Group, Metrics, Trial};

/// In basis points of the dollars traded.
const USUAL_COSTS: [f64; 6] = [0.0, 1.0, 2.0, 5.0, 10.0, 20.0];
const QUINTILES: usize = 5;
const NO_SECTOR: &str = "No sector";

/// Each daily series has an entry for each of `dates`, the measured days.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Backtest {
    pub metrics: Metrics,
    pub dates: Vec<Date>,
    /// Dollars, after costs.
    pub pnl: Vec<f64>,
    pub cumulative_pnl: Vec<f64>,
    /// The fall from the peak so far, as a share of half the book.
    pub drawdown: Vec<f64>,
    pub long_count: Vec<u32>,
    pub short_count: Vec<u32>,
    /// The most of the book that one stock ever took.
    pub largest_weight: f64,
    pub years: Vec<Year>,
    /// The yearly return of holding each fifth of the stocks in equal parts, from the lowest
    /// signals to the highest, before costs. A fifth that is always empty has 0.
    pub quintiles: Vec<f64>,
    /// Before costs. Empty if the prices have no `sector`.
    pub sectors: Vec<SectorReturn>,
    /// If each position were taken a day later than the fill says.
    pub sharpe_one_day_late: f64,
    /// At some usual costs and at the setting's, each in place of the setting.
    pub sharpe_after_costs: Vec<AfterCosts>,
    pub checks: Vec<Check>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "BacktestYear")]
pub struct Year {
    pub year: i16,
    pub days: u32,
    pub pnl: f64,
    /// On an average day.
    pub long_count: f64,
    pub short_count: f64,
    pub metrics: Metrics,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct SectorReturn {
    pub sector: String,
    pub pnl: f64,
    /// Its part of the whole backtest's returns.
    pub returns: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct AfterCosts {
    pub cost_bps: f64,
    pub sharpe: f64,
}

/// What one measured day adds to the report.
struct Day {
    longs: u32,
    shorts: u32,
    largest_weight: f64,
    /// The mean return of each fifth, or NaN if it is empty.
    quintiles: [f64; QUINTILES],
    /// Dollars by code, and last for the stocks that have none.
    sectors: Vec<f64>,
    liquid_pnl: f64,
}

#[derive(Default)]
struct Scratch {
    ranker: Ranker,
    ranks: Vec<f32>,
    weights: Vec<f64>,
}

impl Backtest {
    /// `liquid` has gaps outside the most liquid third of the universe.
    pub(crate) fn of(book: &Book, liquid: Option<&Grid>) -> Result<Self, Error> {
        let trial = book.trial()?;
        let measured = trial.first_day..trial.first_day + trial.pnl.len();
        let dates = book.panel.dates()[measured.clone()].to_vec();
        let sector = book.panel.group("sector");
        let days = book
            .each_day(measured, |scratch, position| Day::of(position, sector, liquid, scratch))?;
        let sharpe_one_day_late = match book.one_day_late().trial() {
            Err(Error::NoDays { .. }) => 0.0,
            late => late?.metrics.sharpe,
        };
        let series = |figure: &dyn Fn(&Day) -> f64| days.iter().map(figure).collect::<Vec<_>>();
        let largest_weight = days.iter().map(|day| day.largest_weight).fold(0.0, f64::max);
        let liquid_sharpe = liquid.map(|_| sharpe(&series(&|day| day.liquid_pnl)));
        let quintile = |fifth| {
            let mut returns = series(&|day| day.quintiles[fifth]);
            returns.retain(|change| !change.is_nan());
            mean(&returns) * DAYS_A_YEAR
        };
        let sharpe_after_costs = after_costs(&trial, book.settings.cost_bps);
        Ok(Self {
            metrics: trial.metrics,
            cumulative_pnl: cumulative(&trial.pnl).collect(),
            drawdown: drawdowns(&trial.pnl).collect(),
            long_count: days.iter().map(|day| day.longs).collect(),
            short_count: days.iter().map(|day| day.shorts).collect(),
            largest_weight,
            years: years(&dates, &trial, &days),
            quintiles: (0..QUINTILES).map(quintile).collect(),
            sectors: sector.map_or_else(Vec::new, |sector| sectors(sector, &days)),
            sharpe_one_day_late,
            checks: checks(
                &trial.metrics,
                largest_weight,
                liquid_sharpe.map(|liquid| [liquid, sharpe_after_costs[0].sharpe]),
            ),
            sharpe_after_costs,
            dates,
            pnl: trial.pnl,
        })
    }
}

impl Day {
    fn of(
        position: &Position,
        sector: Option<&Group>,
        liquid: Option<&Grid>,
        scratch: &mut Scratch,
    ) -> Self {
        let weights = position.weights;
        vectorised(
            #[inline(always)]
            || Self {
                longs: count(weights, |weight| weight > 0.0),
                shorts: count(weights, |weight| weight < 0.0),
                largest_weight: highest(weights, f64::abs),
                quintiles: by_quintile(position, scratch),
                sectors: sector.map_or_else(Vec::new, |sector| by_sector(position, sector)),
                liquid_pnl: match liquid {
                    Some(liquid) => {
                        within(position, liquid.row(position.signal_day), &mut scratch.weights)
                    }
                    None => 0.0,
                },
            },
        )
    }
}

fn by_quintile(
    position: &Position,
    Scratch { ranker, ranks, .. }: &mut Scratch,
) -> [f64; QUINTILES] {
    ranks.resize(position.alpha.len(), 0.0);
    ranker.rank(position.alpha, ranks);
    let mut totals = [(0.0, 0.0); QUINTILES];
    for (&rank, &change) in zip(&*ranks, position.returns).filter(|(rank, _)| !rank.is_nan()) {
        let (sum, count) = &mut totals[((rank * QUINTILES as f32) as usize).min(QUINTILES - 1)];
        *sum += or_zero(change.into());
        *count += 1.0;
    }
    totals.map(|(sum, count)| sum / count)
}

fn by_sector(position: &Position, sector: &Group) -> Vec<f64> {
    let mut pnl = vec![0.0; sector.labels.len() + 1];
    let codes = sector.codes.row(position.signal_day);
    for (&code, (&weight, &change)) in zip(codes, zip(position.weights, position.returns)) {
        let slot = if code.is_nan() { sector.labels.len() } else { code as usize };
        pnl[slot] += BOOK * or_zero(weight * f64::from(change));
    }
    pnl
}

/// The PnL of the position, cut down to some stocks, made market neutral and scaled again.
#[inline(always)]
fn within(position: &Position, members: &[f32], weights: &mut Vec<f64>) -> f64 {
    weights.resize(members.len(), 0.0);
    zip_map(weights, members, position.alpha, |member, alpha| f64::from(member * alpha));
    // Sums of `f32` are exact, so equal weights cancel and leave no error to be scaled up.
    for (kept, &weight) in zip(&mut *weights, position.weights) {
        *kept = if kept.is_nan() { f64::NAN } else { f64::from(weight as f32) };
    }
    subtract_mean(weights);
    let size = gross(weights);
    fill_book(weights, size);
    position.earned(weights)
}

fn years(dates: &[Date], trial: &Trial, days: &[Day]) -> Vec<Year> {
    let mut start = 0;
    let years = dates.chunk_by(|a, b| a.year() == b.year()).map(|dates| {
        let year = start..start + dates.len();
        start = year.end;
        let usual = |count: fn(&Day) -> u32| {
            days[year.clone()].iter().map(count).map(f64::from).sum::<f64>() / year.len() as f64
        };
        Year {
            year: dates[0].year(),
            days: dates.len() as u32,
            pnl: total(&trial.pnl[year.clone()]),
            long_count: usual(|day| day.longs),
            short_count: usual(|day| day.shorts),
            metrics: Metrics::of(&trial.pnl[year.clone()], &trial.traded[year.clone()]),
        }
    });
    years.collect()
}

fn sectors(sector: &Group, days: &[Day]) -> Vec<SectorReturn> {
    let labels = sector.labels.iter().map(String::as_str).chain([NO_SECTOR]);
    let all = labels.enumerate().filter_map(|(code, label)| {
        let pnl: Vec<_> = days.iter().map(|day| day.sectors[code]).collect();
        let is_shown = code < sector.labels.len() || pnl.iter().any(|&day| day != 0.0);
        let returns = mean(&pnl) * DAYS_A_YEAR / CAPITAL;
        is_shown.then(|| SectorReturn { sector: label.into(), pnl: total(&pnl), returns })
    });
    all.collect()
}

/// From no cost upwards. The trial has been charged `charged` basis points already.
fn after_costs(trial: &Trial, charged: f64) -> Vec<AfterCosts> {
    let mut costs: Vec<_> = USUAL_COSTS.into_iter().chain([charged]).collect();
    costs.sort_by(f64::total_cmp);
    costs.dedup();
    let at_cost = |cost_bps: f64| {
        let further = (cost_bps - charged) / 1e4;
        let pnl = zip(&trial.pnl, &trial.traded).map(|(pnl, traded)| pnl - further * traded);
        AfterCosts { cost_bps, sharpe: sharpe(&pnl.collect::<Vec<_>>()) }
    };
    costs.into_iter().map(at_cost).collect()
}
