//! What a reader gives: words with their places, in no useful order.

use serde::{Deserialize, Serialize};

use crate::Rect;

/// What a reader gives for one page.
#[derive(Debug, Clone, Default)]
pub struct Sheet {
    pub width: f32,
    pub height: f32,
    /// In the order in which they were drawn.
    pub words: Vec<Word>,
    pub flaw: Option<Flaw>,
}

#[derive(Debug, Clone)]
pub struct Word {
    pub text: String,
    pub place: Rect,
    pub size: f32,
    /// Tells the fonts of one document apart.
    pub font: u32,
    pub stance: Stance,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    Upright,
    /// Small and above the line, as a footnote's number is.
    Raised,
    Turned,
}

/// Why a page does not count as searched. It is displayed in words that follow "because".
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Flaw {
    #[error("it is damaged")]
    Failed,
    #[error("some of its text cannot be turned into letters")]
    PartlyRead,
    #[error("it is mostly picture, and may be a scan")]
    Picture,
}
