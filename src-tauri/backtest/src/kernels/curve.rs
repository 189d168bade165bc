//! A cheap guess at how a row's values are distributed, by which ranks deal them into buckets.

use std::iter::zip;

/// Rows are at least this long.
const SAMPLE: usize = 24;

/// An S-shaped curve, with a slope of its own on each side of the median.
#[derive(Clone, Copy)]
pub(super) struct Curve {
    median: f32,
    below: f32,
    above: f32,
}

impl Curve {
    #[inline(always)]
    pub(super) fn of(x: &[f32]) -> Self {
        let (mut sample, mut taken) = ([f32::NAN; SAMPLE], 0);
        for part in x.chunks_exact(x.len() / SAMPLE).take(SAMPLE) {
            if let Some(&value) = part.iter().find(|value| !value.is_nan()) {
                sample[taken] = value;
                taken += 1;
            }
        }
        // Counting takes no branches, where a sort this small is mostly wrong guesses.
        let mut places = [0.0; SAMPLE];
        for &other in &sample[..taken] {
            for (place, value) in zip(&mut places, sample) {
                *place += if other < value { 1.0 } else { 0.0 };
            }
        }
        let mut sorted = [None; SAMPLE];
        zip(places, &sample[..taken])
            .for_each(|(place, &value)| sorted[place as usize] = Some(value));
        // Ties all took the first of their places.
        let [low, median, high] = [1, 3, 5].map(|sixths| {
            sorted[..=taken * sixths / 6].iter().rev().find_map(|&value| value).unwrap_or(0.0)
        });
        let slope = |reach: f32| {
            let slopes = [reach, high - low, median.abs()].map(f32::recip);
            slopes.into_iter().find(|slope| slope.is_normal()).unwrap_or(1.0)
        };
        Self { median, below: slope(median - low), above: slope(high - median) }
    }

    /// From 0 to 2. It never falls, since each step keeps the order of its inputs as it rounds.
    #[inline(always)]
    pub(super) fn at(self, x: f32) -> f32 {
        let distance = x - self.median;
        let slope = if distance < 0.0 { self.below } else { self.above };
        let tail = 1.0 / (1.0 + distance.abs() * slope);
        if distance < 0.0 { tail } else { 2.0 - tail }
    }
}
