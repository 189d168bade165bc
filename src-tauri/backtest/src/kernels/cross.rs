//! Operations across the stocks of one day.

use super::{Ranker, count, map, or_zero, sum};
use crate::grid::finite;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Cross {
    Rank,
    ZScore,
    Normalize {
        divides: bool,
        limit: f64,
    },
    Winsorize {
        deviations: f64,
    },
    /// A side without a total of its own is scaled as if both were to sum to `both`.
    Scale {
        both: f64,
        long: Option<f64>,
        short: Option<f64>,
    },
    /// These two give every stock the same figure.
    Count,
    TotalSize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Largest {
    Count(usize),
    Third,
}

impl Cross {
    #[inline(always)]
    pub(super) fn apply(self, x: &[f32], ranker: &mut Ranker, out: &mut [f32]) {
        match self {
            Self::Rank => ranker.rank(x, out),
            Self::ZScore => {
                let (count, mean) = count_and_mean(x);
                let factor = (count / squares(x, mean)).sqrt();
                map(out, x, |x| finite(((f64::from(x) - mean) * factor) as f32));
            }
            Self::Normalize { divides, limit } => {
                let (count, mean) = count_and_mean(x);
                let factor = if divides { ((count - 1.0) / squares(x, mean)).sqrt() } else { 1.0 };
                map(out, x, |x| {
                    finite(within((f64::from(x) - mean) * factor, -limit, limit) as f32)
                });
            }
            Self::Winsorize { deviations } => {
                let (count, mean) = count_and_mean(x);
                let reach = deviations * (squares(x, mean) / count).sqrt();
                map(out, x, |x| within(x, (mean - reach) as f32, (mean + reach) as f32));
            }
            Self::Scale { both, long, short } => {
                let longs = sum(x, |x| if x > 0.0 { x.into() } else { 0.0 });
                let shorts = -sum(x, |x| if x < 0.0 { x.into() } else { 0.0 });
                let shared = both / (longs + shorts);
                let up = long.map_or(shared, |total| total / longs);
                let down = short.map_or(shared, |total| total / shorts);
                map(out, x, |x| {
                    let factor = if x > 0.0 {
                        up
                    } else if x < 0.0 {
                        down
                    } else {
                        shared
                    };
                    finite((f64::from(x) * factor) as f32)
                });
            }
            Self::Count => out.fill(count(x, |x| !x.is_nan()) as f32),
            Self::TotalSize => out.fill(finite(sum(x, |x| or_zero(x.abs().into())) as f32)),
        }
    }
}

impl Largest {
    /// Ties go to the name that sorts first, so that the order of the symbols does not matter.
    pub(super) fn apply(self, x: &[f32], symbols: &[String], out: &mut [f32]) {
        let mut present: Vec<f32> = x.iter().copied().filter(|x| !x.is_nan()).collect();
        let wanted = match self {
            Self::Count(count) => count.min(present.len()),
            Self::Third => present.len().div_ceil(3),
        };
        let Some(last) = wanted.checked_sub(1) else { return out.fill(f32::NAN) };
        let least = *present.select_nth_unstable_by(last, |a, b| b.total_cmp(a)).1;
        map(out, x, |x| if x > least { 1.0 } else { f32::NAN });
        let mut tied: Vec<_> = (0..x.len()).filter(|&at| x[at] == least).collect();
        tied.sort_unstable_by_key(|&at| &symbols[at]);
        tied[..wanted - count(x, |x| x > least) as usize].iter().for_each(|&at| out[at] = 1.0);
    }
}

pub(super) fn densify(x: &[f32], out: &mut [f32]) {
    let mut distinct: Vec<f32> = x.iter().copied().filter(|x| !x.is_nan()).collect();
    distinct.sort_unstable_by(f32::total_cmp);
    distinct.dedup();
    map(out, x, |x| if x.is_nan() { x } else { distinct.partition_point(|&less| less < x) as f32 });
}

/// Unlike `clamp`, it takes bounds that are NaN.
#[inline(always)]
pub(super) fn within<T: PartialOrd>(x: T, least: T, most: T) -> T {
    let x = if x < least { least } else { x };
    if x > most { most } else { x }
}

#[inline(always)]
fn count_and_mean(x: &[f32]) -> (f64, f64) {
    let count = f64::from(count(x, |x| !x.is_nan()));
    (count, sum(x, |x| or_zero(x.into())) / count)
}

#[inline(always)]
fn squares(x: &[f32], mean: f64) -> f64 {
    sum(x, |x| or_zero((f64::from(x) - mean) * (f64::from(x) - mean)))
}
