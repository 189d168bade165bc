//! The memory behind a grid.

use memmap2::MmapMut;
use pulp::bytemuck::{cast_slice, cast_slice_mut};

/// Two huge pages.
const LEAST_MAPPED_BYTES: usize = 4 << 20;

pub(crate) enum Buffer {
    Heap(Vec<f32>),
    /// Linux can back this with huge pages, which are quicker both to get and to read through.
    Mapped(MmapMut),
}

impl Buffer {
    pub(crate) fn zeroed(length: usize) -> Self {
        Self::mapped(length).unwrap_or_else(|| Self::Heap(vec![0.0; length]))
    }

    /// Holds `f` of each value.
    pub(crate) fn of(mut values: Vec<f32>, f: impl Fn(f32) -> f32) -> Self {
        let Some(mut buffer) = Self::mapped(values.len()) else {
            values.iter_mut().for_each(|value| *value = f(*value));
            return Self::Heap(values);
        };
        buffer.values_mut().iter_mut().zip(values).for_each(|(kept, value)| *kept = f(value));
        buffer
    }

    #[inline(always)]
    pub(crate) fn values(&self) -> &[f32] {
        match self {
            Self::Heap(values) => values,
            Self::Mapped(bytes) => cast_slice(bytes),
        }
    }

    pub(crate) fn values_mut(&mut self) -> &mut [f32] {
        match self {
            Self::Heap(values) => values,
            Self::Mapped(bytes) => cast_slice_mut(bytes),
        }
    }

    fn mapped(length: usize) -> Option<Self> {
        let bytes = length * size_of::<f32>();
        if bytes < LEAST_MAPPED_BYTES || !cfg!(target_os = "linux") {
            return None;
        }
        let map = MmapMut::map_anon(bytes).ok()?;
        #[cfg(target_os = "linux")]
        map.advise(memmap2::Advice::HugePage).ok()?;
        Some(Self::Mapped(map))
    }
}
