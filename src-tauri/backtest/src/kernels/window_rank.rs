//! Today's rank in a window, by comparing it with every day of the window.
//!
//! For the windows that people use, sixteen symbols at a time from the nearest cache beat any
//! ordered structure.

use std::iter::zip;

use pulp::{Simd, WithSimd};

use super::compare::{Block, WIDTH, leads};
use super::{Output, Part};
use crate::Grid;

/// The days that are ranked for some symbols before the next symbols get their turn. Few keep the
/// rows in the cache, while many repay the copying of a long window.
const DAYS_AT_ONCE: (usize, usize) = (16, 256);

struct Task<'a> {
    x: &'a Grid,
    days: usize,
    part: Part<'a>,
}

/// One day of some symbols.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Day {
    values: Block,
}

pub(super) fn rank_in_window(x: &Grid, days: usize, output: Output) {
    output.in_parts(1, &|part| pulp::Arch::new().dispatch(Task { x, days, part }));
}

impl WithSimd for Task<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { x, days, part } = self;
        let (symbols, mut strip) = (part.output.symbols, Vec::new());
        for (first_day, out) in part.blocks(days.clamp(DAYS_AT_ONCE.0, DAYS_AT_ONCE.1)) {
            let history = (first_day + 1).saturating_sub(days)..first_day + out.len() / symbols;
            strip.resize(history.len(), Day { values: [f32::NAN; WIDTH] });
            for first in (0..symbols).step_by(WIDTH) {
                for (copy, day) in zip(&mut strip, history.clone()) {
                    copy_some(&x.row(day)[first..], &mut copy.values);
                }
                let rows = out.chunks_exact_mut(symbols).map(|row| &mut row[first..]);
                rank_strip(simd, &strip, first_day - history.start, days, rows);
            }
        }
    }
}

/// The first `earlier` days of the strip are only history.
#[inline(always)]
fn rank_strip<'a>(
    simd: impl Simd,
    strip: &[Day],
    earlier: usize,
    days: usize,
    rows: impl Iterator<Item = &'a mut [f32]>,
) {
    let mut others = [0.0; WIDTH];
    for day in &strip[..earlier] {
        tally(&mut others, day, 1.0);
    }
    for (at, out) in (earlier..).zip(rows) {
        let (today, window) = (&strip[at].values, &strip[(at + 1).saturating_sub(days)..at]);
        let leads = leads(simd, today, window.iter().map(|day| day.values));
        let mut ranks = [0.0; WIDTH];
        for lane in 0..WIDTH {
            let others = if others[lane] > 1.0 { others[lane] } else { 1.0 };
            // Times 0 keeps a gap, and takes no branch.
            ranks[lane] = (others + leads[lane] as f32) / (2.0 * others) + today[lane] * 0.0;
        }
        copy_some(&ranks, out);
        tally(&mut others, &strip[at], 1.0);
        if let Some(leaving) = (at + 1).checked_sub(days) {
            tally(&mut others, &strip[leaving], -1.0);
        }
    }
}

#[inline(always)]
fn tally(counts: &mut Block, day: &Day, change: f32) {
    for (count, value) in zip(counts, day.values) {
        *count += if value.is_nan() { 0.0 } else { change };
    }
}

/// As many lanes as both have. All but the last symbols of a row take the copy of a fixed size.
#[inline(always)]
fn copy_some(from: &[f32], to: &mut [f32]) {
    match (from.first_chunk::<WIDTH>(), to.first_chunk_mut()) {
        (Some(from), Some(to)) => *to = *from,
        _ => zip(to, from).for_each(|(to, from)| *to = *from),
    }
}
