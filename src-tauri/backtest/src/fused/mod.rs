//! Running daily operations one after another on each day, with no grid between them.

mod pieces;

use crate::Grid;
use crate::kernels::{Daily, Output, Part, Scratch};
use pieces::Pieces;

pub(crate) struct Step<'a> {
    pub op: &'a Daily,
    pub operands: Vec<Operand<'a>>,
}

/// Where a step finds an input's row.
#[derive(Clone, Copy)]
pub(crate) enum Operand<'a> {
    Grid {
        grid: &'a Grid,
        days_ago: usize,
    },
    /// The result of an earlier step.
    Step(usize),
}

/// An operand on one day.
#[derive(Clone, Copy)]
enum Input<'a> {
    Row(&'a [f32]),
    Step(usize),
}

/// The last step writes the output.
pub(crate) fn run_steps(steps: &[Step], symbols: &[String], output: Output) {
    let pieces = Pieces::of(steps, symbols.len());
    let gaps = vec![f32::NAN; symbols.len()];
    output.in_parts(1, &|part| match &pieces {
        Some(pieces) => pieces.run(&gaps, part),
        None => in_rows(steps, &gaps, symbols, part),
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
            let out = later.get_mut(..width).unwrap_or(out);
            step.op.apply(day, inputs, symbols, &mut scratch, out);
        }
    }
}

impl<'a> Step<'a> {
    /// What is missing, or lies before the first day, is a row of gaps.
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
