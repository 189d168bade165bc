//! BRAIN's figures for a run of daily PnL.

use serde::{Deserialize, Serialize};

/// The dollars held each day, long and short together. Nothing is reinvested.
pub const BOOK: f64 = 20e6;
pub const DAYS_A_YEAR: f64 = 250.0;

/// Returns and drawdowns are shares of this.
pub(crate) const CAPITAL: f64 = BOOK / 2.0;
/// Fitness gives no credit for trading less than this.
const LEAST_TURNOVER: f64 = 0.125;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "LocalMetrics")]
pub struct Metrics {
    /// 0 if the PnL never varies.
    pub sharpe: f64,
    /// `None` if it never trades.
    pub fitness: Option<f64>,
    /// The share of the book traded on an average day, from 0 to 2.
    pub turnover: f64,
    /// A year's PnL as a share of half the book.
    pub returns: f64,
    /// The largest fall from a peak, as a share of half the book.
    pub drawdown: f64,
    /// The PnL for each dollar traded.
    pub margin: f64,
}

/// What a search or a ledger needs of a backtest.
#[derive(Debug, Clone, PartialEq)]
pub struct Trial {
    pub metrics: Metrics,
    /// Where the first measured day is in the panel's dates.
    pub first_day: usize,
    /// Dollars for each measured day, after costs.
    pub pnl: Vec<f64>,
    /// The dollars traded into each measured day's position.
    pub traded: Vec<f64>,
}

impl Metrics {
    /// From the dollars earned and traded on each day.
    pub fn of(pnl: &[f64], traded: &[f64]) -> Self {
        let (sharpe, turnover) = (sharpe(pnl), mean(traded) / BOOK);
        let returns = mean(pnl) * DAYS_A_YEAR / CAPITAL;
        let trades = turnover > 0.0;
        Self {
            sharpe,
            fitness: trades.then(|| sharpe * (returns.abs() / turnover.max(LEAST_TURNOVER)).sqrt()),
            turnover,
            returns,
            drawdown: drawdowns(pnl).fold(0.0, f64::max),
            margin: if trades { mean(pnl) / mean(traded) } else { 0.0 },
        }
    }
}

pub(crate) fn sharpe(pnl: &[f64]) -> f64 {
    if pnl.iter().all(|day| *day == pnl[0]) {
        return 0.0;
    }
    let mean = mean(pnl);
    let squares: f64 = pnl.iter().map(|day| (day - mean) * (day - mean)).sum();
    DAYS_A_YEAR.sqrt() * mean / (squares / (pnl.len() - 1) as f64).sqrt()
}

/// 0 for no values.
pub(crate) fn mean(values: &[f64]) -> f64 {
    total(values) / values.len().max(1) as f64
}

/// Unlike `sum`, it gives 0 rather than -0 for no values.
pub(crate) fn total(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |total, value| total + value)
}

pub(crate) fn cumulative(pnl: &[f64]) -> impl Iterator<Item = f64> {
    pnl.iter().scan(0.0, |total, day| {
        *total += day;
        Some(*total)
    })
}

/// The peak starts at 0, so a loss on the first day counts.
pub(crate) fn drawdowns(pnl: &[f64]) -> impl Iterator<Item = f64> {
    cumulative(pnl).scan(0.0, |peak, total| {
        *peak = total.max(*peak);
        Some((*peak - total) / CAPITAL)
    })
}
