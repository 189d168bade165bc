//! Running programs on a panel, to three depths: the signal, a trial, or a full backtest.

use std::collections::HashMap;

use crate::book::Book;
use crate::graph::{Graph, Id, Key, Op, Source};
use crate::kernels::{Daily, Output};
use crate::plan::{Caching, Plan};
use crate::stage::Grids;
use crate::store::Store;
use crate::{Backtest, Cancel, Error, Grid, Panel, Program, Trial};

/// The bytes that an engine may hold in grids of its own, beside the panel. Its cache takes at
/// most a quarter.
pub const MEMORY_BUDGET: usize = 2 << 30;

/// It is worth keeping from one call to the next, for its memory and its cache. Neither these nor
/// the number of threads ever change a result. It runs on rayon's current pool.
pub struct Engine {
    panel: Panel,
    budget: usize,
    store: Store,
    computed: u64,
}

/// How many expressions of a batch have yet to ask for each costly node.
type Demand = HashMap<Key, usize>;

impl Engine {
    pub fn new(panel: Panel) -> Self {
        Self::with_budget(panel, MEMORY_BUDGET)
    }

    pub fn with_budget(panel: Panel, bytes: usize) -> Self {
        Self { store: Store::new(bytes / grid_bytes(&panel)), panel, budget: bytes, computed: 0 }
    }

    pub fn panel(&self) -> &Panel {
        &self.panel
    }

    /// The bytes that it holds in grids now.
    pub fn memory(&self) -> usize {
        self.store.grids() * grid_bytes(&self.panel)
    }

    /// How many costly operations, such as a rank or a window, it has computed so far.
    pub fn operations(&self) -> u64 {
        self.computed
    }

    /// The expression's own value, before the universe, decay or neutralization is applied to it.
    /// It is computed afresh, without the cache.
    pub fn signal(&mut self, program: &Program, cancel: &Cancel) -> Result<Grid, Error> {
        on_pool(|| {
            let plan = self.plain_plan(&program.graph, &[program.signal])?;
            let grids = self.run(&program.graph, &plan, |_| false, cancel)?;
            Ok(grids.get(program.signal).clone())
        })
    }

    pub fn trial(&mut self, program: &Program, cancel: &Cancel) -> Result<Trial, Error> {
        on_pool(|| self.trial_among(program, &Demand::new(), cancel))
    }

    /// A trial for each program, in order. What they share is computed once, as far as the cache
    /// can hold it. The batch as a whole fails only if it is cancelled.
    pub fn trials(
        &mut self,
        programs: &[Program],
        cancel: &Cancel,
    ) -> Result<Vec<Result<Trial, Error>>, Error> {
        let mut queue: Vec<_> = programs.iter().map(costly_keys).zip(0..).collect();
        // Expressions that start alike become neighbours, so what they share is still there.
        queue.sort_unstable();
        let mut demand = Demand::new();
        for &key in queue.iter().flat_map(|(keys, _)| keys) {
            *demand.entry(key).or_default() += 1;
        }
        let mut trials = vec![Err(Error::Cancelled); programs.len()];
        on_pool(|| {
            for (keys, at) in queue {
                cancel.check()?;
                for key in keys {
                    demand.entry(key).and_modify(|later| *later -= 1);
                }
                trials[at] = self.trial_among(&programs[at], &demand, cancel);
            }
            cancel.check()
        })?;
        Ok(trials)
    }

    pub fn backtest(&mut self, program: &Program, cancel: &Cancel) -> Result<Backtest, Error> {
        on_pool(|| {
            let grids =
                self.evaluate(&program.graph, &program.report_roots(), &Demand::new(), cancel)?;
            let book = Book::new(&self.panel, program, &grids, cancel);
            Backtest::of(&book, program.liquid.map(|id| grids.get(id)))
        })
    }

    fn trial_among(
        &mut self,
        program: &Program,
        demand: &Demand,
        cancel: &Cancel,
    ) -> Result<Trial, Error> {
        let grids = self.evaluate(&program.graph, &program.trial_roots(), demand, cancel)?;
        Book::new(&self.panel, program, &grids, cancel).trial()
    }

    fn evaluate(
        &mut self,
        graph: &Graph,
        roots: &[Id],
        demand: &Demand,
        cancel: &Cancel,
    ) -> Result<Grids, Error> {
        // A refusal is decided without the cache, so that it does not depend on what ran before.
        let plain = self.plain_plan(graph, roots)?;
        let caching = self.caching(graph, roots, demand);
        let cached = Plan::new(graph, roots, |id| caching[id]);
        let plan = if cached.peak <= self.store.capacity { cached } else { plain };
        let grids = self.run(graph, &plan, |id| caching[id] == Caching::Wanted, cancel)?;
        for id in plan.computed().filter(|&id| graph[id].op.is_costly()) {
            self.store.remember(graph[id].key);
        }
        Ok(grids)
    }

    fn plain_plan(&self, graph: &Graph, roots: &[Id]) -> Result<Plan, Error> {
        let plan = Plan::new(graph, roots, |_| Caching::None);
        if plan.peak > self.store.capacity {
            let needed = plan.peak * grid_bytes(&self.panel);
            return Err(Error::OverBudget { needed, budget: self.budget });
        }
        Ok(plan)
    }

    /// A costly node is kept if it was computed before or will be asked for again, as a universe
    /// always is.
    fn caching(&self, graph: &Graph, roots: &[Id], demand: &Demand) -> Vec<Caching> {
        let mut caching = vec![Caching::None; graph.len()];
        for id in graph.needed(roots, |_| false).into_iter().filter(|&id| graph[id].op.is_costly())
        {
            let key = graph[id].key;
            let is_universe = matches!(graph[id].op, Op::Daily(Daily::Largest(_)));
            if self.store.has(key) {
                caching[id] = Caching::Present;
            } else if is_universe || self.store.remembers(key) || demand.get(&key) > Some(&0) {
                caching[id] = Caching::Wanted;
            }
        }
        caching
    }

    fn run(
        &mut self,
        graph: &Graph,
        plan: &Plan,
        is_kept: impl Fn(Id) -> bool,
        cancel: &Cancel,
    ) -> Result<Grids, Error> {
        let mut grids = Grids::for_graph(graph);
        for &id in &plan.given {
            let grid = match &graph[id].op {
                Op::Source(source) => Some(self.source(source)?),
                _ => self.store.get(graph[id].key),
            };
            grids.set(id, grid);
        }
        let (days, symbols) = (self.panel.dates().len(), self.panel.symbols());
        for stage in &plan.stages {
            let mut grid = self.store.take(days, symbols.len());
            let output = Output { values: grid.values_mut(), symbols: symbols.len(), cancel };
            stage.run(graph, &grids, symbols, output);
            self.store.put_back(&grid);
            cancel.check()?;
            if is_kept(stage.target) {
                self.store.keep(graph[stage.target].key, &grid);
            }
            grids.set(stage.target, Some(grid));
            stage.releases.iter().for_each(|&id| grids.set(id, None));
        }
        self.computed += plan.computed().filter(|&id| graph[id].op.is_costly()).count() as u64;
        cancel.check().map(|()| grids)
    }

    fn source(&self, source: &Source) -> Result<Grid, Error> {
        let symbols = self.panel.symbols().len();
        let constant = |value| Grid::new(vec![value; symbols], symbols);
        let (name, grid) = match source {
            Source::Constant(value) => return Ok(constant(*value)),
            Source::Membership => {
                return Ok(self.panel.membership().cloned().unwrap_or_else(|| constant(1.0)));
            }
            Source::Field(name) => (name, self.panel.field(name)),
            Source::Group(name) => (name, self.panel.group(name).map(|group| &group.codes)),
        };
        grid.cloned().ok_or_else(|| Error::MissingField(name.clone()))
    }
}

fn grid_bytes(panel: &Panel) -> usize {
    panel.dates().len() * panel.symbols().len() * size_of::<f32>()
}

fn costly_keys(program: &Program) -> Vec<Key> {
    let needed = program.graph.needed(&program.trial_roots(), |_| false);
    let nodes = needed.into_iter().map(|id| &program.graph[id]);
    nodes.filter(|node| node.op.is_costly()).map(|node| node.key).collect()
}

/// Moves to one of the pool's threads once, rather than waking one and waiting at every stage.
fn on_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::scope(|_| work())
}
