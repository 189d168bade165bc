//! One number for each day and symbol.

use std::fmt;
use std::sync::Arc;

/// Day after day, each with a value for every symbol. A gap is NaN, and no value is infinite.
/// Clones share their values.
#[derive(Clone)]
pub struct Grid {
    values: Arc<Vec<f32>>,
    symbols: usize,
    /// How far apart two days lie: 0 if one row stands for every day.
    stride: usize,
}

impl Grid {
    /// `values` holds either every day, or one row that never changes.
    pub(crate) fn new(values: Vec<f32>, symbols: usize) -> Self {
        let stride = if values.len() == symbols { 0 } else { symbols };
        Self { values: Arc::new(values), symbols, stride }
    }

    /// That day's values, in the order of the panel's symbols.
    #[inline(always)]
    pub fn row(&self, day: usize) -> &[f32] {
        &self.values[day * self.stride..][..self.symbols]
    }

    pub(crate) fn is_unshared(&self) -> bool {
        Arc::strong_count(&self.values) == 1
    }

    pub(crate) fn values_mut(&mut self) -> &mut [f32] {
        Arc::make_mut(&mut self.values).as_mut_slice()
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({} values for {} symbols)", self.values.len(), self.symbols)
    }
}

/// Infinity becomes a gap.
#[inline(always)]
pub(crate) fn finite(value: f32) -> f32 {
    if value.abs() < f32::INFINITY { value } else { f32::NAN }
}
