//! The arithmetic: plain loops, written so that the compiler turns them into vector instructions.
//!
//! Values are stored as `f32` and summed as `f64`. The order of every sum is fixed by the data's
//! shape alone, so no result depends on the number of threads or on the instructions chosen.

mod backfill;
mod cell;
mod compare;
mod cross;
mod curve;
mod daily;
mod difference;
mod group;
mod lanes;
mod math;
mod rank;
mod scan;
mod statistic;
mod summary;
mod window;
mod window_rank;

use rayon::prelude::*;

use crate::Cancel;
pub(crate) use backfill::group_backfill;
pub(crate) use cell::{Binary, Buckets, Driver, Unary};
pub(crate) use cross::{Cross, Largest};
pub(crate) use daily::{Daily, Scratch};
pub(crate) use difference::{Term, on_differences, takes_differences};
pub(crate) use group::{Grouped, Groups};
pub(crate) use lanes::{count, highest, map, or_zero, sum, sum_pairs, update, vectorised, zip_map};
pub use math::inverse_normal;
pub(crate) use rank::Ranker;
pub(crate) use scan::Scan;
pub(crate) use statistic::Statistic;

/// Below this many cells, handing work to another thread costs more than it saves.
const LEAST_CELLS_A_TASK: usize = 32 * 1024;
/// More than one, so that a thread that falls behind holds nobody up.
const TASKS_A_THREAD: usize = 4;

/// A grid that is being computed. After a cancellation its contents mean nothing.
pub(crate) struct Output<'a> {
    pub values: &'a mut [f32],
    pub symbols: usize,
    pub cancel: &'a Cancel,
}

/// Consecutive days of an [`Output`], which one thread computes.
pub(crate) struct Part<'a> {
    first_day: usize,
    output: Output<'a>,
}

impl Output<'_> {
    /// Shares the days among the threads. Each part starts on a multiple of `block`.
    pub(crate) fn in_parts(self, block: usize, task: &(dyn Fn(Part) + Sync)) {
        let Self { values, symbols, cancel } = self;
        let days = days_a_task(values.len() / symbols, symbols).next_multiple_of(block);
        values.par_chunks_mut(days * symbols).enumerate().for_each(|(at, values)| {
            task(Part { first_day: at * days, output: Output { values, symbols, cancel } });
        });
    }
}

impl<'a> Part<'a> {
    /// Runs of so many days, each with its first day, until the work is cancelled.
    pub(crate) fn blocks(self, days: usize) -> impl Iterator<Item = (usize, &'a mut [f32])> {
        let Output { values, symbols, cancel } = self.output;
        let blocks = (self.first_day..).step_by(days).zip(values.chunks_mut(days * symbols));
        blocks.take_while(|_| !cancel.is_cancelled())
    }
}

pub(crate) fn days_a_task(days: usize, symbols: usize) -> usize {
    let tasks = rayon::current_num_threads() * TASKS_A_THREAD;
    days.div_ceil(tasks).max(LEAST_CELLS_A_TASK.div_ceil(symbols))
}
