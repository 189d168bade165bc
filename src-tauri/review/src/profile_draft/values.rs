//! One column's cells in a sample.

use std::collections::HashSet;

use alpha_replica::read::Value;

/// Real columns have slips, so one value in this many may break a rule that is still the column's.
const VALUES_FOR_EACH_SLIP: usize = 10;
const FIRST_LOOK: usize = 20;

#[derive(Debug)]
pub(crate) struct Values {
    /// One for each sampled row.
    pub cells: Vec<Value>,
    /// How many of those are not blank.
    pub filled: usize,
    /// Those, each once.
    pub distinct: Vec<Value>,
}

impl Values {
    pub(super) fn of(cells: impl Iterator<Item = Value>) -> Self {
        let cells = Vec::from_iter(cells);
        let filled = Vec::from_iter(cells.iter().filter(|cell| !cell.is_blank()));
        let mut seen = HashSet::new();
        let distinct = filled.iter().copied().filter(|cell| seen.insert(cell.bytes().into_owned()));
        Self { distinct: distinct.cloned().collect(), filled: filled.len(), cells }
    }

    /// Whether there are values, and all but a few slips pass `test`.
    pub(super) fn mostly(&self, test: impl Fn(&Value) -> bool) -> bool {
        let slips = self.distinct.len() / VALUES_FOR_EACH_SLIP;
        self.distinct.iter().take(FIRST_LOOK).any(&test)
            && self.distinct.iter().filter(|value| !test(value)).nth(slips).is_none()
    }

    /// Whether each value is there at least this many times, on average.
    pub(super) fn repeat(&self, times: usize) -> bool {
        self.filled > 0 && self.distinct.len() * times <= self.filled
    }

    pub(super) fn are_nearly_all_filled(&self) -> bool {
        self.cells.len() - self.filled <= self.cells.len() / VALUES_FOR_EACH_SLIP
    }

    pub(super) fn are_bytes(&self) -> bool {
        let blobs = self.cells.iter().filter(|cell| matches!(cell, Value::Blob(_))).count();
        blobs > self.filled
    }
}
