//! What kind of document it is. That is shown to people, and decides nothing.

use serde::{Deserialize, Serialize};

use crate::Labels;
use crate::labels::Term;
use crate::layout::Layout;
use crate::token;

/// The share of the first page that counts as its heading.
const HEADING: f32 = 0.25;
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
        let signs = labels
            .all(&layout.tokens, Term::genre)
            .map(|(genre, span)| (genre, layout.line_of(span.start)));
        let signs = signs.filter(|(_, line)| {
            !line.is_prose || line.place.top < HEADING * layout.page.height && line.span.start == 0
        });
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
