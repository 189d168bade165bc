//! Operations that carry something from each day to the next.

use std::iter::zip;

use super::{Output, Part, vectorised};
use crate::Grid;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scan {
    /// Over when to enter, the series, and when to exit.
    TradeWhen,
    /// Over the series and the size of a step.
    Hump,
    DaysFromChange,
    LastDifferent {
        days: usize,
    },
    KthLatest {
        k: usize,
        days: usize,
    },
}

impl Scan {
    /// On one thread: a day takes no longer to compute than to fetch.
    pub(crate) fn apply(self, inputs: &[&Grid], output: Output) {
        match self {
            Self::TradeWhen => scan(inputs, output, |[held], [enter, x, exit], _| {
                let held = if exit > 0.0 {
                    f32::NAN
                } else if enter > 0.0 {
                    x
                } else {
                    held
                };
                ([held], held)
            }),
            Self::Hump => scan(inputs, output, |[held], [x, step, _], _| {
                let change = x - held;
                let moved = if change.abs() > step { held + step.copysign(change) } else { held };
                let held = if change.is_nan() { x } else { moved };
                ([held], held)
            }),
            Self::DaysFromChange => scan(inputs, output, |[value, since], [x, ..], day| {
                let is_change = !x.is_nan() & (x != value);
                let (value, since) =
                    (if is_change { x } else { value }, if is_change { day } else { since });
                ([value, since], if x.is_nan() { x } else { day - since })
            }),
            Self::LastDifferent { days } => {
                scan(inputs, output, move |[value, seen, other, other_seen], [x, ..], day| {
                    let is_change = !x.is_nan() & (x != value);
                    let (other, other_seen) =
                        if is_change { (value, seen) } else { (other, other_seen) };
                    let (value, seen) = if x.is_nan() { (value, seen) } else { (x, day) };
                    let is_found = !x.is_nan() & (day - other_seen < days as f32);
                    ([value, seen, other, other_seen], if is_found { other } else { f32::NAN })
                });
            }
            Self::KthLatest { k, days } => kth_latest(inputs[0], k, days, output),
        }
    }
}

/// `step` takes what is carried, which starts as gaps, then today's inputs and the day's number.
fn scan<const N: usize>(
    inputs: &[&Grid],
    output: Output,
    step: impl Fn([f32; N], [f32; 3], f32) -> ([f32; N], f32),
) {
    let mut carried = vec![[f32::NAN; N]; output.symbols];
    for (day, out) in (Part { first_day: 0, output }).blocks(1) {
        let [x, y, z] = [0, 1, 2].map(|input| inputs[input.min(inputs.len() - 1)].row(day));
        vectorised(
            #[inline(always)]
            || {
                for ((carried, out), (&x, (&y, &z))) in
                    zip(zip(&mut carried, out), zip(x, zip(y, z)))
                {
                    (*carried, *out) = step(*carried, [x, y, z], day as f32);
                }
            },
        );
    }
}

/// Each symbol's k-th latest value only ever moves forward, to the next day that has one.
fn kth_latest(x: &Grid, k: usize, days: usize, output: Output) {
    let mut progress = vec![(0, 0); output.symbols];
    for (day, out) in (Part { first_day: 0, output }).blocks(1) {
        for (at, ((seen, kth_day), out)) in zip(&mut progress, out).enumerate() {
            if !x.row(day)[at].is_nan() {
                *seen += 1;
                *kth_day += usize::from(*seen > k);
                while x.row(*kth_day)[at].is_nan() {
                    *kth_day += 1;
                }
            }
            let is_found = *seen >= k && day - *kth_day < days;
            *out = if is_found { x.row(*kth_day)[at] } else { f32::NAN };
        }
    }
}
