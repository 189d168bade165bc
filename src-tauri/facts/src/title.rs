//! The title block: the part of the first page that says whose document it is.

use serde::{Deserialize, Serialize};

use crate::fact::Fact;
use crate::labels::{Role, Term};
use crate::layout::{Layout, Line};
use crate::name::{self, Class, FundName};
use crate::page::Span;
use crate::token::{Case, Joint};
use crate::values::code;
use crate::{Labels, Meaning, Subject, Value};

/// The share of the page's height in which a title may stand without being large or labelled.
const TOP: f32 = 0.36;
/// Type of this share of another's size is about as large.
const NEARLY: f32 = 0.86;
/// How many lines after a name may describe its share class, or give its ISIN.
const FOLLOWING_LINES: usize = 4;
const MOST_HEADINGS: usize = 80;
/// In tokens.
const LONGEST_HEADING: usize = 60;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Title {
    /// From 0. A cover with no words is passed over.
    pub page: usize,
    /// From the top of the page down.
    pub headings: Vec<Heading>,
    /// The other cells of the page that are all one name, as in a chart's legend.
    pub cells: Vec<Heading>,
    /// Its only ISIN.
    pub isin: Option<(String, Span)>,
    /// The words in capitals that stand by themselves near a name, as a ticker does.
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
    /// It is two headings in different type, read as one.
    pub is_joined: bool,
}

struct FirstPage<'a> {
    layout: &'a Layout,
    labels: &'a Labels,
    facts: Vec<&'a Fact>,
    /// The lines that are near the top, or in the largest type.
    lines: Vec<&'a Line>,
}

impl Title {
    pub(crate) fn of(page: usize, layout: &Layout, facts: &[Fact], labels: &Labels) -> Self {
        let has_words = |line: &&Line| {
            layout.tokens[line.span.clone()]
                .iter()
                .any(|token| token.key.len() > 3 && token.case != Case::Digits)
        };
        let largest =
            layout.lines.iter().filter(has_words).map(|line| line.size).fold(0.0, f32::max);
        let top = layout.lines.iter().map(|line| line.place.top).fold(f32::MAX, f32::min);
        // A page that is all in one size has no largest type.
        let has_display = layout.is_large(largest);
        let is_in_title = |line: &&Line| {
            line.place.top < top + TOP * layout.page.height
                || has_display && line.size > NEARLY * largest
        };
        let first = FirstPage {
            layout,
            labels,
            facts: facts.iter().filter(|fact| fact.page == page).collect(),
            lines: layout.lines.iter().filter(is_in_title).collect(),
        };
        let headings = first.headings();
        Self {
            page,
            isin: first.isin(&headings),
            symbols: first.symbols(&headings),
            cells: first.cells(),
            headings,
        }
    }
}

impl Layout {
    /// Whether few lines of the page are of this size or larger.
    fn is_large(&self, size: f32) -> bool {
        let as_large = self.lines.iter().filter(|line| line.size > NEARLY * size).count();
        as_large * 5 < self.lines.len() || as_large <= 3 && as_large < self.lines.len()
    }
}

impl FirstPage<'_> {
    fn headings(&self) -> Vec<Heading> {
        let layout = self.layout;
        let names =
            self.facts.iter().filter(|fact| fact.meaning == Meaning::Name && fact.is_about_fund());
        let mut headings: Vec<_> = names
            .filter_map(|fact| self.heading(fact.span.start, Some(fact.label.clone()), false))
            .collect();
        let mut joined = Vec::new();
        for line in self.lines.iter().take(MOST_HEADINGS * 4) {
            let start = self.after_genre(line);
            let is_value =
                |fact: &&Fact| fact.span.contains(&start) && matches!(fact.value, Value::Name(_));
            let is_taken = headings.iter().any(|heading| heading.span.contains(&start))
                || self.facts.iter().any(is_value);
            let is_in_prose = layout.tokens[line.span.start].runs_on()
                && layout.line_of(line.span.start - 1).is_prose;
            if !is_taken && !is_in_prose && start < line.span.end && headings.len() < MOST_HEADINGS
            {
                let alone = self.heading(start, None, false);
                joined.extend(
                    self.heading(start, None, true)
                        .filter(|both| alone.as_ref().is_some_and(|one| one.span != both.span)),
                );
                headings.extend(alone);
            }
        }
        headings.append(&mut joined);
        let top = |heading: &Heading| layout.place_of(&heading.span).top;
        headings.sort_by(|a, b| top(a).total_cmp(&top(b)));
        headings
    }

    fn cells(&self) -> Vec<Heading> {
        let Self { layout, labels, .. } = self;
        let is_elsewhere = |line: &&Line| !self.lines.iter().any(|near| near.span == line.span);
        let starts = layout.lines.iter().filter(is_elsewhere).map(|line| line.span.start);
        let is_name = |heading: &Heading| {
            let is_firm = |term| (term == Term::Subject(Subject::Manager)).then_some(());
            let name = FundName::parse(labels, &heading.text);
            name.words.len() > 1
                && !name.has_small_word
                && layout.is_line_start(heading.span.end)
                && labels.all(&layout.tokens[heading.span.clone()], is_firm).next().is_none()
        };
        let starts = starts
            .filter(|&at| !layout.tokens[at].runs_on() && layout.tokens[at].case != Case::Digits);
        starts
            .take(MOST_HEADINGS * 4)
            .filter_map(|at| self.heading(at, None, false))
            .filter(is_name)
            .collect()
    }

    fn heading(&self, start: usize, label: Option<Span>, is_joined: bool) -> Option<Heading> {
        let Self { layout, labels, .. } = self;
        let (tokens, first) = (&layout.tokens, layout.line_of(start));
        let is_beneath = |upper: &Line, lower: &Line| {
            let is_near = upper.place.shared_height(lower.place) > -upper.size
                && upper.place.shared_width(lower.place) > 0.0;
            is_near && layout.is_large(upper.size) && layout.is_large(lower.size)
        };
        let goes_on = |at: usize| match tokens[at].joint {
            Joint::Apart | Joint::Break
                if is_joined && is_beneath(layout.line_of(at - 1), layout.line_of(at)) =>
            {
                true
            }
            Joint::Apart => false,
            Joint::Break if tokens[at - 1].is_any("-&,") => true,
            // A title is often broken by hand, where a line of ordinary type is not.
            Joint::Break => layout.is_large(first.size) && layout.line_of(at).font == first.font,
            _ => true,
        };
        let last = tokens.len().min(start + LONGEST_HEADING);
        let limit = (start + 1..last).find(|&at| !goes_on(at)).unwrap_or(last);
        let span = start..name::read(labels, &tokens[..limit], start)?;

        let after = self.following(&span);
        let text_of =
            |part: Span| layout.page.text_of(&(after.start + part.start..after.start + part.end));
        let is_tabled = |part: &Span| {
            let place = layout.line_of(after.start + part.start).place;
            let is_in_row = |fact: &Fact| {
                fact.row.is_some() && layout.place_of(&fact.span).is_level_with(place)
            };
            self.facts.iter().any(|fact| {
                is_in_row(fact)
                    || fact.label.contains(&(after.start + part.start))
                        && fact.meaning == Meaning::Launch
            })
        };
        let class = Vec::from_iter(
            Class::mentions(labels, &tokens[after.clone()])
                .into_iter()
                .filter(|part| !is_tabled(part))
                .map(text_of),
        );
        Some(Heading {
            text: layout.page.text_of(&span),
            span,
            size: first.size,
            label,
            class: class.join(" ; "),
            is_joined,
        })
    }

    fn isin(&self, headings: &[Heading]) -> Option<(String, Span)> {
        let named = headings
            .iter()
            .filter(|heading| heading.label.is_some())
            .map(|heading| self.following(&heading.span));
        let places = self.lines.iter().map(|line| line.span.clone()).chain(named).flatten();
        let facts_at = |at: usize| self.facts.iter().filter(move |fact| fact.span.start == at);
        let mut isins = places.filter_map(|at| {
            let (isin, end) = code::isin(&self.layout.tokens, at)?;
            facts_at(at)
                .all(|fact| fact.meaning == Meaning::Isin && fact.is_about_fund())
                .then_some((isin, at..end))
        });
        let (isin, span) = isins.next()?;
        let is_listed = facts_at(span.start).any(|fact| fact.row.is_some());
        (!is_listed && isins.all(|(other, _)| other == isin)).then_some((isin, span))
    }

    fn symbols(&self, headings: &[Heading]) -> Vec<String> {
        let Self { layout, labels, .. } = self;
        let is_plain = |heading: &&Heading| FundName::parse(labels, &heading.text).is_plain();
        let largest =
            |among: &[&Heading]| among.iter().map(|heading| heading.size).fold(0.0, f32::max);
        let (all, plain) =
            (Vec::from_iter(headings), Vec::from_iter(headings.iter().filter(is_plain)));
        let is_title = |heading: &&Heading| {
            let is_largest = heading.size == largest(&all) && layout.is_large(heading.size);
            (is_largest || heading.label.is_some() || plain.contains(heading))
                && heading.size > NEARLY * largest(&plain)
        };
        let titles: Vec<_> = headings.iter().filter(is_title).collect();
        let distance = |heading: &Heading, line: &Line| {
            -layout.place_of(&heading.span).shared_height(line.place)
        };
        // A holding's name has a ticker beside it too.
        let is_near = |line: &&&Line| {
            titles.iter().any(|title| distance(title, line) < 2.0 * title.size)
                && plain.iter().all(|other| titles.contains(other) || distance(other, line) > 0.0)
        };
        let is_in_title = |at: usize| {
            titles.iter().any(|title| title.span.start <= at && at + 2 < title.span.end)
        };
        let places = self.lines.iter().filter(is_near).flat_map(|line| line.span.clone());
        let symbols = places.filter(|&at| self.is_symbol(at) && !is_in_title(at));
        symbols.map(|at| layout.tokens[at].key.to_ascii_uppercase()).collect()
    }

    fn is_symbol(&self, at: usize) -> bool {
        let tokens = &self.layout.tokens;
        let is_edge = |edge: usize, sign: usize| {
            self.layout.is_line_start(edge) || tokens[sign].is_any("|():;,/-•")
        };
        let is_other_value = |fact: &&Fact| {
            fact.span.contains(&at) && (fact.meaning != Meaning::Ticker || !fact.is_about_fund())
        };
        tokens[at].case == Case::Upper
            && is_edge(at, at.saturating_sub(1))
            && is_edge(at + 1, at + 1)
            && self.labels.longest(tokens, at, Some).is_none()
            && !self.facts.iter().any(is_other_value)
    }

    /// The rest of a heading's line, and the lines that are read next as far as they are near it.
    fn following(&self, heading: &Span) -> Span {
        let place = self.layout.place_of(heading);
        let later = self.layout.lines.iter().filter(|line| line.span.end >= heading.end);
        let near = later
            .take(FOLLOWING_LINES + 1)
            .take_while(|line| line.place.shared_height(place) > -5.0 * line.size);
        heading.end..near.last().map_or(heading.end, |line| line.span.end)
    }

    /// Passes over the likes of "Fact sheet for".
    fn after_genre(&self, line: &Line) -> usize {
        let tokens = &self.layout.tokens;
        let Some((_, end)) = self.labels.longest(tokens, line.span.start, Term::genre) else {
            return line.span.start;
        };
        let is_filler = |at: usize| {
            !tokens[at].is_word() || self.labels.word(tokens, at, &[Role::Link]).is_some()
        };
        (end..line.span.end).find(|&at| !is_filler(at)).unwrap_or(line.span.end)
    }
}
