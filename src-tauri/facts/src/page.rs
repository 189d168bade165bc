//! A page as it is kept: its text in reading order, and where each piece of that text is.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::token::fold;
use crate::{Flaw, Rect};

const CONTEXT_CHARS: usize = 90;
/// In points. A clipping shows a little of the lines around, and at least half a page's width.
const CLIPPING_MARGIN: (f32, f32) = (24.0, 20.0);
const CLIPPING_WIDTH: f32 = 320.0;
/// A table's header that is further above its value than this is left out of the clipping.
const CLIPPING_HEIGHT: f32 = 220.0;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Page {
    pub width: f32,
    pub height: f32,
    pub flaw: Option<Flaw>,
    /// A paragraph is one line, and a tab parts the cells of a row.
    pub text: String,
    pub(crate) pieces: Vec<Piece>,
}

/// A run of letters and digits, or one other sign.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Piece {
    pub bytes: Range<usize>,
    pub place: Rect,
}

/// Some consecutive pieces of a page.
pub(crate) type Span = Range<usize>;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, specta::Type)]
pub struct Passage {
    pub before: String,
    pub found: String,
    pub after: String,
}

/// The part of a page to show for a value, and what to mark in it.
#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
pub struct Clipping {
    /// From 1. A web page is laid out on pages too.
    pub page: u32,
    pub area: Rect,
    pub label: Vec<Rect>,
    pub value: Vec<Rect>,
}

/// Whether a search may end in the middle of a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    WholeWord,
    Anywhere,
}

impl Page {
    /// Where `text` stands, whatever the letter case, accents, spacing and punctuation.
    pub(crate) fn find(&self, text: &str, ending: Ending) -> impl Iterator<Item = Span> {
        let wanted: String = fold(text).chars().filter(char::is_ascii_alphanumeric).collect();
        let first = wanted.bytes().next();
        let could_start = move |piece: &Piece| match self.text.as_bytes()[piece.bytes.start] {
            byte if byte.is_ascii() => Some(byte.to_ascii_lowercase()) == first,
            _ => {
                first.is_some() && self.text[piece.bytes.clone()].starts_with(char::is_alphanumeric)
            }
        };
        let starts = (0..self.pieces.len()).filter(move |&at| could_start(&self.pieces[at]));
        starts.filter_map(move |start| {
            let mut rest = &*wanted;
            for (at, piece) in self.pieces.iter().enumerate().skip(start) {
                let mut key = fold(&self.text[piece.bytes.clone()]);
                key.retain(|c| c.is_ascii_alphanumeric());
                if key == rest || (ending == Ending::Anywhere && key.starts_with(rest)) {
                    return Some(start..at + 1);
                }
                rest = rest.strip_prefix(&key)?;
            }
            None
        })
    }

    pub(crate) fn text_of(&self, span: &Span) -> String {
        on_one_line(&self.text[self.bytes_of(span)])
    }

    pub(crate) fn passage(&self, span: &Span) -> Passage {
        let bytes = self.bytes_of(span);
        let (before, after) = (&self.text[..bytes.start], &self.text[bytes.end..]);
        let before = match before.char_indices().nth_back(CONTEXT_CHARS) {
            Some((cut, _)) => {
                format!("…{}", before[cut..].split_once(char::is_whitespace).unwrap_or_default().1)
            }
            None => before.into(),
        };
        let after = match after.char_indices().nth(CONTEXT_CHARS) {
            Some((cut, _)) => {
                format!("{}…", after[..cut].rsplit_once(char::is_whitespace).unwrap_or_default().0)
            }
            None => after.into(),
        };
        Passage {
            before: on_one_line(&before),
            found: self.text_of(span),
            after: on_one_line(&after),
        }
    }

    /// One box for each line.
    pub(crate) fn places(&self, span: &Span) -> Vec<Rect> {
        let lines = self.pieces[span.clone()].chunk_by(|a, b| a.place.is_level_with(b.place));
        lines.filter_map(|line| line.iter().map(|piece| piece.place).reduce(Rect::union)).collect()
    }

    pub(crate) fn clipping(&self, page: u32, label: Option<&Span>, value: &Span) -> Clipping {
        let label = label.map(|span| self.places(span)).unwrap_or_default();
        let value = self.places(value);
        let core = value.iter().copied().reduce(Rect::union).unwrap_or_default();
        let both = label.iter().copied().fold(core, Rect::union);
        let core = if both.height() <= CLIPPING_HEIGHT { both } else { core };
        let width = (core.width() + 2.0 * CLIPPING_MARGIN.0).max(CLIPPING_WIDTH).min(self.width);
        let left = ((core.left + core.right - width) / 2.0).min(self.width - width).max(0.0);
        let area = Rect {
            left: left.floor(),
            top: (core.top - CLIPPING_MARGIN.1).max(0.0).floor(),
            right: (left + width).floor(),
            bottom: (core.bottom + CLIPPING_MARGIN.1).min(self.height).floor(),
        };
        Clipping { page, area, label, value }
    }

    fn bytes_of(&self, span: &Span) -> Range<usize> {
        self.pieces[span.start].bytes.start..self.pieces[span.end - 1].bytes.end
    }
}

fn on_one_line(text: &str) -> String {
    text.replace(['\n', '\t'], " ")
}
