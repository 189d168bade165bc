//! Loops over one row, in the shapes that vectorise.

use std::iter::zip;

/// A sum of floats vectorises only if it is written as several sums, one in each lane.
const LANES: usize = 16;

/// Runs the best version of the code that this processor has, of those that were compiled. Only
/// what is inlined into `work` gains, hence the many `#[inline(always)]` in these modules.
#[inline(always)]
pub(crate) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

/// Asks the processor to start fetching as many values again, from just after these. That may lie
/// past the end of anything, since a hint reads nothing.
#[inline(always)]
pub(super) fn prefetch_after(values: &[f32]) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse) = pulp::core_arch::x86::Sse::try_new() {
        const CACHE_LINE: usize = 64 / size_of::<f32>();
        for line in 0..values.len().div_ceil(CACHE_LINE) {
            let place = values.as_ptr_range().end.wrapping_add(line * CACHE_LINE);
            sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(place.cast());
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = values;
}

#[inline(always)]
pub(crate) fn map<X: Copy, T>(out: &mut [T], x: &[X], f: impl Fn(X) -> T) {
    for (out, &x) in zip(out, x) {
        *out = f(x);
    }
}

#[inline(always)]
pub(crate) fn zip_map<X: Copy, Y: Copy, T>(out: &mut [T], x: &[X], y: &[Y], f: impl Fn(X, Y) -> T) {
    for (out, (&x, &y)) in zip(out, zip(x, y)) {
        *out = f(x, y);
    }
}

#[inline(always)]
pub(crate) fn update<T: Copy>(values: &mut [T], f: impl Fn(T) -> T) {
    for value in values {
        *value = f(*value);
    }
}

#[inline(always)]
pub(crate) fn count<X: Copy>(x: &[X], is_counted: impl Fn(X) -> bool) -> u32 {
    let mut count = 0;
    for &x in x {
        count += u32::from(is_counted(x));
    }
    count
}

#[inline(always)]
pub(crate) fn sum<X: Copy>(x: &[X], f: impl Fn(X) -> f64) -> f64 {
    sum_pairs(x, x, |x, _| f(x))
}

#[inline(always)]
pub(crate) fn sum_pairs<X: Copy, Y: Copy>(x: &[X], y: &[Y], f: impl Fn(X, Y) -> f64) -> f64 {
    reduce(x, y, 0.0, f, |a, b| a + b)
}

/// At least 0. Gaps are passed over.
#[inline(always)]
pub(crate) fn highest<X: Copy>(x: &[X], f: impl Fn(X) -> f64) -> f64 {
    reduce(x, x, 0.0, |x, _| f(x), |most, next| if next > most { next } else { most })
}

#[inline(always)]
pub(crate) fn or_zero(value: f64) -> f64 {
    if value.is_nan() { 0.0 } else { value }
}

/// The nearest whole number, for values from 0 to 2²². Unlike `as`, this vectorises.
#[inline(always)]
pub(super) fn whole(value: f32) -> u32 {
    const NO_FRACTION: f32 = (1 << 23) as f32;
    (value + NO_FRACTION).to_bits() - NO_FRACTION.to_bits()
}

#[inline(always)]
fn reduce<X: Copy, Y: Copy>(
    x: &[X],
    y: &[Y],
    start: f64,
    f: impl Fn(X, Y) -> f64,
    join: impl Fn(f64, f64) -> f64,
) -> f64 {
    let ((x, x_rest), (y, y_rest)) = (x.as_chunks::<LANES>(), y.as_chunks::<LANES>());
    let mut lanes = [start; LANES];
    for (x, y) in zip(x, y) {
        for lane in 0..LANES {
            lanes[lane] = join(lanes[lane], f(x[lane], y[lane]));
        }
    }
    // Seeing the lanes joined, the compiler would shuffle them in every round above.
    let lanes = std::hint::black_box(lanes);
    let four: [f64; 4] = std::array::from_fn(|at| {
        join(join(lanes[at], lanes[at + 4]), join(lanes[at + 8], lanes[at + 12]))
    });
    let all = join(join(four[0], four[1]), join(four[2], four[3]));
    zip(x_rest, y_rest).fold(all, |all, (&x, &y)| join(all, f(x, y)))
}
