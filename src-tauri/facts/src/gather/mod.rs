//! Finds each label on a page, and the values that it has.

mod caption;
mod cues;
mod table;

use self::caption::Caption;
use crate::fact::{Fact, Row};
use crate::labels::{Reach, Role, Term};
use crate::layout::Layout;
use crate::page::Span;
use crate::token::{self, Case, Joint, Token};
use crate::values::date::{self, Order};
use crate::values::{code, index};
use crate::{Country, Labels, Meaning, Value, name};

/// How far into its sentence a label looks for its value, in tokens.
const REACH: usize = 40;

pub(crate) struct Gatherer<'a> {
    pub labels: &'a Labels,
    pub layout: &'a Layout,
    pub order: Order,
    /// From 0.
    pub page: usize,
}

/// A value, and its place.
#[derive(Debug, Clone)]
struct Entry {
    value: Value,
    span: Span,
    row: Row,
}

impl Gatherer<'_> {
    pub(crate) fn facts(&self) -> Vec<Fact> {
        let mut facts: Vec<Fact> = Vec::new();
        for ((meaning, reach), span) in self.labels.all(self.tokens(), Term::label) {
            // The "Index" that ends an index's name labels nothing.
            if facts.last().is_some_and(|fact| {
                fact.span.contains(&span.start) && fact.label.start < fact.span.start
            }) {
                continue;
            }
            let caption = self.caption(meaning, reach, span);
            let entries = match reach {
                Reach::Beside => self.beside(&caption),
                Reach::Later => self.later(&caption),
                Reach::Earlier => self.earlier(&caption),
            };
            let count = entries.len();
            facts.extend(entries.into_iter().enumerate().map(|(at, entry)| {
                let (subject, is_own_label) = caption.subject_of(at, count);
                Fact {
                    doubt: self.doubt(&caption, &entry.span),
                    meaning,
                    subject,
                    value: entry.value,
                    page: self.page,
                    label: caption.span.clone(),
                    span: entry.span,
                    class: caption.class.clone(),
                    row: (count > 1 && !is_own_label).then_some(entry.row),
                }
            }));
        }
        facts
    }

    /// Every whole date, with a label or without.
    pub(crate) fn dates(&self) -> impl Iterator<Item = (Value, Span)> {
        (0..self.tokens().len()).filter_map(|at| {
            let (value, end) = date::read(self.labels, self.tokens(), at, self.order)?;
            Some((value, at..end))
        })
    }

    fn tokens(&self) -> &[Token] {
        &self.layout.tokens
    }

    fn beside(&self, caption: &Caption) -> Vec<Entry> {
        let at = caption.end;
        let is_line_end = self.layout.is_line_start(at);
        if caption.meaning == Meaning::Name && !self.labels_a_name(caption) {
            return Vec::new();
        }
        let is_wrapped = self.tokens().get(at).is_some_and(|token| token.joint == Joint::Wrap);
        let reads_on =
            is_wrapped && self.layout.line_of(at - 1).is_prose && self.entry(caption, at).is_some();
        if is_line_end && !reads_on { self.table(caption) } else { self.list(caption, at) }
    }

    /// "Product" and "name" are common words, and label a name only as a heading or before a colon.
    fn labels_a_name(&self, caption: &Caption) -> bool {
        let (first, last) = (&self.tokens()[caption.span.start], &self.tokens()[caption.end - 1]);
        let is_set_off =
            self.layout.is_line_start(caption.end) || last.is(":") || caption.span.len() > 1;
        first.starts_line() && first.case != Case::Lower && is_set_off
    }

    fn later(&self, caption: &Caption) -> Vec<Entry> {
        let end = self.layout.sentence(caption.span.end - 1).end.min(caption.span.end + REACH);
        let first = (caption.span.end..end).find(|&at| self.entry(caption, at).is_some());
        first.map(|at| self.list(caption, at)).unwrap_or_default()
    }

    fn earlier(&self, caption: &Caption) -> Vec<Entry> {
        let label = caption.span.start;
        let mut at = self.layout.sentence(label).start.max(label.saturating_sub(REACH));
        let mut last = Vec::new();
        while at < label {
            let entries = self.list(caption, at);
            match entries.last() {
                Some(entry) if entry.span.end <= label => (at, last) = (entry.span.end, entries),
                _ => at += 1,
            }
        }
        last
    }

    /// The value at `at`, and those that are listed after it. Of "A / B: x / y", B has only y.
    fn list(&self, caption: &Caption, at: usize) -> Vec<Entry> {
        if let Some(position) = caption.position {
            let line = self.layout.line_of(at).span.end;
            let is_date = matches!(
                caption.meaning,
                Meaning::Launch | Meaning::FirstPrice | Meaning::Closure | Meaning::OtherDate
            );
            let is_parting = |&at: &usize| {
                let is_spaced = |at: usize| {
                    self.tokens().get(at).is_some_and(|token| token.joint > Joint::Tight)
                };
                self.tokens()[at].is("/") && (!is_date || is_spaced(at) || is_spaced(at + 1))
            };
            let mut starts =
                std::iter::once(at).chain((at..line).filter(is_parting).map(|slash| slash + 1));
            return Vec::from_iter(starts.nth(position).and_then(|at| self.entry(caption, at)));
        }
        let mut entries = Vec::from_iter(self.entry(caption, at));
        let mut described = caption.span.end.min(at);
        while let Some(last) = entries.last_mut() {
            let end = token::brackets(self.tokens(), last.span.end, 8).unwrap_or(last.span.end);
            last.row.cells.push(self.layout.page.text_of(&(described..end)));
            described = end;
            let between =
                (end..self.tokens().len()).take(8).take_while(|&at| self.tokens()[at].runs_on());
            let mut next = None;
            for at in between {
                next = self
                    .entry(caption, at)
                    .filter(|entry| !matches!(entry.value, Value::Period { .. }));
                if next.is_some() || !self.parts_entries(at) {
                    break;
                }
            }
            match next {
                Some(entry) if caption.meaning != Meaning::Name => entries.push(entry),
                _ => break,
            }
        }
        entries
    }

    fn parts_entries(&self, at: usize) -> bool {
        let token = &self.tokens()[at];
        let is_label = self.labels.longest(self.tokens(), at, Term::label).is_some();
        let is_small = self
            .labels
            .word(
                self.tokens(),
                at,
                &[Role::Joiner, Role::Class, Role::Accumulating, Role::Distributing],
            )
            .is_some();
        !is_label
            && (is_small
                || token.is_any(",;/-:")
                || token.case == Case::Upper && token.key.len() <= 3)
    }

    /// The value of the label's kind that starts at `at`.
    fn entry(&self, caption: &Caption, at: usize) -> Option<Entry> {
        let (labels, tokens) = (self.labels, self.tokens());
        tokens.get(at)?;
        let named = |start: usize, end: usize| {
            (start, Value::Name(self.layout.page.text_of(&(start..end))), end)
        };
        let (start, value, end) = match caption.meaning {
            Meaning::Launch | Meaning::FirstPrice => date::read(labels, tokens, at, self.order)
                .or_else(|| {
                    date::read_period(labels, tokens, at).filter(|_| caption.reach == Reach::Beside)
                })
                .map(|(value, end)| (at, value, end))?,
            Meaning::Closure | Meaning::OtherDate => {
                date::read(labels, tokens, at, self.order).map(|(value, end)| (at, value, end))?
            }
            Meaning::TrackedIndex | Meaning::Benchmark | Meaning::Index | Meaning::OtherIndex => {
                let has_share = tokens[at].case == Case::Digits
                    && tokens.get(at + 1).is_some_and(|sign| sign.is("%"));
                let start = if has_share { at + 2 } else { at };
                tokens.get(start)?;
                named(
                    start,
                    index::read(labels, &tokens[..self.end_of_name(caption, start)], start)?,
                )
            }
            Meaning::Name | Meaning::OtherName => {
                let end = name::read(labels, &tokens[..self.layout.sentence(at).end], at)?;
                let is_label = tokens.get(end).is_some_and(|sign| sign.is(":"))
                    && tokens[end - 1].case == Case::Lower;
                (!is_label).then(|| named(at, end))?
            }
            Meaning::Domicile | Meaning::Authorisation | Meaning::OtherCountry => {
                Country::read(labels, tokens, at)
                    .map(|(country, end)| (at, Value::Country(country), end))?
            }
            kind => {
                code::read(kind, self.layout, at).map(|(code, end)| (at, Value::Code(code), end))?
            }
        };
        Some(Entry { value, span: start..end, row: Row::default() })
    }
}
