//! Running daily operations one after another on each day, with no grid between them.

use crate::Grid;
use crate::kernels::{Daily, Output, Part, Scratch, vectorised};

const PIECE: usize = 64;

/// Where a fused operation finds an input's row.
#[derive(Clone, Copy)]
pub(crate) enum Operand<'a> {
    Grid {
        grid: &'a Grid,
        days_ago: usize,
    },
    /// The result of an earlier step.
    Step(usize),
}

pub(crate) struct Step<'a> {
    pub op: &'a Daily,
    pub operands: Vec<Operand<'a>>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Piece([f32; PIECE]);

/// An operand on one day.
#[derive(Clone, Copy)]
enum Input<'a> {
    Row(&'a [f32]),
    Step(usize),
}

/// The last step writes the output.
pub(crate) fn run_steps(steps: &[Step], symbols: &[String], output: Output) {
    let width = symbols.len();
    let is_simple = width >= PIECE && steps.iter().all(|step| step.op.is_simple());
    output.in_parts(1, &|part| {
        let gaps = vec![f32::NAN; width];
        if is_simple { in_pieces(steps, &gaps, part) } else { in_rows(steps, &gaps, symbols, part) }
    });
}

fn in_rows(steps: &[Step], gaps: &[f32], symbols: &[String], part: Part) {
    let (width, mut scratch) = (symbols.len(), Scratch::default());
    let mut results = vec![0.0; (steps.len() - 1) * width];
    for (day, out) in part.blocks(1) {
        for (at, step) in steps.iter().enumerate() {
            let (earlier, later) = results.split_at_mut(at * width);
            let inputs = step.inputs(day, gaps).map(|input| match input {
                Input::Row(row) => row,
                Input::Step(step) => &earlier[step * width..][..width],
            });
            step.op.apply(
                day,
                inputs,
                symbols,
                &mut scratch,
                later.get_mut(..width).unwrap_or(out),
            );
        }
    }
}

/// Simple steps wait for memory more than they compute. Taking a short piece of the row through
/// all of them lets the processor fetch every grid at once.
fn in_pieces(steps: &[Step], gaps: &[f32], part: Part) {
    let mut results = vec![Piece([0.0; PIECE]); steps.len() - 1];
    let mut inputs = Vec::new();
    let last = gaps.len() - PIECE;
    for (day, out) in part.blocks(1) {
        inputs.clear();
        inputs.extend(steps.iter().map(|step| (step.op, step.inputs(day, gaps))));
        vectorised(
            #[inline(always)]
            || {
                // The last piece overlaps the one before it, so that all have one length.
                for piece in 0..gaps.len().div_ceil(PIECE) {
                    let first = last.min(piece * PIECE);
                    for (at, (op, [x, y, z])) in inputs.iter().enumerate() {
                        let (earlier, later) = results.split_at_mut(at);
                        let out = match later.first_mut() {
                            Some(Piece(result)) => result,
                            None => &mut out[first..][..PIECE],
                        };
                        op.apply_by_cell(
                            x.piece(first, earlier),
                            y.piece(first, earlier),
                            z.piece(first, earlier),
                            out,
                        );
                    }
                }
            },
        );
    }
}

impl<'a> Input<'a> {
    #[inline(always)]
    fn piece(self, first: usize, results: &'a [Piece]) -> &'a [f32] {
        match self {
            Self::Row(row) => &row[first..][..PIECE],
            Self::Step(step) => &results[step].0,
        }
    }
}

impl<'a> Step<'a> {
    fn inputs(&self, day: usize, gaps: &'a [f32]) -> [Input<'a>; 3] {
        [0, 1, 2].map(|input| match self.operands.get(input) {
            Some(&Operand::Step(step)) => Input::Step(step),
            Some(&Operand::Grid { grid, days_ago }) if days_ago <= day => {
                Input::Row(grid.row(day - days_ago))
            }
            _ => Input::Row(gaps),
        })
    }
}
