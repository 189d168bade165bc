//! Exact ranks without a sort.
//!
//! One pass deals the values into about as many buckets as there are values, by a curve that is
//! fitted to a sample and never falls. That leaves each value within a few places of where it
//! belongs, and comparing it with those neighbours, a block at a time, gives its rank. The curve
//! decides only the speed: a crowded bucket is ranked by itself.
//!
//! A value's *lead* is how many others it is above, less how many it is below.

use std::iter::zip;

use pulp::{Simd, WithSimd};

use super::compare::{Block, WIDTH, leads};
use super::curve::Curve;
use super::lanes::{count, map, whole, zip_map};

/// How many neighbours on each side a value is compared with.
const REACH: usize = 7;
/// Up to this many values, comparing all pairs is quickest.
const FEW: usize = 128;
const MOST_BUCKETS: usize = 1 << 20;

/// It keeps its buffers from row to row.
#[derive(Default)]
pub(crate) struct Ranker {
    buckets: Vec<u32>,
    /// Each value's place in its bucket, and later in `dealt`.
    places: Vec<u32>,
    /// Each bucket's size, and later where it starts. The last is for the gaps.
    starts: Vec<u32>,
    /// The values by bucket, with margins of infinity.
    dealt: Vec<f32>,
    /// Twice the place that each of those would have in order, since ties share theirs.
    half_places: Vec<i32>,
}

struct Task<'a> {
    ranker: &'a mut Ranker,
    x: &'a [f32],
    out: &'a mut [f32],
}

impl Ranker {
    /// From 0 to 1. Ties share the mean of their places, a lone value gets 0.5, and gaps stay.
    pub(crate) fn rank(&mut self, x: &[f32], out: &mut [f32]) {
        pulp::Arch::new().dispatch(Task { ranker: self, x, out });
    }

    /// Returns the size of the fullest bucket.
    #[inline(always)]
    fn deal(&mut self, x: &[f32], present: usize) -> usize {
        let half = present.min(MOST_BUCKETS) / 2;
        let (curve, for_gaps) = (Curve::of(x), 2 * half + 1);
        let buckets = sized(&mut self.buckets, x.len());
        map(buckets, x, |x| {
            whole(if x.is_nan() { for_gaps as f32 } else { curve.at(x) * half as f32 })
        });

        let (starts, places) =
            (sized(&mut self.starts, for_gaps + 1), sized(&mut self.places, x.len()));
        starts.fill(0);
        for (place, &bucket) in zip(&mut *places, &*buckets) {
            let size = &mut starts[bucket as usize];
            (*place, *size) = (*size, *size + 1);
        }
        let fullest = starts[..for_gaps].iter().fold(0, |most, &size| most.max(size));
        let mut start = 0;
        for size in &mut *starts {
            start += std::mem::replace(size, start);
        }

        let (before, dealt) =
            sized(&mut self.dealt, x.len() + 2 * REACH + WIDTH).split_at_mut(REACH);
        // As one loop, these two take longer: each write would hold up the next lookup.
        for (place, &bucket) in zip(&mut *places, &*buckets) {
            *place += starts[bucket as usize];
        }
        for (&place, &x) in zip(&*places, x) {
            dealt[place as usize] = x;
        }
        before.fill(f32::NEG_INFINITY);
        dealt[present..].fill(f32::INFINITY);
        fullest as usize
    }

    /// A value that is in its place leads the neighbours before it and trails as many after it.
    #[inline(always)]
    fn compare_neighbours(&mut self, simd: impl Simd, present: usize) {
        let half_places = sized(&mut self.half_places, self.places.len().next_multiple_of(WIDTH));
        let blocks = half_places[..present.next_multiple_of(WIDTH)].as_chunks_mut::<WIDTH>().0;
        let surroundings = self.dealt.array_windows::<{ WIDTH + 2 * REACH }>().step_by(WIDTH);
        let mut own: [i32; WIDTH] = std::array::from_fn(|lane| 2 * lane as i32);
        for (out, near) in zip(blocks, surroundings) {
            let block = |at: usize| -> Block { std::array::from_fn(|lane| near[at + lane]) };
            let others = (0..2 * REACH).map(|at| block(at + usize::from(at >= REACH)));
            zip_map(out, &own, &leads(simd, &block(REACH), others), |own, lead| own + lead);
            super::update(&mut own, |own| own + 2 * WIDTH as i32);
        }
    }

    #[inline(always)]
    fn rank_crowded_buckets(&mut self, simd: impl Simd) {
        const STRIDE: usize = 32;
        for first in (0..self.starts.len() - 1).step_by(STRIDE) {
            let starts = &self.starts[first..self.starts.len().min(first + STRIDE + 1)];
            let is_crowded = |start: u32, end: u32| end - start > REACH as u32 + 1;
            if let Some(starts) = starts.first_chunk::<{ STRIDE + 1 }>()
                && !(0..STRIDE).fold(false, |any, at| any | is_crowded(starts[at], starts[at + 1]))
            {
                continue;
            }
            for &[start, end] in
                starts.array_windows().filter(|[start, end]| is_crowded(*start, *end))
            {
                let (start, end) = (start as usize, end as usize);
                let (x, out) = (&self.dealt[REACH..], &mut self.half_places[start..end]);
                let middle = (start + end - 1) as i32;
                if count(&x[start..end], |other| other != x[start]) == 0 {
                    out.fill(middle);
                } else if out.len() <= FEW {
                    by_all_pairs(simd, &x[start..], middle, out);
                } else {
                    by_sorting(&x[start..end], start, out);
                }
            }
        }
    }
}

impl WithSimd for Task<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { ranker, x, out } = self;
        let present = count(x, |x| !x.is_nan()) as usize;
        if present < 2 {
            return map(out, x, |x| if x.is_nan() { x } else { 0.5 });
        }
        // Times 0 keeps a gap, and takes no branch.
        let rank = |half_place: i32, x: f32| half_place as f32 / (2 * present - 2) as f32 + x * 0.0;
        if x.len() <= FEW {
            let (mut padded, mut half_places) = ([0.0; FEW], [0; FEW]);
            padded[..x.len()].copy_from_slice(x);
            by_all_pairs(simd, &padded, present as i32 - 1, &mut half_places[..x.len()]);
            return zip_map(out, &half_places, x, rank);
        }
        let fullest = ranker.deal(x, present);
        ranker.compare_neighbours(simd, present);
        if fullest > REACH + 1 {
            ranker.rank_crowded_buckets(simd);
        }
        // The dealt values have served, and make way for their ranks.
        let ranks = &mut ranker.dealt[..x.len()];
        map(ranks, &ranker.half_places, |half_place| rank(half_place, 0.0));
        ranks[present..].fill(f32::NAN);
        map(out, &ranker.places, |place| ranks[place as usize]);
    }
}

/// Ranks the first `out.len()` values, around the half place `middle`. `x` goes on at least to the
/// end of their last block.
#[inline(always)]
fn by_all_pairs(simd: impl Simd, x: &[f32], middle: i32, out: &mut [i32]) {
    let others = &x[..out.len()];
    for (block, out) in zip(x.as_chunks().0, out.chunks_mut(WIDTH)) {
        let leads = leads(simd, block, others.iter().map(|&other| [other; WIDTH]));
        map(out, &leads, |lead| middle + lead);
    }
}

fn by_sorting(x: &[f32], mut place: usize, out: &mut [i32]) {
    let mut sorted: Vec<(f32, u32)> = zip(x.iter().copied(), 0..).collect();
    sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    for ties in sorted.chunk_by(|a, b| a.0 == b.0) {
        ties.iter().for_each(|&(_, at)| out[at as usize] = (2 * place + ties.len() - 1) as i32);
        place += ties.len();
    }
}

#[inline(always)]
fn sized<T: Copy + Default>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    buffer.resize(length, T::default());
    buffer
}
