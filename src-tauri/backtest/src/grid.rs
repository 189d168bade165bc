//! One number for each day and symbol.

use std::fmt;
use std::sync::Arc;

use crate::buffer::Buffer;

/// Day after day, each with a value for every symbol. A gap is NaN, and no value is infinite.
/// Clones share their values.
#[derive(Clone)]
pub struct Grid {
    buffer: Arc<Buffer>,
    symbols: usize,
    /// How far apart two days lie: 0 if one row stands for every day.
    stride: usize,
}

impl Grid {
    /// `values` holds either every day, or one row that never changes. Infinity becomes a gap.
    pub(crate) fn new(values: Vec<f32>, symbols: usize) -> Self {
        let stride = if values.len() == symbols { 0 } else { symbols };
        Self { buffer: Arc::new(Buffer::of(values, finite)), symbols, stride }
    }

    pub(crate) fn zeroed(days: usize, symbols: usize) -> Self {
        Self { buffer: Arc::new(Buffer::zeroed(days * symbols)), symbols, stride: symbols }
    }

    /// That day's values, in the order of the panel's symbols.
    #[inline(always)]
    pub fn row(&self, day: usize) -> &[f32] {
        &self.buffer.values()[day * self.stride..][..self.symbols]
    }

    pub(crate) fn is_unshared(&self) -> bool {
        Arc::strong_count(&self.buffer) == 1
    }

    pub(crate) fn values_mut(&mut self) -> &mut [f32] {
        Arc::get_mut(&mut self.buffer).expect("only an unshared grid is written").values_mut()
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({} values for {} symbols)", self.buffer.values().len(), self.symbols)
    }
}

/// Infinity becomes a gap.
#[inline(always)]
pub(crate) fn finite(value: f32) -> f32 {
    // Infinity times 0 is NaN. This takes fewer instructions than a comparison.
    value + value * 0.0
}
