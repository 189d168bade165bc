//! Statistics of a sliding window, at a cost that does not grow with its length.
//!
//! The calendar is cut into blocks as long as the window. Any window is then the end of one block
//! and the start of the next, and both are summarised by running away from the cut. Nothing is ever
//! taken out of a sum, so a value that has left the window leaves no trace of itself.

use std::array::from_fn;
use std::ops::Range;

use super::lanes::prefetch_after;
use super::{Output, vectorised};
use crate::Grid;
use crate::grid::finite;

/// How many symbols are worked on together. Not a power of two, or a summary's figures would
/// compete for the same lines of the cache.
const TILE: usize = 136;

/// `N` figures that sum up some days of one symbol.
pub(super) trait Summary<const N: usize> {
    const EMPTY: [f64; N];

    /// Days come in either order, and may be gaps.
    fn add(summary: [f64; N], cell: Cell) -> [f64; N];

    fn join(older: [f64; N], newer: [f64; N]) -> [f64; N];
}

/// One day of one symbol.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub x: f64,
    /// The second input, or the first again.
    pub y: f64,
    /// In days after the cut, so negative in the older block.
    pub place: f64,
    /// The days in this day's window, which is shorter at the start of the calendar.
    pub span: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    pub x: &'a Grid,
    pub y: &'a Grid,
    pub days: usize,
}

/// A summary for each symbol of a tile, figure by figure.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Tile<const N: usize>([[f64; TILE]; N]);

impl Window<'_> {
    /// `finish` is given the window's summary and its last day.
    pub(super) fn slide<S: Summary<N>, const N: usize>(
        self,
        output: Output,
        finish: impl Fn([f64; N], Cell) -> f64 + Sync,
    ) {
        let symbols = output.symbols;
        let empty = Tile(S::EMPTY.map(|figure| [figure; TILE]));
        output.in_parts(self.days, &|part| {
            // Entry `n` sums up the last `n` days before the cut.
            let mut older = vec![empty];
            // These take turns to sum up the days since the cut.
            let mut newer = [empty; 2];
            for (cut, out) in part.blocks(self.days) {
                older.resize(cut.clamp(1, self.days), empty);
                for first in (0..symbols).step_by(TILE) {
                    let tile = first..symbols.min(first + TILE);
                    self.look_back::<S, N>(cut, &tile, &mut older);
                    for (place, out) in out.chunks_exact_mut(symbols).enumerate() {
                        let cells = self.cells(cut + place, place as f64, &tile);
                        let (before, newer) = match &mut newer {
                            [newer, _] if place == 0 => (&empty, newer),
                            [newer, before] if place % 2 == 0 => (&*before, newer),
                            [before, newer] => (&*before, newer),
                        };
                        // Going down the days, a processor cannot guess that the next tile follows.
                        [cells.x, cells.y, &out[tile.clone()]].into_iter().for_each(prefetch_after);
                        extend::<S, N>(before, newer, cells);
                        let older = &older[(self.days - 1 - place).min(cut)];
                        vectorised(
                            #[inline(always)]
                            || {
                                conclude::<S, N>(
                                    older,
                                    newer,
                                    cells,
                                    &finish,
                                    &mut out[tile.clone()],
                                )
                            },
                        );
                    }
                }
            }
        });
    }

    fn look_back<S: Summary<N>, const N: usize>(
        self,
        cut: usize,
        tile: &Range<usize>,
        older: &mut [Tile<N>],
    ) {
        for back in 1..older.len() {
            let (done, rest) = older.split_at_mut(back);
            extend::<S, N>(
                &done[back - 1],
                &mut rest[0],
                self.cells(cut - back, -(back as f64), tile),
            );
        }
    }

    #[inline(always)]
    fn cells(&self, day: usize, place: f64, tile: &Range<usize>) -> Cells<'_> {
        let (x, y) = (&self.x.row(day)[tile.clone()], &self.y.row(day)[tile.clone()]);
        Cells { x, y, place, span: self.days.min(day + 1) as f64 }
    }
}

/// One day of a tile.
#[derive(Clone, Copy)]
struct Cells<'a> {
    x: &'a [f32],
    y: &'a [f32],
    place: f64,
    span: f64,
}

impl Cells<'_> {
    /// Spelled out, so that the compiler can drop every check of an index.
    #[inline(always)]
    fn len(self) -> usize {
        self.x.len().min(self.y.len()).min(TILE)
    }

    #[inline(always)]
    fn get(self, at: usize) -> Cell {
        Cell { x: self.x[at].into(), y: self.y[at].into(), place: self.place, span: self.span }
    }
}

impl<const N: usize> Tile<N> {
    #[inline(always)]
    fn get(&self, at: usize) -> [f64; N] {
        from_fn(|figure| self.0[figure][at])
    }

    #[inline(always)]
    fn set(&mut self, at: usize, summary: [f64; N]) {
        (0..N).for_each(|figure| self.0[figure][at] = summary[figure]);
    }
}

#[inline(never)]
fn extend<S: Summary<N>, const N: usize>(shorter: &Tile<N>, longer: &mut Tile<N>, cells: Cells) {
    vectorised(
        #[inline(always)]
        || add_day::<S, N>(shorter, longer, cells),
    );
}

/// Functions of their own, since references tell the compiler that the tiles do not overlap.
#[inline(always)]
fn add_day<S: Summary<N>, const N: usize>(shorter: &Tile<N>, longer: &mut Tile<N>, cells: Cells) {
    for at in 0..cells.len() {
        longer.set(at, S::add(shorter.get(at), cells.get(at)));
    }
}

#[inline(always)]
fn conclude<S: Summary<N>, const N: usize>(
    older: &Tile<N>,
    newer: &Tile<N>,
    cells: Cells,
    finish: &impl Fn([f64; N], Cell) -> f64,
    out: &mut [f32],
) {
    for at in 0..cells.len().min(out.len()) {
        out[at] = finite(finish(S::join(older.get(at), newer.get(at)), cells.get(at)) as f32);
    }
}
