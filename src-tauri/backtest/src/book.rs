//! From a signal to each day's positions, and what they earn.

use std::ops::Range;

use rayon::prelude::*;

use crate::grid::finite;
use crate::kernels::{
    Groups, count, days_a_task, highest, map, or_zero, sum, sum_pairs, update, vectorised, zip_map,
};
use crate::stage::Grids;
use crate::{BOOK, Cancel, Error, Grid, Metrics, Neutralization, Panel, Program, Settings, Trial};

/// Neutralizing and scaling lift a clipped weight again, by less each round.
const TRUNCATION_ROUNDS: usize = 16;
/// A weight within this factor of the ceiling is left alone.
const TRUNCATION_SLACK: f64 = 1.0001;

#[derive(Clone, Copy)]
pub(crate) struct Book<'a> {
    pub panel: &'a Panel,
    pub settings: &'a Settings,
    alpha: &'a Grid,
    price: &'a Grid,
    neutral_in: Option<&'a Grid>,
    /// The days from a signal to the end of its PnL.
    lag: usize,
    cancel: &'a Cancel,
}

/// The position whose PnL ends on some day.
pub(crate) struct Position<'a> {
    /// The day of the signal that it came from, and that signal.
    pub signal_day: usize,
    pub alpha: &'a [f32],
    /// Shares of the book, 0 for a stock that is not held.
    pub weights: &'a [f64],
    before: &'a [f64],
    /// Over the time that it is held. A gap earns nothing.
    pub returns: &'a [f32],
}

impl<'a> Book<'a> {
    pub(crate) fn new(
        panel: &'a Panel,
        program: &'a Program,
        grids: &'a Grids,
        cancel: &'a Cancel,
    ) -> Self {
        Self {
            panel,
            settings: program.settings(),
            alpha: grids.get(program.alpha),
            price: grids.get(program.price),
            neutral_in: program.neutral_in.map(|id| grids.get(id)),
            lag: program.settings().fill.lag(),
            cancel,
        }
    }

    pub(crate) fn one_day_late(self) -> Self {
        Self { lag: self.lag + 1, ..self }
    }

    pub(crate) fn trial(&self) -> Result<Trial, Error> {
        let period = self.period()?;
        let days = self.each_day(period.clone(), |(): &mut (), position| {
            vectorised(
                #[inline(always)]
                || (position.earned(position.weights), position.traded()),
            )
        })?;
        let first_trade = days.iter().position(|&(_, traded)| traded > 0.0);
        let idle = first_trade.filter(|_| self.settings.from.is_none()).unwrap_or(0);
        let cost = self.settings.cost_bps / 1e4;
        let (pnl, traded): (Vec<_>, Vec<_>) =
            days[idle..].iter().map(|&(earned, traded)| (earned - cost * traded, traded)).unzip();
        Ok(Trial {
            metrics: Metrics::of(&pnl, &traded),
            first_day: period.start + idle,
            pnl,
            traded,
        })
    }

    /// Measures the positions whose PnL ends on those days. Each thread has a scratch of its own.
    pub(crate) fn each_day<S: Default, T: Send>(
        &self,
        days: Range<usize>,
        measure: impl Fn(&mut S, &Position) -> T + Sync,
    ) -> Result<Vec<T>, Error> {
        let symbols = self.panel.symbols().len();
        let length = days_a_task(days.len(), symbols);
        let parts = days.clone().into_par_iter().step_by(length).map(|first| {
            let (mut groups, mut scratch) = (Groups::default(), S::default());
            let (mut weights, mut before) = (vec![0.0; symbols], vec![0.0; symbols]);
            let mut returns = vec![0.0; symbols];
            if let Some(day) = first.checked_sub(self.lag + 1) {
                self.weigh(day, &mut groups, &mut weights);
            }
            let part =
                (first..days.end.min(first + length)).take_while(|_| !self.cancel.is_cancelled());
            let measured = part.map(|day| {
                let signal_day = day - self.lag;
                std::mem::swap(&mut weights, &mut before);
                self.weigh(signal_day, &mut groups, &mut weights);
                self.find_returns(day, &mut returns);
                let alpha = self.alpha.row(signal_day);
                let position = Position {
                    signal_day,
                    alpha,
                    weights: &weights,
                    before: &before,
                    returns: &returns,
                };
                measure(&mut scratch, &position)
            });
            measured.collect()
        });
        let parts: Vec<Vec<T>> = parts.collect();
        self.cancel.check()?;
        Ok(parts.into_iter().flatten().collect())
    }

    /// The days between `from` and `to` on which a PnL can end.
    fn period(&self) -> Result<Range<usize>, Error> {
        let (dates, Settings { from, to, .. }) = (self.panel.dates(), self.settings);
        let start = from.map_or(0, |from| dates.partition_point(|&date| date < from)).max(self.lag);
        let end = to.map_or(dates.len(), |to| dates.partition_point(|&date| date <= to));
        if start >= end {
            return Err(Error::NoDays { first: dates[0], last: dates[dates.len() - 1] });
        }
        Ok(start..end)
    }

    fn find_returns(&self, day: usize, returns: &mut [f32]) {
        let (entry, exit) = (self.price.row(day - 1), self.price.row(day));
        vectorised(
            #[inline(always)]
            || zip_map(returns, entry, exit, |entry, exit| finite((exit - entry) / entry)),
        );
    }

    /// Neutralizes, truncates and scales that day's signal.
    fn weigh(&self, day: usize, groups: &mut Groups, weights: &mut [f64]) {
        let alpha = self.alpha.row(day);
        vectorised(
            #[inline(always)]
            || {
                if let Some(codes) = self.neutral_in {
                    groups.divide(codes.row(day), alpha);
                }
                map(weights, alpha, f64::from);
                let mut size = self.neutralize(groups, weights);
                if self.settings.truncation > 0.0 {
                    size = self.truncate(groups, weights, size);
                }
                fill_book(weights, size);
            },
        );
    }

    /// Both return the gross size of the weights that they leave.
    #[inline(always)]
    fn neutralize(&self, groups: &mut Groups, weights: &mut [f64]) -> f64 {
        match (&self.settings.neutralization, self.neutral_in) {
            (Neutralization::None, _) => {}
            (_, None) => subtract_mean(weights),
            (_, Some(_)) => groups.neutralize(weights),
        }
        gross(weights)
    }

    #[inline(always)]
    fn truncate(&self, groups: &mut Groups, weights: &mut [f64], mut size: f64) -> f64 {
        // A ceiling that so few stocks cannot meet would only magnify rounding errors.
        let held = count(weights, |weight| weight.abs() > 0.0);
        let ceiling = self.settings.truncation.max(f64::from(held).recip());
        for _ in 0..TRUNCATION_ROUNDS {
            let most = ceiling * size;
            if size == 0.0 || highest(weights, f64::abs) <= most * TRUNCATION_SLACK {
                break;
            }
            update(weights, |weight| weight.clamp(-most, most));
            size = self.neutralize(groups, weights);
        }
        size
    }
}

impl Position<'_> {
    /// The dollars that those weights would earn in its place.
    #[inline(always)]
    pub(crate) fn earned(&self, weights: &[f64]) -> f64 {
        BOOK * sum_pairs(weights, self.returns, |weight, change| {
            or_zero(weight * f64::from(change))
        })
    }

    #[inline(always)]
    fn traded(&self) -> f64 {
        BOOK * sum_pairs(self.weights, self.before, |weight, before| (weight - before).abs())
    }
}

/// These three pass over gaps.
#[inline(always)]
pub(crate) fn subtract_mean(weights: &mut [f64]) {
    let mean = sum(weights, or_zero) / f64::from(count(weights, |weight| !weight.is_nan()));
    update(weights, |weight| weight - mean);
}

#[inline(always)]
pub(crate) fn gross(weights: &[f64]) -> f64 {
    sum(weights, |weight| or_zero(weight.abs()))
}

/// Scales weights of that gross size to 1, and turns gaps into 0.
#[inline(always)]
pub(crate) fn fill_book(weights: &mut [f64], size: f64) {
    let factor = size.recip();
    update(weights, |weight| or_zero(weight * factor));
}
