//! Which nodes get a grid of their own, in what order, and how many grids that holds at once.
//!
//! Memory is slower than arithmetic. So daily operations run fused, one day at a time, with their
//! rows in the cache, and a grid is written only where another operation reads across days.

use crate::graph::{Graph, Id, Op};

/// A fused stage keeps a row for each of its operations and holds each grid that it reads, so it
/// is cut at this weight.
const MOST_WEIGHT: usize = 40;
const WEIGHT_OF_GRID: usize = 8;

pub(crate) struct Plan {
    /// Nodes that need no computing: sources, and those that the cache has.
    pub given: Vec<Id>,
    pub stages: Vec<Stage>,
    /// The most grids held at once, apart from the panel's own.
    pub peak: usize,
}

/// The work for one grid.
pub(crate) struct Stage {
    pub target: Id,
    /// The nodes without a grid that it computes on the way, inputs first.
    pub fused: Vec<Id>,
    /// The grids that no later stage reads.
    pub releases: Vec<Id>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Caching {
    None,
    /// It is to be kept, so it needs a grid.
    Wanted,
    Present,
}

impl Plan {
    pub(crate) fn new(graph: &Graph, roots: &[Id], caching: impl Fn(Id) -> Caching) -> Self {
        let is_source = |id: Id| matches!(graph[id].op, Op::Source(_));
        let is_given = |id: Id| is_source(id) || caching(id) == Caching::Present;
        let needed = graph.needed(roots, is_given);
        let (given, computed): (Vec<_>, Vec<_>) = needed.iter().partition(|&&id| is_given(id));

        let mut has_grid = vec![false; graph.len()];
        roots.iter().chain(&given).for_each(|&id| has_grid[id] = true);
        computed.iter().for_each(|&id| has_grid[id] |= caching(id) == Caching::Wanted);
        require_grids(graph, &computed, &mut has_grid);
        let mut stages = stages(graph, &computed, &mut has_grid);

        let mut is_read_later = vec![false; graph.len()];
        roots.iter().for_each(|&root| is_read_later[root] = true);
        for Stage { target, fused, releases } in stages.iter_mut().rev() {
            for &input in fused.iter().chain([&*target]).flat_map(|&id| &graph[id].inputs) {
                if has_grid[input] && !is_source(input) && !is_read_later[input] {
                    is_read_later[input] = true;
                    releases.push(input);
                }
            }
        }
        let mut held = given.iter().filter(|&&id| !is_source(id)).count();
        let mut peak = held;
        for stage in &stages {
            peak = peak.max(held + 1);
            held = held + 1 - stage.releases.len();
        }
        Self { given, stages, peak }
    }

    pub(crate) fn computed(&self) -> impl Iterator<Item = Id> {
        self.stages.iter().flat_map(|stage| stage.fused.iter().copied().chain([stage.target]))
    }
}

/// Marks what reads or is read across days, and cuts chains that would grow too heavy.
fn require_grids(graph: &Graph, computed: &[Id], has_grid: &mut [bool]) {
    for &id in computed {
        if !matches!(graph[id].op, Op::Daily(_)) {
            has_grid[id] |= !matches!(graph[id].op, Op::Delay(_));
            graph[id].inputs.iter().for_each(|&input| has_grid[input] = true);
        }
    }
    let mut weights = vec![0; graph.len()];
    for &id in computed {
        let weight = 1 + graph[id].inputs.iter().map(|&input| weights[input]).sum::<usize>();
        has_grid[id] |= weight > MOST_WEIGHT;
        weights[id] = if has_grid[id] { WEIGHT_OF_GRID } else { weight };
    }
}

/// A node is fused into the stage that reads it. If several do, it gets a grid and a stage.
fn stages(graph: &Graph, computed: &[Id], has_grid: &mut [bool]) -> Vec<Stage> {
    let mut stages = Vec::<Stage>::new();
    let mut read_by = vec![None; graph.len()];
    for &id in computed.iter().rev() {
        let stage = match read_by[id] {
            Some(stage) if !has_grid[id] => stage,
            _ => {
                stages.push(Stage { target: id, fused: Vec::new(), releases: Vec::new() });
                stages.len() - 1
            }
        };
        if !has_grid[id] {
            stages[stage].fused.insert(0, id);
        }
        for &input in &graph[id].inputs {
            has_grid[input] |= read_by[input].replace(stage).is_some_and(|other| other != stage);
        }
    }
    stages.reverse();
    stages
}
