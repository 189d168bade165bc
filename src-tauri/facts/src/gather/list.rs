//! Several values after one label, in running text.

use super::{Caption, Entry, Gatherer};
use crate::labels::{Role, Term};
use crate::token::{self, Case, Joint};
use crate::{Meaning, Value};

/// How many tokens may stand between two values.
const WIDEST_GAP: usize = 8;
const MOST_ENTRIES: usize = 100;

impl Gatherer<'_> {
    /// The value at `at`, and those that are listed after it.
    pub(super) fn list(&self, caption: &Caption, at: usize) -> Vec<Entry> {
        if let Some(position) = caption.position {
            return Vec::from_iter(self.nth_of_pair(caption, at, position));
        }
        let mut entries = Vec::new();
        let (mut next, mut described) = (self.entry(caption, at), caption.span.end.min(at));
        while let Some(mut entry) = next.filter(|_| entries.len() < MOST_ENTRIES) {
            let end = token::brackets(self.tokens(), entry.span.end, WIDEST_GAP)
                .unwrap_or(entry.span.end);
            entry.row.cells.push(self.layout.page.text_of(&(described..end)));
            entries.push(entry);
            (next, described) = (self.next_in_list(caption, end), end);
        }
        entries
    }

    /// Of "A / B: x / y", B has only y.
    fn nth_of_pair(&self, caption: &Caption, at: usize, position: usize) -> Option<Entry> {
        let tokens = self.tokens();
        tokens.get(at)?;
        let is_date = matches!(
            caption.meaning,
            Meaning::Launch | Meaning::FirstPrice | Meaning::Closure | Meaning::OtherDate
        );
        let is_spaced = |at: usize| tokens.get(at).is_some_and(|token| token.joint > Joint::Tight);
        let is_parting =
            |&at: &usize| tokens[at].is("/") && (!is_date || is_spaced(at) || is_spaced(at + 1));
        let later =
            (at..self.layout.line_of(at).span.end).filter(is_parting).map(|slash| slash + 1);
        self.entry(caption, std::iter::once(at).chain(later).nth(position)?)
    }

    fn next_in_list(&self, caption: &Caption, end: usize) -> Option<Entry> {
        let (labels, tokens) = (self.labels, self.tokens());
        // A new line with no comma before it is a table's next row.
        if matches!(caption.meaning, Meaning::Name | Meaning::OtherName)
            || self.layout.is_line_start(end)
        {
            return None;
        }
        for at in (end..tokens.len()).take(WIDEST_GAP).take_while(|&at| tokens[at].runs_on()) {
            let entry = self
                .entry(caption, at)
                .filter(|entry| !matches!(entry.value, Value::Period { .. }));
            let is_small = labels
                .word(
                    tokens,
                    at,
                    &[Role::Joiner, Role::Class, Role::Accumulating, Role::Distributing],
                )
                .is_some();
            let is_code = tokens[at].case == Case::Upper && tokens[at].key.len() <= 3;
            let is_between =
                is_small || is_code || tokens[at].is_any(",;/-:") || tokens[at].is("the");
            if entry.is_some() || !is_between || labels.longest(tokens, at, Term::label).is_some() {
                return entry;
            }
        }
        None
    }
}
