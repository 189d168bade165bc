//! Today's rank in a window, by comparing it with every day of the window.
//!
//! For the windows that people use, sixteen symbols at a time from the nearest cache beat any
//! ordered structure.

use super::{Output, vectorised};
use crate::Grid;

const WIDTH: usize = 16;
/// Few enough that their rows are still in the cache for the next symbols.
const DAYS_AT_ONCE: usize = 32;

/// One day of some symbols.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([f32; WIDTH]);

pub(super) fn rank_in_window(x: &Grid, days: usize, output: Output) {
    let symbols = output.symbols;
    output.in_parts(1, &|part| {
        let mut strip = Vec::new();
        for (first_day, out) in part.blocks(DAYS_AT_ONCE.max(days).min(8 * DAYS_AT_ONCE)) {
            let history = (first_day + 1).saturating_sub(days)..first_day + out.len() / symbols;
            strip.resize(history.len(), Lanes([f32::NAN; WIDTH]));
            vectorised(
                #[inline(always)]
                || {
                    for first in (0..symbols).step_by(WIDTH) {
                        for (lanes, day) in strip.iter_mut().zip(history.clone()) {
                            copy_some(&x.row(day)[first..], &mut lanes.0);
                        }
                        let rows = out.chunks_exact_mut(symbols).map(|row| &mut row[first..]);
                        rank_strip(&strip, first_day - history.start, days, rows);
                    }
                },
            );
        }
    });
}

#[inline(always)]
fn rank_strip<'a>(
    strip: &[Lanes],
    earlier: usize,
    days: usize,
    rows: impl Iterator<Item = &'a mut [f32]>,
) {
    let mut others = [0; WIDTH];
    strip[..earlier].iter().for_each(|day| tally(&mut others, day, 1));
    for (at, out) in (earlier..).zip(rows) {
        let (Lanes(today), window) = (&strip[at], &strip[(at + 1).saturating_sub(days)..at]);
        // The days that today is above, less those that it is below.
        let mut lead = [0; WIDTH];
        for Lanes(other) in window {
            for lane in 0..WIDTH {
                lead[lane] +=
                    i32::from(today[lane] > other[lane]) - i32::from(today[lane] < other[lane]);
            }
        }
        let mut ranks = [0.0; WIDTH];
        for lane in 0..WIDTH {
            let others = others[lane].max(1);
            let rank = (others + lead[lane]) as f32 / (2 * others) as f32;
            ranks[lane] = if today[lane].is_nan() { f32::NAN } else { rank };
        }
        copy_some(&ranks, out);
        tally(&mut others, &strip[at], 1);
        if let Some(leaving) = (at + 1).checked_sub(days) {
            tally(&mut others, &strip[leaving], -1);
        }
    }
}

#[inline(always)]
fn tally(counts: &mut [i32; WIDTH], Lanes(day): &Lanes, change: i32) {
    for lane in 0..WIDTH {
        counts[lane] += if day[lane].is_nan() { 0 } else { change };
    }
}

/// As many lanes as both have. All but the last symbols of a row take the copy of a fixed size.
#[inline(always)]
fn copy_some(from: &[f32], to: &mut [f32]) {
    match (from.first_chunk::<WIDTH>(), to.first_chunk_mut()) {
        (Some(from), Some(to)) => *to = *from,
        _ => std::iter::zip(to, from).for_each(|(to, from)| *to = *from),
    }
}
