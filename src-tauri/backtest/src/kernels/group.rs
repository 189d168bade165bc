//! Operations within each group of one day's stocks.

use std::iter::zip;

use super::lanes::whole;
use super::{Ranker, map, zip_map};
use crate::grid::finite;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grouped {
    Neutralize,
    ZScore,
    Scale,
    Rank,
}

/// One day's division of the stocks. It keeps its buffers from day to day.
#[derive(Default)]
pub(crate) struct Groups {
    /// Each stock's group, from 1. Slot 0 gathers the stocks that take no part.
    slots: Vec<u32>,
    /// Two figures for each slot, such as a sum and a count.
    figures: Vec<[f64; 2]>,
    /// For ranks: with the values gathered by group, where each group ends and each stock is.
    ends: Vec<u32>,
    places: Vec<u32>,
    gathered: Vec<f32>,
    ranks: Vec<f32>,
}

impl Grouped {
    #[inline(always)]
    pub(super) fn apply(
        self,
        x: &[f32],
        codes: &[f32],
        groups: &mut Groups,
        ranker: &mut Ranker,
        out: &mut [f32],
    ) {
        groups.divide(codes, x);
        match self {
            Self::Neutralize => {
                groups.find_means(x);
                groups.spread(x, out, |x, [mean, _]| x - mean);
            }
            Self::ZScore => {
                groups.find_means(x);
                groups.settle(|[mean, _]| [mean, 0.0]);
                groups.gather(x, |x, [mean, squares]| [mean, squares + (x - mean) * (x - mean)]);
                groups.find_sizes();
                for ([_, squares], &size) in zip(&mut groups.figures, &groups.ends) {
                    *squares = (f64::from(size) / *squares).sqrt();
                }
                groups.spread(x, out, |x, [mean, factor]| (x - mean) * factor);
            }
            Self::Scale => {
                groups.figures.fill([f64::INFINITY, f64::NEG_INFINITY]);
                groups.gather(x, |x, [low, high]| [low.min(x), high.max(x)]);
                groups.spread(x, out, |x, [low, high]| (x - low) / (high - low));
            }
            Self::Rank => groups.rank(x, ranker, out),
        }
    }
}

impl Groups {
    /// A stock takes no part if it has no group, or a gap in `x`.
    #[inline(always)]
    pub(crate) fn divide(&mut self, codes: &[f32], x: &[f32]) {
        self.slots.resize(codes.len(), 0);
        zip_map(&mut self.slots, codes, x, |code, x| {
            whole(if code.is_nan() | x.is_nan() { 0.0 } else { code + 1.0 })
        });
        let last = self.slots.iter().fold(0, |last, &slot| last.max(slot));
        self.figures.resize(last as usize + 1, [0.0; 2]);
    }

    /// Takes each group's mean from its members. The others get a gap.
    #[inline(always)]
    pub(crate) fn neutralize(&mut self, x: &mut [f64]) {
        self.find_means(x);
        let figures = &self.figures[..];
        for (x, &slot) in zip(x, &self.slots) {
            *x -= figures[slot as usize][0];
        }
    }

    /// Every member gets it, even one with a gap.
    pub(super) fn weighted_mean(
        &mut self,
        x: &[f32],
        weights: &[f32],
        codes: &[f32],
        out: &mut [f32],
    ) {
        self.divide(codes, codes);
        self.figures.fill([0.0; 2]);
        for (&slot, (&x, &weight)) in zip(&self.slots, zip(x, weights)) {
            if !x.is_nan() && !weight.is_nan() {
                let [sum, total] = &mut self.figures[slot as usize];
                *sum += f64::from(x) * f64::from(weight);
                *total += f64::from(weight);
            }
        }
        self.settle(|[sum, total]| [sum / total, total]);
        self.spread(x, out, |_, [mean, _]| mean);
    }

    #[inline(always)]
    fn find_means<T: Copy + Into<f64>>(&mut self, x: &[T]) {
        self.figures.fill([0.0; 2]);
        self.gather(x, |x, [sum, count]| [sum + x, count + 1.0]);
        self.settle(|[sum, count]| [sum / count, count]);
    }

    #[inline(always)]
    fn find_sizes(&mut self) {
        self.ends.clear();
        self.ends.resize(self.figures.len(), 0);
        let sizes = &mut self.ends[..];
        self.slots.iter().for_each(|&slot| sizes[slot as usize] += 1);
    }

    #[inline(always)]
    fn gather<T: Copy + Into<f64>>(&mut self, x: &[T], add: impl Fn(f64, [f64; 2]) -> [f64; 2]) {
        let figures = &mut self.figures[..];
        for (&slot, &x) in zip(&self.slots, x) {
            figures[slot as usize] = add(x.into(), figures[slot as usize]);
        }
    }

    #[inline(always)]
    fn settle(&mut self, finish: impl Fn([f64; 2]) -> [f64; 2]) {
        self.figures.iter_mut().for_each(|figures| *figures = finish(*figures));
        self.figures[0] = [f64::NAN; 2];
    }

    #[inline(always)]
    fn spread(&mut self, x: &[f32], out: &mut [f32], f: impl Fn(f64, [f64; 2]) -> f64) {
        self.figures[0] = [f64::NAN; 2];
        let figures = &self.figures[..];
        zip_map(out, x, &self.slots, |x, slot| f(x.into(), figures[slot as usize]) as f32);
        super::update(out, finite);
    }

    #[inline(always)]
    fn rank(&mut self, x: &[f32], ranker: &mut Ranker, out: &mut [f32]) {
        self.find_sizes();
        let Self { slots, ends, places, gathered, ranks, .. } = self;
        let mut start = 0;
        for end in &mut *ends {
            start += std::mem::replace(end, start);
        }
        gathered.resize(x.len(), 0.0);
        ranks.resize(x.len(), 0.0);
        places.resize(x.len(), 0);
        let (ends, gathered) = (&mut ends[..], &mut gathered[..]);
        for (place, &slot) in zip(&mut *places, &*slots) {
            let next = &mut ends[slot as usize];
            (*place, *next) = (*next, *next + 1);
        }
        zip(&*places, x).for_each(|(&place, &x)| gathered[place as usize] = x);
        ranks[..ends[0] as usize].fill(f32::NAN);
        for &[start, end] in ends.array_windows() {
            let group = start as usize..end as usize;
            ranker.rank(&gathered[group.clone()], &mut ranks[group]);
        }
        map(out, places, |place| ranks[place as usize]);
    }
}
