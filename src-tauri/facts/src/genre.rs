//! What kind of document it is. That is shown to people, and decides nothing.

use serde::{Deserialize, Serialize};

use crate::Labels;
use crate::labels::Term;
use crate::layout::Layout;
use crate::page::Span;
use crate::token;

/// The share of the first page that counts as its heading.
const HEADING: f32 = 0.25;
/// A line with no more tokens than this beside the sign is a heading anywhere.
const BRIEF: usize = 2;
/// Nothing longer is a fact sheet or a KID, whatever it is called.
const MOST_PAGES_IN_BRIEF: usize = 20;

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type,
)]
#[serde(rename_all = "snake_case")]
pub enum Genre {
    FactSheet,
    Kid,
    FinalTerms,
    Prospectus,
    WebPage,
    Other,
}

impl Genre {
    /// The largest and then the earliest sign wins, since each kind goes on to mention the others.
    pub(crate) fn in_heading(layout: &Layout, labels: &Labels) -> Option<Self> {
        let is_edge = |edge: usize, sign: usize| {
            layout.is_line_start(edge) || layout.tokens[sign].is_any("|:-•")
        };
        let is_heading = |(_, span): &(Self, Span)| {
            let line = layout.line_of(span.start);
            let begins = is_edge(span.start, span.start.saturating_sub(1))
                && !layout.tokens[line.span.start].runs_on();
            let is_brief =
                line.span.len() <= span.len() + BRIEF && !layout.tokens[line.span.start].runs_on();
            is_brief || begins && line.place.top < HEADING * layout.page.height
        };
        let signs = labels
            .all(&layout.tokens, Term::genre)
            .filter(is_heading)
            .map(|(genre, span)| (genre, layout.line_of(span.start)));
        signs
            .min_by_key(|(_, line)| (-line.size as i32, line.place.top as i32))
            .map(|(genre, _)| genre)
    }

    pub(crate) fn in_file_name(name: &str, labels: &Labels) -> Option<Self> {
        let tokens = token::tokens(&name.replace('_', " "));
        labels.all(&tokens, Term::genre).next().map(|(genre, _)| genre)
    }

    pub(crate) fn fits(self, pages: usize) -> bool {
        self == Self::Prospectus || pages <= MOST_PAGES_IN_BRIEF
    }
}
