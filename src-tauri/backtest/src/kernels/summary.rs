//! The ways to sum up part of a window, such that two parts can be joined.

use super::or_zero;
use super::window::{Cell, Summary};

/// The count and the sum.
pub(super) struct Total;

/// The count and the product.
pub(super) struct Product;

/// The count, and the sums of the places, of the values, and of their products.
pub(super) struct Placed;

/// The lowest and the highest.
pub(super) struct Extremes;

/// The highest of `SIGN` times the values, and its latest place.
pub(super) struct Peak<const SIGN: i8>;

/// The latest value, and its place.
pub(super) struct Latest;

/// The count, an origin, and the sums of the distances from it and of their squares.
///
/// The origin is one of the values. So a flat window has a spread of exactly 0, and a small spread
/// around a large mean loses no digits.
pub(super) struct Spread;

/// Over the days that have both values: the count, the other figures of a [`Spread`] for x and
/// then for y, and the sum of the products of their distances.
pub(super) struct Pairs;

impl Summary<2> for Total {
    const EMPTY: [f64; 2] = [0.0; 2];

    #[inline(always)]
    fn add([count, sum]: [f64; 2], Cell { x, .. }: Cell) -> [f64; 2] {
        [count + presence(x), sum + or_zero(x)]
    }

    #[inline(always)]
    fn join(older: [f64; 2], newer: [f64; 2]) -> [f64; 2] {
        [older[0] + newer[0], older[1] + newer[1]]
    }
}

impl Summary<2> for Product {
    const EMPTY: [f64; 2] = [0.0, 1.0];

    #[inline(always)]
    fn add(summary: [f64; 2], Cell { x, .. }: Cell) -> [f64; 2] {
        Self::join(summary, [presence(x), if x.is_nan() { 1.0 } else { x }])
    }

    #[inline(always)]
    fn join(older: [f64; 2], newer: [f64; 2]) -> [f64; 2] {
        // Only an overflow times 0 is NaN here.
        [older[0] + newer[0], or_zero(older[1] * newer[1])]
    }
}

impl Summary<4> for Placed {
    const EMPTY: [f64; 4] = [0.0; 4];

    #[inline(always)]
    fn add(summary: [f64; 4], Cell { x, place, .. }: Cell) -> [f64; 4] {
        Self::join(summary, [presence(x), presence(x) * place, or_zero(x), or_zero(x) * place])
    }

    #[inline(always)]
    fn join(older: [f64; 4], newer: [f64; 4]) -> [f64; 4] {
        std::array::from_fn(|figure| older[figure] + newer[figure])
    }
}

impl Summary<2> for Extremes {
    const EMPTY: [f64; 2] = [f64::INFINITY, f64::NEG_INFINITY];

    #[inline(always)]
    fn add(summary: [f64; 2], Cell { x, .. }: Cell) -> [f64; 2] {
        Self::join(summary, [x, x])
    }

    #[inline(always)]
    fn join([low, high]: [f64; 2], [lower, higher]: [f64; 2]) -> [f64; 2] {
        [if lower < low { lower } else { low }, if higher > high { higher } else { high }]
    }
}

impl<const SIGN: i8> Summary<2> for Peak<SIGN> {
    const EMPTY: [f64; 2] = [f64::NEG_INFINITY; 2];

    #[inline(always)]
    fn add(summary: [f64; 2], Cell { x, place, .. }: Cell) -> [f64; 2] {
        Self::join(summary, [f64::from(SIGN) * x, place])
    }

    #[inline(always)]
    fn join([peak, place]: [f64; 2], [other, other_place]: [f64; 2]) -> [f64; 2] {
        let wins = (other > peak) | ((other == peak) & (other_place > place));
        [if wins { other } else { peak }, if wins { other_place } else { place }]
    }
}

impl Summary<2> for Latest {
    const EMPTY: [f64; 2] = [f64::NAN, f64::NEG_INFINITY];

    #[inline(always)]
    fn add(summary: [f64; 2], Cell { x, place, .. }: Cell) -> [f64; 2] {
        Self::join(summary, [x, place])
    }

    #[inline(always)]
    fn join([value, place]: [f64; 2], [other, other_place]: [f64; 2]) -> [f64; 2] {
        let wins = !other.is_nan() & (other_place > place);
        [if wins { other } else { value }, if wins { other_place } else { place }]
    }
}

impl Summary<4> for Spread {
    const EMPTY: [f64; 4] = [0.0, f64::NAN, 0.0, 0.0];

    #[inline(always)]
    fn add([count, origin, sum, squares]: [f64; 4], Cell { x, .. }: Cell) -> [f64; 4] {
        let distance = or_zero(x - origin);
        [count + presence(x), either(origin, x), sum + distance, squares + distance * distance]
    }

    /// The older part moves to the origin of the newer.
    #[inline(always)]
    fn join([count, origin, sum, squares]: [f64; 4], newer: [f64; 4]) -> [f64; 4] {
        let shift = or_zero(origin - newer[1]);
        let moved = sum + count * shift;
        let squares = squares + shift * (sum + moved);
        [count + newer[0], either(newer[1], origin), moved + newer[2], squares + newer[3]]
    }
}

impl Summary<8> for Pairs {
    const EMPTY: [f64; 8] = [0.0, f64::NAN, 0.0, 0.0, f64::NAN, 0.0, 0.0, 0.0];

    #[inline(always)]
    fn add(summary: [f64; 8], cell: Cell) -> [f64; 8] {
        let is_whole = !cell.x.is_nan() & !cell.y.is_nan();
        let (x, y) =
            (if is_whole { cell.x } else { f64::NAN }, if is_whole { cell.y } else { f64::NAN });
        let (of_x, of_y, products) = Self::parts(summary);
        let products = products + or_zero(x - of_x[1]) * or_zero(y - of_y[1]);
        Self::whole(
            Spread::add(of_x, Cell { x, ..cell }),
            Spread::add(of_y, Cell { x: y, ..cell }),
            products,
        )
    }

    #[inline(always)]
    fn join(older: [f64; 8], newer: [f64; 8]) -> [f64; 8] {
        let ((x, y, products), (new_x, new_y, new_products)) =
            (Self::parts(older), Self::parts(newer));
        let (x_shift, y_shift) = (or_zero(x[1] - new_x[1]), or_zero(y[1] - new_y[1]));
        let moved = products + x_shift * y[2] + y_shift * (x[2] + x[0] * x_shift);
        Self::whole(Spread::join(x, new_x), Spread::join(y, new_y), moved + new_products)
    }
}

impl Spread {
    /// The variance times the square of the count, which saves dividing.
    #[inline(always)]
    pub(super) fn scatter([count, _, sum, squares]: [f64; 4]) -> f64 {
        count * squares - sum * sum
    }

    /// How far `x` lies above the mean, times the count.
    #[inline(always)]
    pub(super) fn excess([count, origin, sum, _]: [f64; 4], x: f64) -> f64 {
        count * (x - origin) - sum
    }
}

impl Pairs {
    /// The spreads of x and y, and their covariance times the square of the count.
    #[inline(always)]
    pub(super) fn spreads(summary: [f64; 8]) -> ([f64; 4], [f64; 4], f64) {
        let (x, y, products) = Self::parts(summary);
        (x, y, x[0] * products - x[2] * y[2])
    }

    #[inline(always)]
    fn parts(all: [f64; 8]) -> ([f64; 4], [f64; 4], f64) {
        ([all[0], all[1], all[2], all[3]], [all[0], all[4], all[5], all[6]], all[7])
    }

    #[inline(always)]
    fn whole(x: [f64; 4], y: [f64; 4], products: f64) -> [f64; 8] {
        [x[0], x[1], x[2], x[3], y[1], y[2], y[3], products]
    }
}

#[inline(always)]
fn presence(x: f64) -> f64 {
    if x.is_nan() { 0.0 } else { 1.0 }
}

#[inline(always)]
fn either(first: f64, second: f64) -> f64 {
    if first.is_nan() { second } else { first }
}
