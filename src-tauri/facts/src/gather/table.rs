//! A label that ends its cell has its values to the right, below or, as a caption, above.

use super::{Caption, Entry, Gatherer};
use crate::labels::{Role, Term};
use crate::layout::Line;
use crate::token::{self, Case, Joint};
use crate::{Field, Meaning, Rect, Subject, Value};

/// In tokens. A date that more follows is the start of a sentence, and no cell's value.
const LONGEST_REMARK: usize = 8;
const MOST_ENTRIES: usize = 60;

impl Gatherer<'_> {
    pub(super) fn table(&self, caption: &Caption) -> Vec<Entry> {
        let first = self.layout.line_of(caption.span.start);
        let label = self.layout.place_of(&(caption.span.start..caption.end));
        let is_wrapped =
            self.tokens().get(caption.end).is_some_and(|next| next.joint == Joint::Wrap);
        let is_worded = matches!(caption.meaning.field(), Some(Field::Index | Field::Name));
        if (first.is_prose || is_worded)
            && first.span.start < caption.span.start
            && !self.tokens()[caption.end - 1].is(":")
        {
            return if is_wrapped { self.list(caption, caption.end) } else { Vec::new() };
        }
        let across = self.walk(caption, label, |place| self.layout.right_of(place));
        let down = self.walk(caption, label, |place| self.layout.below(place));
        let is_next = |entries: &[(&Line, Vec<Entry>)]| entries[0].0.span.start == caption.end;
        let is_across = match (&across[..], &down[..]) {
            ([], []) if is_wrapped => return self.list(caption, caption.end),
            ([], []) => return self.captioned(caption, first),
            ([], _) => false,
            (_, []) => true,
            _ if is_next(&down) || caption.meaning == Meaning::Name && !is_next(&across) => false,
            _ if is_next(&across) || is_worded => true,
            ([(_, one), ..], [(_, other), ..]) if one[0].value == other[0].value => true,
            _ => return Vec::new(),
        };
        let cells = if is_across { across } else { down };
        let is_alone = cells.len() == 1;
        let mut entries = Vec::new();
        for (line, mut listed) in cells {
            if !is_alone {
                let others: Vec<_> = if is_across {
                    self.layout.column(line.place, label.right).collect()
                } else {
                    self.layout.row(line.place).collect()
                };
                let texts: Vec<_> = others
                    .into_iter()
                    .chain([line])
                    .map(|cell| self.layout.page.text_of(&cell.span))
                    .collect();
                listed.iter_mut().for_each(|entry| entry.row.cells.clone_from(&texts));
            }
            entries.append(&mut listed);
        }
        entries
    }

    /// Where a name that starts at `at` must have ended: with its sentence, or with its cell.
    pub(super) fn end_of_name(&self, caption: &Caption, at: usize) -> usize {
        let sentence = self.layout.sentence(at).end;
        let label = self.layout.line_of(caption.span.start);
        let mut line = self.layout.line_of(at);
        while line.span.end <= sentence && line.span.end < self.tokens().len() {
            let next = self.layout.line_of(line.span.end);
            let has_own_label = self.layout.left_of(next.place).is_some_and(|left| {
                (left.place.left - label.place.left).abs() < label.size
                    && !(caption.span.start..caption.end).contains(&left.span.start)
            });
            if has_own_label || self.starts_with_label(next) {
                return line.span.end;
            }
            if !self.tokens()[next.span.start].runs_on() {
                return if self.continues_name(line, next) {
                    self.layout.sentence(next.span.start).end
                } else {
                    line.span.end
                };
            }
            line = next;
        }
        sentence
    }

    /// Whether a line that was broken on purpose, or drawn apart, still goes on with a name.
    pub(super) fn continues_name(&self, line: &Line, next: &Line) -> bool {
        let words = &self.tokens()[next.span.clone()];
        let is_subject = self
            .labels
            .longest(words, 0, Term::subject)
            .is_some_and(|(subject, _)| subject != Subject::Index);
        (-0.3..0.45).contains(&((next.place.top - line.place.bottom) / line.size))
            && next.place.shared_width(line.place) > 0.0
            && (line.font, line.size) == (next.font, next.size)
            && !(is_subject
                || self.starts_with_label(next)
                || words.iter().any(|token| token.is(":")))
    }

    /// "Index" and "Bloomberg" are labels, but also words of names.
    fn starts_with_label(&self, line: &Line) -> bool {
        let words = &self.tokens()[line.span.clone()];
        let is_of_names = self.labels.word(words, 0, &[Role::Index, Role::IndexFamily]).is_some();
        let label =
            self.labels.longest(words, 0, Term::label).filter(|_| words[0].case != Case::Lower);
        label.is_some_and(|(_, end)| end > 1 || !is_of_names && !line.is_prose)
    }

    /// The cells that hold values, one after another from a label.
    fn walk<'a>(
        &'a self,
        caption: &Caption,
        label: Rect,
        step: impl Fn(Rect) -> Option<&'a Line>,
    ) -> Vec<(&'a Line, Vec<Entry>)> {
        let mut cells: Vec<(&Line, Vec<Entry>)> = Vec::new();
        let lines = std::iter::successors(step(label), |line| step(line.place));
        for line in lines.take(MOST_ENTRIES) {
            let words = &self.tokens()[line.span.clone()];
            let is_blank =
                words.iter().all(|word| word.is_any(":-=.*/") || word.is("n") || word.is("a"));
            let is_rest = cells.last().is_some_and(|(_, entries)| {
                entries.iter().any(|entry| {
                    entry.span.end > line.span.start && entry.span.start < line.span.end
                })
            });
            if is_rest || is_blank && (!cells.is_empty() || words[0].is_any(":.")) {
                continue;
            }
            let start =
                line.span.start + words.iter().take_while(|word| word.is_any(":•\"")).count();
            let entries = self.list(caption, start);
            let Some(last) = entries.last() else { break };
            let rest = self.tokens().get(last.span.end..line.span.end).unwrap_or_default();
            let is_whole = match last.value {
                Value::Name(_) => {
                    caption.meaning != Meaning::Index
                        || rest.iter().all(|token| token.case != Case::Lower)
                }
                Value::Period { .. } => rest.is_empty() && cells.is_empty(),
                _ => rest.len() <= LONGEST_REMARK || token::brackets(rest, 0, 30).is_some(),
            };
            if !is_whole {
                break;
            }
            let is_name = matches!(last.value, Value::Name(_) | Value::Period { .. });
            cells.push((line, entries));
            if is_name && caption.meaning.field() != Some(Field::Index) {
                break;
            }
        }
        cells
    }

    /// A large figure with its label in small type beneath.
    fn captioned(&self, caption: &Caption, label: &Line) -> Vec<Entry> {
        let has_label = |line: &Line| {
            self.labels.all(&self.tokens()[line.span.clone()], Term::label).next().is_some()
        };
        let figure = self.layout.above(label.place).filter(|figure| {
            let gap = label.place.top - figure.place.bottom;
            let is_claimed = self.layout.above(figure.place).is_some_and(|above| {
                has_label(above) && figure.place.top - above.place.bottom < gap + 1.0
            });
            figure.size > 1.15 * label.size && gap < label.size && !is_claimed
        });
        let entry = figure.and_then(|figure| {
            self.entry(caption, figure.span.start).filter(|entry| entry.span == figure.span)
        });
        Vec::from_iter(entry.filter(|entry| !matches!(entry.value, Value::Name(_))))
    }
}
