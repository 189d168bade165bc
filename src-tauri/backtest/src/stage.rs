//! Computing one stage of a plan.

use crate::Grid;
use crate::fused::{Operand, Step, run_steps};
use crate::graph::{Graph, Id, Op};
use crate::kernels::{Daily, Output, Unary, group_backfill};
use crate::plan::Stage;

/// The grids at hand, by node.
pub(crate) struct Grids(Vec<Option<Grid>>);

impl Grids {
    pub(crate) fn for_graph(graph: &Graph) -> Self {
        Self(vec![None; graph.len()])
    }

    pub(crate) fn get(&self, id: Id) -> &Grid {
        self.0[id].as_ref().expect("a plan computes each grid before it is read")
    }

    pub(crate) fn set(&mut self, id: Id, grid: Option<Grid>) {
        self.0[id] = grid;
    }
}

impl Stage {
    pub(crate) fn run(&self, graph: &Graph, grids: &Grids, symbols: &[String], output: Output) {
        let node = &graph[self.target];
        let inputs = || node.inputs.iter().map(|&input| grids.get(input)).collect::<Vec<_>>();
        match node.op {
            Op::Window(statistic, days) => statistic.apply(&inputs(), days, output),
            Op::Scan(scan) => scan.apply(&inputs(), output),
            Op::GroupBackfill { days, deviations } => {
                group_backfill(&inputs(), days, deviations, output)
            }
            Op::Source(_) | Op::Daily(_) | Op::Delay(_) => {
                run_steps(&self.steps(graph, grids), symbols, output)
            }
        }
    }

    /// The last step gives the target. A delay takes no step: its readers look at an earlier row.
    fn steps<'a>(&self, graph: &'a Graph, grids: &'a Grids) -> Vec<Step<'a>> {
        let (mut steps, mut results) = (Vec::new(), Vec::new());
        for &id in self.fused.iter().chain([&self.target]) {
            let operand = |input: &Id| match self.fused.binary_search(input) {
                Ok(at) => results[at],
                Err(_) => Operand::Grid { grid: grids.get(*input), days_ago: 0 },
            };
            let (node, next) = (&graph[id], Operand::Step(steps.len()));
            results.push(match &node.op {
                Op::Daily(op) => {
                    steps.push(Step { op, operands: node.inputs.iter().map(operand).collect() });
                    next
                }
                &Op::Delay(days_ago) => Operand::Grid { grid: grids.get(node.inputs[0]), days_ago },
                other => unreachable!("a plan never fuses {other:?}"),
            });
        }
        if let Some(&delayed @ Operand::Grid { .. }) = results.last() {
            steps.push(Step { op: &Daily::Unary(Unary::Copy), operands: vec![delayed] });
        }
        steps
    }
}
