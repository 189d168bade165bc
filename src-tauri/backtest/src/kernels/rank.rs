//! Exact ranks without a sort.
//!
//! One pass deals the values into about as many buckets as there are values, by a curve that is
//! fitted to a sample and never falls. That leaves each value within a few places of where it
//! belongs, and comparing it with those neighbours, eight values at a time, gives its rank. The
//! curve decides only the speed: a crowded bucket is ranked by itself.

use std::iter::zip;
use std::ops::Range;

use super::lanes::{count, map, vectorised, whole};

/// How many neighbours on each side a value is compared with.
const REACH: usize = 6;
/// Up to this many values, comparing all pairs is quickest.
const FEW: usize = 80;
const SAMPLE: usize = 24;
const MOST_BUCKETS: usize = 1 << 20;

/// It keeps its buffers from row to row.
#[derive(Default)]
pub(crate) struct Ranker {
    /// Each value's bucket, and later its place in `dealt`.
    places: Vec<u32>,
    /// Each bucket's size, and later its next free place. The last is for the gaps.
    buckets: Vec<u32>,
    crowded: Vec<Range<usize>>,
    /// The values by bucket, between margins of gaps.
    dealt: Vec<f32>,
    ranks: Vec<f32>,
}

/// From places to ranks between 0 and 1. Places are counted in halves, as ties share theirs.
#[derive(Clone, Copy)]
struct Scale {
    last_half_place: f32,
}

/// An S-shaped curve, with a slope of its own on each side of the median.
#[derive(Clone, Copy)]
struct Curve {
    median: f32,
    below: f32,
    above: f32,
}

impl Ranker {
    /// From 0 to 1. Ties share the mean of their places, a lone value gets 0.5, and gaps stay.
    pub(crate) fn rank(&mut self, x: &[f32], out: &mut [f32]) {
        vectorised(
            #[inline(always)]
            || {
                let present = count(x, |x| !x.is_nan()) as usize;
                let scale = Scale { last_half_place: 2.0 * (present as f32 - 1.0) };
                if present < 2 {
                    map(out, x, |x| if x.is_nan() { x } else { 0.5 });
                } else if x.len() <= FEW {
                    by_all_pairs(x, 0, scale, out);
                } else {
                    self.deal(x, present);
                    self.rank_dealt(scale);
                    let ranks = &self.ranks[..];
                    map(out, &self.places, |place| ranks[place as usize]);
                }
            },
        );
    }

    #[inline(always)]
    fn deal(&mut self, x: &[f32], present: usize) {
        let half = (present / 2).min(MOST_BUCKETS / 2);
        let (curve, for_gaps) = (Curve::of(x), 2 * half + 1);
        self.places.resize(x.len(), 0);
        map(&mut self.places, x, |x| {
            whole(if x.is_nan() { for_gaps as f32 } else { curve.at(x) * half as f32 })
        });

        self.buckets.clear();
        self.buckets.resize(for_gaps + 1, 0);
        let (buckets, places) = (&mut self.buckets[..], &mut self.places[..]);
        for &bucket in &*places {
            buckets[bucket as usize] += 1;
        }
        self.crowded.clear();
        let mut start = 0;
        for bucket in &mut buckets[..for_gaps] {
            let size = std::mem::replace(bucket, start);
            if size as usize > REACH + 1 {
                self.crowded.push(start as usize..(start + size) as usize);
            }
            start += size;
        }
        buckets[for_gaps] = start;

        self.dealt.resize(x.len() + 2 * REACH, f32::NAN);
        let (dealt, margin) = self.dealt[REACH..].split_at_mut(x.len());
        margin.fill(f32::NAN);
        for (place, &x) in zip(places, x) {
            let next = &mut buckets[*place as usize];
            (*place, *next) = (*next, *next + 1);
            dealt[*place as usize] = x;
        }
    }

    #[inline(always)]
    fn rank_dealt(&mut self, scale: Scale) {
        let length = self.places.len();
        self.ranks.resize(length, 0.0);
        let (ranks, dealt) = (&mut self.ranks[..length], &self.dealt[..length + 2 * REACH]);
        for (place, (rank, near)) in
            zip(&mut *ranks, dealt.array_windows::<{ 2 * REACH + 1 }>()).enumerate()
        {
            let x = near[REACH];
            let mut half_places = 2 * place as i32;
            for step in 1..=REACH {
                let (before, after) = (near[REACH - step], near[REACH + step]);
                half_places += halves_above(x, after) - halves_above(before, x);
            }
            *rank = scale.rank(x, half_places);
        }
        for bucket in &self.crowded {
            let (x, out) = (&dealt[REACH..][bucket.clone()], &mut ranks[bucket.clone()]);
            if count(x, |other| other != x[0]) == 0 {
                out.fill(scale.of_ties(x[0], bucket.start, x.len()));
            } else if x.len() <= FEW {
                by_all_pairs(x, bucket.start, scale, out);
            } else {
                by_sorting(x, bucket.start, scale, out);
            }
        }
    }
}

impl Scale {
    #[inline(always)]
    fn rank(self, x: f32, half_places: i32) -> f32 {
        if x.is_nan() { x } else { half_places as f32 / self.last_half_place }
    }

    #[inline(always)]
    fn of_ties(self, x: f32, first_place: usize, ties: usize) -> f32 {
        self.rank(x, (2 * first_place + ties - 1) as i32)
    }
}

impl Curve {
    #[inline(always)]
    fn of(x: &[f32]) -> Self {
        let (mut sample, mut taken) = ([f32::NAN; SAMPLE], 0);
        for part in x.chunks_exact(x.len() / SAMPLE).take(SAMPLE) {
            if let Some(&value) = part.iter().find(|value| !value.is_nan()) {
                sample[taken] = value;
                taken += 1;
            }
        }
        // Counting takes no branches, where a sort this small is mostly wrong guesses.
        let mut below = [0u32; SAMPLE];
        for &other in &sample[..taken] {
            for at in 0..SAMPLE {
                below[at] += u32::from(other < sample[at]);
            }
        }
        let mut sorted = [f32::MIN; SAMPLE];
        zip(below, &sample[..taken]).for_each(|(place, &value)| sorted[place as usize] = value);
        // Ties all took the first of their places.
        let quantile = |sixths: usize| {
            *sorted[..=taken * sixths / 6].iter().rfind(|&&value| value > f32::MIN).unwrap_or(&0.0)
        };
        let (low, median, high) = (quantile(1), quantile(3), quantile(5));
        let slope = |reach: f32| {
            [reach, high - low, median.abs()]
                .into_iter()
                .map(f32::recip)
                .find(|slope| slope.is_normal() && *slope > 0.0)
                .unwrap_or(1.0)
        };
        Self { median, below: slope(median - low), above: slope(high - median) }
    }

    /// From 0 to 2. Each step keeps the order of its inputs even when it rounds.
    #[inline(always)]
    fn at(self, x: f32) -> f32 {
        let distance = x - self.median;
        let slope = if distance < 0.0 { self.below } else { self.above };
        let tail = 1.0 / (1.0 + distance.abs() * slope);
        if distance < 0.0 { tail } else { 2.0 - tail }
    }
}

/// 2 if `x` is above `other`, 1 if they tie, and otherwise 0.
#[inline(always)]
fn halves_above(x: f32, other: f32) -> i32 {
    i32::from(x > other) + i32::from(x >= other)
}

#[inline(always)]
fn by_all_pairs(x: &[f32], first_place: usize, scale: Scale, out: &mut [f32]) {
    const WIDTH: usize = 16;
    for (some, out) in zip(x.chunks(WIDTH), out.chunks_mut(WIDTH)) {
        let mut lanes = [f32::NAN; WIDTH];
        lanes[..some.len()].copy_from_slice(some);
        // Each value will tie with itself.
        let mut half_places = [2 * first_place as i32 - 1; WIDTH];
        for &other in x {
            for lane in 0..WIDTH {
                half_places[lane] += halves_above(lanes[lane], other);
            }
        }
        for (out, (&x, half_places)) in zip(out, zip(some, half_places)) {
            *out = scale.rank(x, half_places);
        }
    }
}

fn by_sorting(x: &[f32], mut place: usize, scale: Scale, out: &mut [f32]) {
    let mut sorted: Vec<(f32, u32)> = zip(x.iter().copied(), 0..).collect();
    sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    for ties in sorted.chunk_by(|a, b| a.0 == b.0) {
        let rank = scale.of_ties(ties[0].0, place, ties.len());
        ties.iter().for_each(|&(_, at)| out[at as usize] = rank);
        place += ties.len();
    }
}
