//! A label that ends its cell has its values to the right, below or, as a caption, above.

use super::{Caption, Entry, Gatherer};
use crate::labels::{Role, Term};
use crate::layout::Line;
use crate::token::{self, Case, Joint};
use crate::{Field, Meaning, Rect, Subject, Value};

/// In tokens. A date that more follows is the start of a sentence, and no cell's value.
const LONGEST_REMARK: usize = 8;
const MOST_ENTRIES: usize = 60;

struct Cell<'a> {
    line: &'a Line,
    entries: Vec<Entry>,
}

impl Gatherer<'_> {
    pub(super) fn table(&self, caption: &Caption) -> Vec<Entry> {
        let label = self.layout.place_of(&(caption.span.start..caption.end));
        let is_wrapped =
            self.tokens().get(caption.end).is_some_and(|next| next.joint == Joint::Wrap);
        let in_next_line = || if is_wrapped { self.list(caption, caption.end) } else { Vec::new() };
        if !self.heads_cells(caption) {
            return in_next_line();
        }
        let across = self.walk(caption, label, |place| self.layout.right_of(place));
        let down = self.walk(caption, label, |place| self.layout.below(place));
        let is_across = match (across.first(), down.first()) {
            (None, None) if is_wrapped => return in_next_line(),
            (None, None) => return self.captioned(caption),
            (Some(right), Some(below)) => match is_row_of(caption, right, below) {
                Some(is_across) => is_across,
                None => return Vec::new(),
            },
            (right, _) => right.is_some(),
        };
        let mut cells = if is_across { across } else { down };
        if cells.len() > 1 {
            for Cell { line, entries } in &mut cells {
                let others: Vec<_> = match is_across {
                    true => self.layout.column(line.place, label.right).chain([*line]).collect(),
                    false => self.layout.row(line.place).collect(),
                };
                let texts = Vec::from_iter(
                    others.iter().map(|other| self.layout.page.text_of(&other.span)),
                );
                entries.iter_mut().for_each(|entry| entry.row.cells.clone_from(&texts));
            }
        }
        cells.into_iter().flat_map(|cell| cell.entries).collect()
    }

    /// A label that merely ends a line of prose heads nothing, and nor does the last word of a name.
    fn heads_cells(&self, caption: &Caption) -> bool {
        let line = self.layout.line_of(caption.span.start);
        let is_set_off =
            line.span.start == caption.span.start || self.tokens()[caption.end - 1].is(":");
        is_set_off
            || !line.is_prose
                && !matches!(caption.meaning.field(), Some(Field::Index | Field::Name))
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
    ) -> Vec<Cell<'a>> {
        let mut cells: Vec<Cell> = Vec::new();
        for line in std::iter::successors(step(label), |line| step(line.place)).take(MOST_ENTRIES) {
            let words = &self.tokens()[line.span.clone()];
            let is_blank =
                words.iter().all(|word| word.is_any(":-=.*/") || word.is("n") || word.is("a"));
            let overlaps = |entry: &Entry| {
                entry.span.end > line.span.start && entry.span.start < line.span.end
            };
            let is_rest_of_last =
                cells.last().is_some_and(|last| last.entries.iter().any(overlaps));
            if is_rest_of_last || is_blank && (!cells.is_empty() || words[0].is_any(":.")) {
                continue;
            }
            let start =
                line.span.start + words.iter().take_while(|word| word.is_any(":•\"")).count();
            let entries = self.list(caption, start);
            let Some(last) = entries.last().filter(|last| self.fills(caption, last, line)) else {
                break;
            };
            // A column of years is a chart's, and the line below a fund's name is no second name.
            let is_only = matches!(last.value, Value::Period { .. })
                || matches!(caption.meaning, Meaning::Name | Meaning::OtherName);
            if !is_only || cells.is_empty() {
                cells.push(Cell { line, entries });
            }
            if is_only {
                break;
            }
        }
        cells
    }

    /// Whether a value is what its line is about, and not merely how a sentence begins.
    fn fills(&self, caption: &Caption, entry: &Entry, line: &Line) -> bool {
        let rest = self.tokens().get(entry.span.end..line.span.end).unwrap_or_default();
        match entry.value {
            Value::Name(_) => {
                caption.meaning != Meaning::Index
                    || rest.iter().all(|token| token.case != Case::Lower)
            }
            Value::Period { .. } => rest.is_empty(),
            _ => rest.len() <= LONGEST_REMARK || token::brackets(rest, 0, rest.len()).is_some(),
        }
    }

    /// A large figure with its label in small type beneath.
    fn captioned(&self, caption: &Caption) -> Vec<Entry> {
        let label = self.layout.line_of(caption.span.start);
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

/// Whether a label with a value to its right and another below belongs to the first, if that can be told.
fn is_row_of(caption: &Caption, right: &Cell, below: &Cell) -> Option<bool> {
    let is_drawn_next = |cell: &Cell| cell.line.span.start == caption.end;
    match caption.meaning.field() {
        _ if is_drawn_next(right) || is_drawn_next(below) => Some(is_drawn_next(right)),
        Some(Field::Name) => Some(false),
        Some(Field::Index) => Some(true),
        _ => (right.entries[0].value == below.entries[0].value).then_some(true),
    }
}
