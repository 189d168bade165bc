//! Operations on each cell by itself.

use std::f64::consts::PI;
use std::iter::zip;

use super::lanes::{map, zip_map};
use super::math::{inverse_normal, ln, power};
use crate::grid::finite;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unary {
    Copy,
    Abs,
    Negate,
    Sign,
    Inverse,
    Sqrt,
    Log,
    Not,
    IsGap,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
    And,
    Or,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    /// x, or y where x has a gap.
    Otherwise,
    /// x, or a gap where it equals y.
    Except,
    /// Reshapes a rank among so many values.
    Quantile(Driver),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Driver {
    Gaussian,
    Cauchy,
    Uniform,
}

/// Intervals that are closed on the right, numbered from the one below the first edge.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Buckets {
    pub edges: Vec<f32>,
    pub skips_first: bool,
    pub skips_last: bool,
    pub groups_gaps: bool,
}

impl Unary {
    #[inline(always)]
    pub(super) fn apply(self, x: &[f32], out: &mut [f32]) {
        match self {
            Self::Copy => out.copy_from_slice(x),
            Self::Abs => map(out, x, f32::abs),
            Self::Negate => map(out, x, |x| -x),
            Self::Sign => map(out, x, sign),
            Self::Inverse => map(out, x, |x| finite(1.0 / x)),
            Self::Sqrt => map(out, x, f32::sqrt),
            Self::Log => map(
                out,
                x,
                #[inline(always)]
                |x| ln(x.into()) as f32,
            ),
            Self::Not => map(out, x, |x| unless_gap(x, x, truth(x == 0.0))),
            Self::IsGap => map(out, x, |x| truth(x.is_nan())),
        }
    }
}

impl Binary {
    #[inline(always)]
    pub(super) fn apply(self, x: &[f32], y: &[f32], out: &mut [f32]) {
        match self {
            Self::Add => zip_map(out, x, y, |x, y| finite(x + y)),
            Self::Subtract => zip_map(out, x, y, |x, y| finite(x - y)),
            Self::Multiply => zip_map(out, x, y, |x, y| finite(x * y)),
            Self::Divide => zip_map(out, x, y, |x, y| finite(x / y)),
            Self::Power => zip_map(
                out,
                x,
                y,
                #[inline(always)]
                |x, y| finite(power(x.into(), y.into()) as f32),
            ),
            Self::Min => zip_map(out, x, y, |x, y| unless_gap(x, y, if x < y { x } else { y })),
            Self::Max => zip_map(out, x, y, |x, y| unless_gap(x, y, if x > y { x } else { y })),
            Self::And => zip_map(out, x, y, |x, y| unless_gap(x, y, truth(x != 0.0 && y != 0.0))),
            Self::Or => zip_map(out, x, y, |x, y| unless_gap(x, y, truth(x != 0.0 || y != 0.0))),
            Self::Equal => zip_map(out, x, y, |x, y| truth(x == y)),
            Self::NotEqual => {
                zip_map(out, x, y, |x, y| truth(x != y && !x.is_nan() && !y.is_nan()))
            }
            Self::Less => zip_map(out, x, y, |x, y| truth(x < y)),
            Self::LessEqual => zip_map(out, x, y, |x, y| truth(x <= y)),
            Self::Greater => zip_map(out, x, y, |x, y| truth(x > y)),
            Self::GreaterEqual => zip_map(out, x, y, |x, y| truth(x >= y)),
            Self::Otherwise => zip_map(out, x, y, |x, y| if x.is_nan() { y } else { x }),
            Self::Except => zip_map(out, x, y, |x, y| if x == y { f32::NAN } else { x }),
            Self::Quantile(Driver::Gaussian) => {
                zip_map(
                    out,
                    x,
                    y,
                    #[inline(always)]
                    |rank, count| inverse_normal(0.5 + centred(rank, count)) as f32,
                );
            }
            Self::Quantile(Driver::Cauchy) => {
                zip_map(out, x, y, |rank, count| (PI * centred(rank, count)).tan() as f32);
            }
            Self::Quantile(Driver::Uniform) => {
                zip_map(out, x, y, |rank, count| centred(rank, count) as f32);
            }
        }
    }

    pub(super) fn keeps_gaps(self) -> bool {
        use Binary::{Add, Divide, Max, Min, Multiply, Power, Quantile, Subtract};
        matches!(self, Add | Subtract | Multiply | Divide | Power | Min | Max | Quantile(_))
    }
}

impl Buckets {
    #[inline(always)]
    pub(super) fn apply(&self, x: &[f32], out: &mut [f32]) {
        out.fill(0.0);
        for &edge in &self.edges {
            for (out, &x) in zip(&mut *out, x) {
                *out += truth(x > edge);
            }
        }
        let last = self.edges.len() as f32;
        let of_gap = if self.groups_gaps { last + 1.0 } else { f32::NAN };
        let (least, most) = (truth(self.skips_first), last - truth(self.skips_last));
        for (out, x) in zip(out, x) {
            let bucket = if *out < least || *out > most { f32::NAN } else { *out };
            *out = if x.is_nan() { of_gap } else { bucket };
        }
    }
}

#[inline(always)]
pub(super) fn if_else(condition: &[f32], x: &[f32], y: &[f32], out: &mut [f32]) {
    for ((out, &condition), (&x, &y)) in zip(zip(out, condition), zip(x, y)) {
        *out = unless_gap(condition, condition, if condition == 0.0 { y } else { x });
    }
}

#[inline(always)]
pub(super) fn where_present(x: &[f32], first: &[f32], second: &[f32], out: &mut [f32]) {
    for ((out, &x), (&first, &second)) in zip(zip(out, x), zip(first, second)) {
        *out = unless_gap(first, second, x);
    }
}

#[inline(always)]
pub(super) fn sign(x: f32) -> f32 {
    if x.abs() > 0.0 { 1f32.copysign(x) } else { x }
}

#[inline(always)]
fn truth(holds: bool) -> f32 {
    if holds { 1.0 } else { 0.0 }
}

#[inline(always)]
fn unless_gap(x: f32, y: f32, value: f32) -> f32 {
    if x.is_nan() | y.is_nan() { f32::NAN } else { value }
}

/// A rank's distance from the middle, drawn in so that the ends stay short of a half.
#[inline(always)]
fn centred(rank: f32, count: f32) -> f64 {
    (f64::from(rank) - 0.5) * (1.0 - 2.0 / f64::from(count))
}
