//! Logarithms, powers and the inverse normal without branches or calls, so that they vectorise and
//! give the same bits on every system. They are good to far more digits than an `f32` holds.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

/// Added to a small number, this leaves its nearest whole number in the lowest bits.
const ROUNDER: f64 = (3u64 << 51) as f64;
const FRACTION_BITS: u32 = 52;
const EXPONENT_BIAS: u64 = 1023;

/// The point below which a standard normal falls with probability `p`, to nine digits, by Acklam's
/// rational approximations. NaN unless `p` lies strictly between 0 and 1.
#[inline(always)]
pub fn inverse_normal(p: f64) -> f64 {
    const MIDDLE: [[f64; 6]; 2] = [
        [
            2.506628277459239,
            -30.66479806614716,
            138.357751867269,
            -275.9285104469687,
            220.9460984245205,
            -39.69683028665376,
        ],
        [
            1.0,
            -13.28068155288572,
            66.80131188771972,
            -155.6989798598866,
            161.5858368580409,
            -54.47609879822406,
        ],
    ];
    const TAIL: [[f64; 6]; 2] = [
        [
            2.938163982698783,
            4.374664141464968,
            -2.549732539343734,
            -2.400758277161838,
            -0.3223964580411365,
            -0.007784894002430293,
        ],
        [1.0, 3.754408661907416, 2.445134137142996, 0.3224671290700398, 0.007784695709041462, 0.0],
    ];
    let (centred, outside) = (p - 0.5, if p < 0.5 { p } else { 1.0 - p });
    let (square, root) = (centred * centred, (-2.0 * ln(outside)).sqrt());
    let middle = centred * polynomial(square, MIDDLE[0]) / polynomial(square, MIDDLE[1]);
    let tail = (polynomial(root, TAIL[0]) / polynomial(root, TAIL[1])).copysign(centred);
    if outside < 0.02425 { tail } else { middle }
}

/// NaN for 0 and less.
#[inline(always)]
pub(super) fn ln(x: f64) -> f64 {
    // x is 2^exponent times a number near 1, whose logarithm is a series in odd powers.
    let biased =
        x.to_bits().wrapping_add(1f64.to_bits() - FRAC_1_SQRT_2.to_bits()) >> FRACTION_BITS;
    let exponent = f64::from_bits(ROUNDER.to_bits() + biased) - (ROUNDER + EXPONENT_BIAS as f64);
    let near_one = x.to_bits().wrapping_sub(biased.wrapping_sub(EXPONENT_BIAS) << FRACTION_BITS);
    let near_one = f64::from_bits(near_one);
    let ratio = (near_one - 1.0) / (near_one + 1.0);
    let terms =
        [2.0, 2.0 / 3.0, 2.0 / 5.0, 2.0 / 7.0, 2.0 / 9.0, 2.0 / 11.0, 2.0 / 13.0, 2.0 / 15.0];
    let ln = exponent * LN_2 + ratio * polynomial(ratio * ratio, terms);
    if x > 0.0 { ln } else { f64::NAN }
}

/// A negative `x` needs a whole `y`, and a gap in either spreads.
#[inline(always)]
pub(super) fn power(x: f64, y: f64) -> f64 {
    let size = exp(y * ln(x.abs()));
    let half = 0.5 * y;
    let odd_sign = if y == y.trunc() { -1.0 } else { f64::NAN };
    let sign = if half == half.trunc() { 1.0 } else { odd_sign };
    let of_zero = if y > 0.0 {
        0.0
    } else if y == 0.0 {
        1.0
    } else {
        f64::NAN
    };
    if x == 0.0 {
        of_zero
    } else if x < 0.0 {
        sign * size
    } else {
        size
    }
}

/// It stops growing and shrinking far outside the range of an `f32`.
#[inline(always)]
fn exp(x: f64) -> f64 {
    const TERMS: [f64; 12] = {
        let (mut terms, mut at) = ([1.0; 12], 1);
        while at < terms.len() {
            terms[at] = terms[at - 1] / at as f64;
            at += 1;
        }
        terms
    };
    let x = x.clamp(-200.0, 200.0);
    let rounded = x * LOG2_E + ROUNDER;
    let doublings = f64::from_bits(rounded.to_bits().wrapping_add(EXPONENT_BIAS) << FRACTION_BITS);
    doublings * polynomial(x - (rounded - ROUNDER) * LN_2, TERMS)
}

/// The constant term comes first. Even and odd terms are summed apart, which halves the wait for
/// each product.
#[inline(always)]
fn polynomial<const N: usize>(x: f64, terms: [f64; N]) -> f64 {
    let (square, mut even, mut odd) = (x * x, terms[N - 2], terms[N - 1]);
    for pair in (0..N / 2 - 1).rev() {
        even = even * square + terms[2 * pair];
        odd = odd * square + terms[2 * pair + 1];
    }
    even + x * odd
}
