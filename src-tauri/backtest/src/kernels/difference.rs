//! The commonest operations on cells, for inputs that are differences yet to be computed. They
//! give the same bits as two steps would.

use std::iter::zip;

use super::cell::sign;
use super::{Binary, Daily, Unary};
use crate::grid::finite;

#[derive(Clone, Copy)]
pub(crate) struct Term<'a> {
    pub values: &'a [f32],
    /// To be subtracted from the values.
    pub less: Option<&'a [f32]>,
}

pub(crate) fn takes_differences(op: &Daily) -> bool {
    use Binary::{Add, Divide, Multiply};
    matches!(op, Daily::Binary(Add | Multiply | Divide) | Daily::Unary(Unary::Abs | Unary::Sign))
}

/// For an operation that [`takes_differences`], where at least one term is a difference.
#[inline(always)]
pub(crate) fn on_differences(op: &Daily, x: Term, y: Term, out: &mut [f32]) {
    match op {
        Daily::Binary(Binary::Add) => combine(x, y, out, |x, y| finite(x + y)),
        Daily::Binary(Binary::Multiply) => combine(x, y, out, |x, y| finite(x * y)),
        Daily::Binary(Binary::Divide) => combine(x, y, out, |x, y| finite(x / y)),
        Daily::Unary(Unary::Abs) => combine(x, y, out, |x, _| x.abs()),
        Daily::Unary(Unary::Sign) => combine(x, y, out, |x, _| sign(x)),
        _ => unreachable!("{op:?} takes no differences"),
    }
}

#[inline(always)]
fn combine(x: Term, y: Term, out: &mut [f32], f: impl Fn(f32, f32) -> f32) {
    let (plain_x, plain_y) = (x.values.iter().copied(), y.values.iter().copied());
    match (x.less, y.less) {
        (Some(of_x), Some(of_y)) => fill(out, minus(x.values, of_x), minus(y.values, of_y), f),
        (Some(of_x), None) => fill(out, minus(x.values, of_x), plain_y, f),
        (None, Some(of_y)) => fill(out, plain_x, minus(y.values, of_y), f),
        (None, None) => unreachable!("neither term is a difference"),
    }
}

#[inline(always)]
fn minus(values: &[f32], less: &[f32]) -> impl Iterator<Item = f32> {
    zip(values, less).map(|(value, less)| finite(value - less))
}

#[inline(always)]
fn fill(
    out: &mut [f32],
    x: impl Iterator<Item = f32>,
    y: impl Iterator<Item = f32>,
    f: impl Fn(f32, f32) -> f32,
) {
    for (out, (x, y)) in zip(out, zip(x, y)) {
        *out = f(x, y);
    }
}
