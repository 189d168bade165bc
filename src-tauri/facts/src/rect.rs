//! A place on a page.

use serde::{Deserialize, Serialize};

/// In points, from the top left of the page.
// Specta would let an `f32` be null, for NaN, which no place is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Rect {
    #[specta(type = i32)]
    pub left: f32,
    #[specta(type = i32)]
    pub top: f32,
    #[specta(type = i32)]
    pub right: f32,
    #[specta(type = i32)]
    pub bottom: f32,
}

impl Rect {
    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The width that both have, which is negative for a gap.
    pub(crate) fn shared_width(self, other: Self) -> f32 {
        self.right.min(other.right) - self.left.max(other.left)
    }

    pub(crate) fn shared_height(self, other: Self) -> f32 {
        self.bottom.min(other.bottom) - self.top.max(other.top)
    }

    pub(crate) fn is_level_with(self, other: Self) -> bool {
        self.shared_height(other) > 0.5 * self.height().min(other.height())
    }
}
