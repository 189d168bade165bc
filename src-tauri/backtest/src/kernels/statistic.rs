//! Each statistic of a window, from the summary of its days.

use super::Output;
use super::summary::{Extremes, Latest, Pairs, Peak, Placed, Product, Spread, Total};
use super::window::{Cell, Window};
use super::window_rank::rank_in_window;
use crate::Grid;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Statistic {
    Count,
    Gaps,
    Sum,
    Mean,
    LessMean,
    Product,
    /// A gap counts as 0 and keeps its weight.
    Decay,
    /// A gap has no weight.
    DenseDecay,
    Min,
    Max,
    Scale,
    ArgMin,
    ArgMax,
    Latest,
    Deviation,
    ZScore,
    Rank,
    Covariance,
    Correlation,
    /// Of the first input on the second. The number is BRAIN's `rettype`.
    Regression(usize),
}

impl Statistic {
    pub(crate) fn apply(self, inputs: &[&Grid], days: usize, out: Output) {
        let window = Window { x: inputs[0], y: inputs[inputs.len() - 1], days };
        let length = days as f64;
        match self {
            Self::Count => window.slide::<Total, _>(out, |[count, _], _| count),
            Self::Gaps => window.slide::<Total, _>(out, |[count, _], today| today.span - count),
            Self::Sum => window.slide::<Total, _>(out, |[count, sum], _| given(count, 1.0, sum)),
            Self::Mean => window.slide::<Total, _>(out, |[count, sum], _| sum / count),
            Self::LessMean => {
                window.slide::<Total, _>(out, |[count, sum], today| today.x - sum / count)
            }
            Self::Product => {
                window.slide::<Product, _>(out, |[count, all], _| given(count, 1.0, all))
            }
            Self::Decay => window.slide::<Placed, _>(out, move |[count, _, sum, placed], today| {
                let weights = today.span * (length - 0.5 * (today.span - 1.0));
                given(count, 1.0, ((length - today.place) * sum + placed) / weights)
            }),
            Self::DenseDecay => {
                window.slide::<Placed, _>(out, move |[count, places, sum, placed], today| {
                    let at_cut = length - today.place;
                    (at_cut * sum + placed) / (at_cut * count + places)
                })
            }
            Self::Min => window.slide::<Extremes, _>(out, |[low, _], _| low),
            Self::Max => window.slide::<Extremes, _>(out, |[_, high], _| high),
            Self::Scale => window
                .slide::<Extremes, _>(out, |[low, high], today| (today.x - low) / (high - low)),
            Self::ArgMin => {
                window.slide::<Peak<-1>, _>(out, |[_, place], today| today.place - place)
            }
            Self::ArgMax => {
                window.slide::<Peak<1>, _>(out, |[_, place], today| today.place - place)
            }
            Self::Latest => window.slide::<Latest, _>(out, |[value, _], _| value),
            Self::Deviation => window
                .slide::<Spread, _>(out, |x, _| given(x[0], 2.0, Spread::scatter(x).sqrt() / x[0])),
            Self::ZScore => window.slide::<Spread, _>(out, |x, today| {
                Spread::excess(x, today.x) / Spread::scatter(x).sqrt()
            }),
            Self::Rank => rank_in_window(window.x, days, out),
            Self::Covariance => window.slide::<Pairs, _>(out, |pairs, _| {
                let ([count, ..], _, shared) = Pairs::spreads(pairs);
                given(count, 2.0, shared / (count * count))
            }),
            Self::Correlation => window.slide::<Pairs, _>(out, |pairs, _| {
                let (x, y, shared) = Pairs::spreads(pairs);
                shared / (Spread::scatter(x) * Spread::scatter(y)).sqrt()
            }),
            Self::Regression(part @ 0..=3) => {
                window.slide::<Pairs, _>(
                    out,
                    #[inline(always)]
                    move |pairs, today| line(pairs, today, part),
                );
            }
            Self::Regression(part) => window.slide::<Pairs, _>(
                out,
                #[inline(always)]
                move |pairs, _| fit(pairs, part),
            ),
        }
    }
}

/// A gap, unless there are enough values.
#[inline(always)]
fn given(count: f64, least: f64, value: f64) -> f64 {
    if count >= least { value } else { f64::NAN }
}

/// Today's residual, the intercept, the slope, or today's fitted value.
#[inline(always)]
fn line(pairs: [f64; 8], today: Cell, part: usize) -> f64 {
    let (y, x, shared) = Pairs::spreads(pairs);
    let slope = shared / Spread::scatter(x);
    // The intercept and the fitted value are what the residual of a y of 0 lacks.
    let (at_y, at_x) =
        (if part == 0 { today.x } else { 0.0 }, if part == 1 { 0.0 } else { today.y });
    let residual = (Spread::excess(y, at_y) - slope * Spread::excess(x, at_x)) / x[0];
    if part == 2 {
        slope
    } else if part == 0 {
        residual
    } else {
        -residual
    }
}

/// The squared errors, the total squares, R², the mean squared error, or the standard error of the
/// slope or of the intercept.
#[inline(always)]
fn fit(pairs: [f64; 8], part: usize) -> f64 {
    let (y, x, shared) = Pairs::spreads(pairs);
    let (count, of_x, of_y) = (x[0], Spread::scatter(x), Spread::scatter(y));
    let explained = shared * shared / of_x;
    let unexplained = if explained > of_y { 0.0 } else { of_y - explained };
    let variance = unexplained / (count * (count - 2.0));
    let sum_of_x = Spread::excess(x, 0.0);
    match part {
        4 => unexplained / count,
        5 => {
            if of_x > 0.0 {
                of_y / count
            } else {
                f64::NAN
            }
        }
        6 => explained / of_y,
        7 => variance,
        8 => (variance * count / of_x).sqrt(),
        _ => (variance * (1.0 + sum_of_x * sum_of_x / of_x) / count).sqrt(),
    }
}
