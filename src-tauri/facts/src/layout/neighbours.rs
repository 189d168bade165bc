//! The nearest line on each side of a place.

use super::{Layout, Line};
use crate::Rect;

/// A table's rows are no further apart than this, in ems.
const ROW_GAP: f32 = 3.5;

impl Layout {
    pub(crate) fn right_of(&self, place: Rect) -> Option<&Line> {
        let beside = self.row(place).filter(|line| line.place.left >= place.right - 1.0);
        // The lines of one cell are about as near as each other, and the first of them counts.
        beside.min_by_key(|line| ((line.place.left / (2.0 * line.size)) as i32, line.span.start))
    }

    pub(crate) fn left_of(&self, place: Rect) -> Option<&Line> {
        let beside = self.row(place).filter(|line| line.place.right <= place.left + 1.0);
        beside.max_by(|a, b| a.place.right.total_cmp(&b.place.right))
    }

    pub(crate) fn below(&self, place: Rect) -> Option<&Line> {
        self.nearest_in_column(place, |line| line.place.top - place.bottom)
    }

    pub(crate) fn above(&self, place: Rect) -> Option<&Line> {
        self.nearest_in_column(place, |line| place.top - line.place.bottom)
    }

    /// Every line that is level with a place.
    pub(crate) fn row(&self, place: Rect) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(move |line| {
            line.place.shared_height(place) > 0.3 * line.size.min(place.height())
        })
    }

    /// The lines above and below a place, up to the first gap, prose or line that starts before `edge`.
    pub(crate) fn column(&self, place: Rect, edge: f32) -> impl Iterator<Item = &Line> {
        const MOST_ROWS: usize = 12;
        let walk = move |step: fn(&Self, Rect) -> Option<&Line>| {
            let next = move |line: &&Line| {
                step(self, Rect { left: place.left, right: place.right, ..line.place })
            };
            let lines = std::iter::successors(step(self, place), next).take(MOST_ROWS);
            lines.take_while(move |line| !line.is_prose && line.place.left > edge)
        };
        walk(Self::above).chain(walk(Self::below))
    }

    fn nearest_in_column(&self, place: Rect, gap: impl Fn(&Line) -> f32) -> Option<&Line> {
        let near = self.lines.iter().filter(|line| {
            line.place.shared_width(place) > 0.0
                && (-0.35..ROW_GAP).contains(&(gap(line) / line.size))
        });
        near.min_by_key(|line| ((gap(line) / 2.0) as i32, -line.place.shared_width(place) as i32))
    }
}
