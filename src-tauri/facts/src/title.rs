//! The title block: the part of the first page that says whose document it is.

use serde::{Deserialize, Serialize};

use crate::fact::Fact;
use crate::labels::{Role, Term};
use crate::layout::{Layout, Line};
use crate::name::{self, Class};
use crate::page::Span;
use crate::token::{Case, Joint};
use crate::values::code;
use crate::{Labels, Meaning, Subject, Value};

/// The share of the page's height in which a title may stand without being large or labelled.
const TOP: f32 = 0.36;
/// How many lines after a name may describe its share class, or give its ISIN.
const FOLLOWING_LINES: usize = 4;
const MOST_HEADINGS: usize = 80;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Title {
    /// From 0. A cover with no words is passed over.
    pub page: usize,
    /// From the top of the page down.
    pub headings: Vec<Heading>,
    /// Its only ISIN.
    pub isin: Option<(String, Span)>,
    /// The words in capitals that stand by themselves, as a ticker does.
    pub symbols: Vec<String>,
}

/// Words that may be the fund's name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Heading {
    pub text: String,
    pub span: Span,
    pub size: f32,
    pub label: Option<Span>,
    /// What the next lines say of a share class.
    pub class: String,
}

impl Title {
    pub(crate) fn of(page: usize, layout: &Layout, facts: &[Fact], labels: &Labels) -> Self {
        let facts: Vec<_> = facts.iter().filter(|fact| fact.page == page).collect();
        let worded = || {
            layout.lines.iter().filter(|line| {
                layout.tokens[line.span.clone()]
                    .iter()
                    .any(|token| token.key.len() > 3 && token.case != Case::Digits)
            })
        };
        let largest = worded().map(|line| line.size).fold(0.0, f32::max);
        let top = layout.lines.iter().map(|line| line.place.top).fold(layout.page.height, f32::min);
        let is_in_title = |line: &Line| {
            line.place.top < top + TOP * layout.page.height || line.size > 0.85 * largest
        };
        let lines: Vec<_> = layout.lines.iter().filter(|line| is_in_title(line)).collect();

        let is_name = |fact: &&&Fact| {
            fact.meaning == Meaning::Name && fact.subject <= Subject::Class && fact.row.is_none()
        };
        let mut headings: Vec<_> = (facts.iter().filter(is_name))
            .filter_map(|fact| {
                Heading::at(fact.span.start, Some(fact.label.clone()), layout, labels)
            })
            .collect();
        let is_value = |at: usize| {
            facts.iter().any(|fact| fact.span.contains(&at) && matches!(fact.value, Value::Name(_)))
        };
        for line in &lines {
            let start = after_genre(line, layout, labels);
            let is_taken =
                headings.iter().any(|heading| heading.span.contains(&start)) || is_value(start);
            let is_mid_paragraph = layout.tokens[line.span.start].runs_on()
                && layout.line_of(line.span.start - 1).is_prose;
            if !is_taken
                && !is_mid_paragraph
                && start < line.span.end
                && headings.len() < MOST_HEADINGS
            {
                headings.extend(Heading::at(start, None, layout, labels));
            }
        }
        headings
            .sort_by(|a, b| layout.place_of(&a.span).top.total_cmp(&layout.place_of(&b.span).top));

        let named = headings
            .iter()
            .filter(|heading| heading.label.is_some())
            .map(|heading| following(&heading.span, layout));
        let tokens: Vec<_> =
            lines.iter().map(|line| line.span.clone()).chain(named).flatten().collect();
        let is_anothers = |at: usize| {
            facts.iter().any(|fact| {
                fact.span.start == at
                    && (fact.meaning != Meaning::Isin
                        || fact.subject > Subject::Class
                        || fact.doubt.is_some())
            })
        };
        let isins: Vec<_> = (tokens.iter().filter(|&&at| !is_anothers(at)))
            .filter_map(|&at| code::isin(&layout.tokens, at).map(|(isin, end)| (isin, at..end)))
            .collect();
        let is_listed = |(_, span): &&(String, Span)| {
            facts.iter().any(|fact| fact.span == *span && fact.row.is_some())
        };
        let isin = isins
            .first()
            .filter(|first| isins.iter().all(|other| other.0 == first.0) && !is_listed(first))
            .cloned();

        let is_tabled = |at: usize| {
            facts.iter().any(|fact| {
                fact.span.contains(&at)
                    && (fact.meaning != Meaning::Ticker || fact.subject > Subject::Class)
            })
        };
        let symbols = tokens.iter().filter(|&&at| is_symbol(at, layout) && !is_tabled(at));
        Self {
            page,
            headings,
            isin,
            symbols: symbols.map(|&at| layout.tokens[at].key.to_ascii_uppercase()).collect(),
        }
    }
}

impl Heading {
    fn at(start: usize, label: Option<Span>, layout: &Layout, labels: &Labels) -> Option<Self> {
        let (tokens, first) = (&layout.tokens, layout.line_of(start));
        // A title is often broken by hand, where a line of ordinary type is not.
        let is_large = layout.lines.iter().filter(|line| line.size > 0.87 * first.size).count() * 5
            < layout.lines.len();
        let goes_on = |at: usize| match tokens[at].joint {
            Joint::Apart => false,
            Joint::Break => {
                tokens[at - 1].is_any("-&,") || is_large && layout.line_of(at).font == first.font
            }
            _ => true,
        };
        let limit = (start + 1..tokens.len())
            .take(60)
            .find(|&at| !goes_on(at))
            .unwrap_or(tokens.len().min(start + 60));
        let span = start..name::read(labels, &tokens[..limit], start)?;
        let after = following(&span, layout);
        let mentions = Class::mentions(labels, &tokens[after.clone()]).into_iter();
        let class: Vec<_> = mentions
            .map(|part| layout.page.text_of(&(after.start + part.start..after.start + part.end)))
            .collect();
        Some(Self {
            text: layout.page.text_of(&span),
            span,
            size: first.size,
            label,
            class: class.join(" ; "),
        })
    }
}

/// The rest of a heading's line, and the lines that are read next as far as they are near it.
fn following(heading: &Span, layout: &Layout) -> Span {
    let place = layout.place_of(heading);
    let later =
        layout.lines.iter().filter(|line| line.span.end >= heading.end).take(FOLLOWING_LINES + 1);
    let near = later.take_while(|line| line.place.shared_height(place) > -5.0 * line.size);
    heading.end..near.last().map_or(heading.end, |line| line.span.end)
}

/// Passes over the likes of "Fact sheet for".
fn after_genre(line: &Line, layout: &Layout, labels: &Labels) -> usize {
    let Some((_, mut at)) = labels.longest(&layout.tokens, line.span.start, Term::genre) else {
        return line.span.start;
    };
    while at < line.span.end
        && (!layout.tokens[at].is_word()
            || labels.word(&layout.tokens, at, &[Role::Link]).is_some())
    {
        at += 1;
    }
    at
}

fn is_symbol(at: usize, layout: &Layout) -> bool {
    let tokens = &layout.tokens;
    let is_edge =
        |edge: usize, other: usize| layout.is_line_start(edge) || tokens[other].is_any("|():;,/-•");
    tokens[at].case == Case::Upper && is_edge(at, at.saturating_sub(1)) && is_edge(at + 1, at + 1)
}
