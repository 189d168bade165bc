//! Finds each label on a page, and the values that it has.

mod caption;
mod cues;
mod lead;
mod list;
mod table;

use self::caption::Caption;
use crate::fact::{Fact, Row};
use crate::labels::{Reach, Term};
use crate::layout::Layout;
use crate::page::Span;
use crate::token::{Case, Joint, Token};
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
            let is_in_value =
                |fact: &Fact| fact.span.contains(&span.start) && fact.label.start < fact.span.start;
            if facts.last().is_some_and(is_in_value) {
                continue;
            }
            let caption = self.caption(meaning, reach, span);
            let entries = match reach {
                Reach::Beside => self.beside(&caption),
                Reach::Later => self.later(&caption),
                Reach::Earlier => self.earlier(&caption),
            };
            let sequel = entries.last().and_then(|last| self.sequel(&caption, last.span.end));
            facts.extend(self.facts_of(&caption, entries));
            if let Some(sequel) = sequel {
                facts.extend(self.facts_of(&sequel, self.list(&sequel, sequel.end)));
            }
        }
        facts
    }

    fn facts_of(&self, caption: &Caption, entries: Vec<Entry>) -> impl Iterator<Item = Fact> {
        let count = entries.len();
        entries.into_iter().enumerate().map(move |(at, entry)| {
            let (subject, is_own_label) = caption.subject_of(at, count);
            Fact {
                doubt: self.doubt(caption, subject, &entry),
                meaning: caption.meaning,
                subject,
                value: entry.value,
                page: self.page,
                label: caption.span.clone(),
                span: entry.span,
                class: caption.class.clone(),
                row: (count > 1 && !is_own_label).then_some(entry.row),
            }
        })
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
        if caption.meaning == Meaning::Name && !self.labels_a_name(caption) {
            return Vec::new();
        }
        let is_unfinished = self.tokens().get(at).is_some_and(|next| {
            next.joint == Joint::Wrap
                || next.joint == Joint::Break && self.tokens()[at - 1].case == Case::Lower
        });
        let reads_on = is_unfinished
            && self.layout.line_of(at - 1).is_prose
            && self.entry(caption, at).is_some();
        if self.layout.is_line_start(at) && !reads_on {
            self.table(caption)
        } else {
            self.list(caption, at)
        }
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

    /// The value of the label's kind that starts at `at`.
    fn entry(&self, caption: &Caption, at: usize) -> Option<Entry> {
        let (labels, tokens) = (self.labels, self.tokens());
        let first = tokens.get(at)?;
        let date = || date::read(labels, tokens, at, self.order);
        let name = |span: Span| (Value::Name(self.layout.page.text_of(&span)), span.end);
        let mut start = at;
        let (value, end) = match caption.meaning {
            Meaning::Launch | Meaning::FirstPrice => {
                date().or_else(|| date::read_period(labels, tokens, at))?
            }
            Meaning::Closure | Meaning::OtherDate => date()?,
            Meaning::TrackedIndex | Meaning::Benchmark | Meaning::Index | Meaning::OtherIndex => {
                let has_share = first.case == Case::Digits && tokens.get(at + 1)?.is("%");
                start += if has_share { 2 } else { 0 };
                tokens.get(start).filter(|token| token.is_proper())?;
                name(
                    start..index::read(labels, &tokens[..self.end_of_name(caption, start)], start)?,
                )
            }
            Meaning::Name | Meaning::OtherName => {
                let end = name::read(labels, &tokens[..self.layout.sentence(at).end], at)?;
                let is_label = tokens.get(end).is_some_and(|sign| sign.is(":"))
                    && tokens[end - 1].case == Case::Lower;
                (!is_label).then(|| name(at..end))?
            }
            Meaning::Domicile | Meaning::Authorisation | Meaning::OtherCountry => {
                Country::read(labels, tokens, at)
                    .map(|(country, end)| (Value::Country(country), end))?
            }
            // The next heading of a table, such as "ISIN", looks like a ticker.
            _ if labels.longest(tokens, at, Term::label).is_some() => return None,
            kind => {
                code::read(kind, self.layout, at).map(|(code, end)| (Value::Code(code), end))?
            }
        };
        Some(Entry { value, span: start..end, row: Row::default() })
    }
}
