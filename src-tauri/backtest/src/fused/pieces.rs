//! A faster way to run steps that are all simple.
//!
//! Such steps spend their time on moving values. So a short piece of a row goes through all of
//! them, which lets the processor fetch every grid at once. And the difference of two grids, the
//! commonest step of all, is computed inside the loop that reads it.

use super::{Input, Operand, Step};
use crate::kernels::{Binary, Daily, Part, Term, on_differences, takes_differences, vectorised};

const PIECE: usize = 128;

pub(super) struct Pieces<'a> {
    steps: &'a [Step<'a>],
    /// For each step, whether its readers compute it themselves.
    is_absorbed: Vec<bool>,
}

/// A step on one day. Its first two inputs may each have a row to be subtracted.
struct Work<'a> {
    at: usize,
    op: &'a Daily,
    inputs: [Input<'a>; 3],
    less: [Option<&'a [f32]>; 2],
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Piece([f32; PIECE]);

impl<'a> Pieces<'a> {
    pub(super) fn of(steps: &'a [Step<'a>], symbols: usize) -> Option<Self> {
        let is_absorbed = |(at, step): (usize, &Step)| {
            let reads_it =
                |operand: &Operand| matches!(operand, Operand::Step(read) if *read == at);
            let mut readers = steps.iter().filter(|other| other.operands.iter().any(reads_it));
            *step.op == Daily::Binary(Binary::Subtract)
                && matches!(step.operands[..], [Operand::Grid { .. }, Operand::Grid { .. }])
                && at + 1 < steps.len()
                && readers.all(|reader| takes_differences(reader.op))
        };
        let applies = symbols >= PIECE && steps.iter().all(|step| step.op.is_simple());
        applies.then(|| Self {
            steps,
            is_absorbed: steps.iter().enumerate().map(is_absorbed).collect(),
        })
    }

    pub(super) fn run(&self, gaps: &'a [f32], part: Part) {
        let mut results = vec![Piece([0.0; PIECE]); self.steps.len() - 1];
        let mut works = Vec::new();
        for (day, out) in part.blocks(1) {
            let kept = (0..self.steps.len()).filter(|&at| !self.is_absorbed[at]);
            works.clear();
            works.extend(kept.map(|at| self.work(at, day, gaps)));
            vectorised(
                #[inline(always)]
                || {
                    for piece in 0..out.len().div_ceil(PIECE) {
                        // The last piece overlaps the one before it, so that all have one length.
                        let first = (piece * PIECE).min(out.len() - PIECE);
                        for work in &works {
                            let (earlier, later) = results.split_at_mut(work.at);
                            let out = match later.first_mut() {
                                Some(Piece(result)) => result,
                                None => &mut out[first..][..PIECE],
                            };
                            work.run(first, earlier, out);
                        }
                    }
                },
            );
        }
    }

    fn work(&self, at: usize, day: usize, gaps: &'a [f32]) -> Work<'a> {
        let (mut inputs, mut less) = (self.steps[at].inputs(day, gaps), [None; 2]);
        for (input, less) in inputs.iter_mut().zip(&mut less) {
            if let Input::Step(step) = *input
                && self.is_absorbed[step]
                && let [left, Input::Row(right), _] = self.steps[step].inputs(day, gaps)
            {
                (*input, *less) = (left, Some(right));
            }
        }
        Work { at, op: self.steps[at].op, inputs, less }
    }
}

impl Work<'_> {
    #[inline(always)]
    fn run(&self, first: usize, results: &[Piece], out: &mut [f32]) {
        let input = |input: usize| match self.inputs[input] {
            Input::Row(row) => &row[first..][..PIECE],
            Input::Step(step) => &results[step].0,
        };
        let term = |at: usize| Term {
            values: input(at),
            less: self.less[at].map(|row| &row[first..][..PIECE]),
        };
        match self.less {
            [None, None] => self.op.apply_by_cell(input(0), input(1), input(2), out),
            _ => on_differences(self.op, term(0), term(1), out),
        }
    }
}
