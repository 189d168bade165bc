//! The engine's memory: grids that are reused, and a cache of those that are asked for again.

use std::collections::{HashMap, HashSet};

use crate::Grid;
use crate::graph::Key;

/// The cache's share of the budget is one part in this many.
const CACHE_PARTS: usize = 4;
/// However small the grids, so that finding the oldest stays quick.
const MOST_CACHED: usize = 1024;
const MOST_REMEMBERED: usize = 1 << 16;

pub(crate) struct Store {
    /// How many grids fit the budget.
    pub capacity: usize,
    /// Every grid that was made, the last used last. One that nobody else holds is free. Fresh
    /// memory costs more than most operators do, since the system hands it over page by page.
    grids: Vec<Grid>,
    /// Each with the time of its last use.
    cached: HashMap<Key, (Grid, u64)>,
    clock: u64,
    /// What has been computed lately. Most of it is never asked for again, so it is not kept.
    remembered: HashSet<Key>,
}

impl Store {
    pub(crate) fn new(capacity: usize) -> Self {
        Self {
            capacity,
            grids: Vec::new(),
            cached: HashMap::new(),
            clock: 0,
            remembered: HashSet::new(),
        }
    }

    /// A grid that nobody else holds, with whatever it last had in it.
    pub(crate) fn take(&mut self, days: usize, symbols: usize) -> Grid {
        loop {
            if let Some(at) = self.grids.iter().rposition(Grid::is_unshared) {
                return self.grids.remove(at);
            }
            if self.grids.len() < self.capacity {
                return Grid::zeroed(days, symbols);
            }
            if !self.evict() {
                // The rest are in use, or were given to the caller, who may as well keep them.
                self.grids.clear();
            }
        }
    }

    /// The grid will be taken again once all its clones are dropped.
    pub(crate) fn put_back(&mut self, grid: &Grid) {
        self.grids.push(grid.clone());
    }

    pub(crate) fn has(&self, key: Key) -> bool {
        self.cached.contains_key(&key)
    }

    pub(crate) fn get(&mut self, key: Key) -> Option<Grid> {
        let (grid, used) = self.cached.get_mut(&key)?;
        self.clock += 1;
        *used = self.clock;
        Some(grid.clone())
    }

    pub(crate) fn keep(&mut self, key: Key, grid: &Grid) {
        self.clock += 1;
        self.cached.insert(key, (grid.clone(), self.clock));
        if self.cached.len() > (self.capacity / CACHE_PARTS).min(MOST_CACHED) {
            self.evict();
        }
    }

    pub(crate) fn remembers(&self, key: Key) -> bool {
        self.remembered.contains(&key)
    }

    pub(crate) fn remember(&mut self, key: Key) {
        if self.remembered.len() == MOST_REMEMBERED {
            self.remembered.clear();
        }
        self.remembered.insert(key);
    }

    pub(crate) fn grids(&self) -> usize {
        self.grids.len()
    }

    /// Drops the entry that has gone unused longest, if there is any.
    fn evict(&mut self) -> bool {
        let oldest = self.cached.iter().min_by_key(|(_, (_, used))| *used).map(|(key, _)| *key);
        oldest.and_then(|key| self.cached.remove(&key)).is_some()
    }
}
