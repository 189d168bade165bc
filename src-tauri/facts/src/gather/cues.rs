//! The words of a sentence that keep a labelled value from being the fund's value today.

use super::{Caption, Entry, Gatherer};
use crate::labels::{Role, Term};
use crate::page::Span;
use crate::token::Case;
use crate::values::date;
use crate::{Doubt, Field, Meaning, Subject};

impl Gatherer<'_> {
    pub(super) fn doubt(
        &self,
        caption: &Caption,
        subject: Subject,
        entry: &Entry,
    ) -> Option<Doubt> {
        let value = &entry.span;
        let has = |span: &Span, role| {
            self.labels.has_word(self.tokens().get(span.clone()).unwrap_or_default(), &[role])
        };
        let is_former =
            |span: &Span| has(span, Role::Former) || span.clone().any(|at| self.ends_a_period(at));
        let sentences = [caption.span.start, value.start].map(|at| self.layout.sentence(at));
        let before = sentences[0].start..sentences[0].end.min(value.start.max(caption.span.end));
        let label = before.start.max(caption.span.start.saturating_sub(1))..caption.end;
        match caption.meaning.field()? {
            Field::Index if sentences.iter().any(is_former) => Some(Doubt::Former),
            Field::Index if sentences.iter().any(|span| has(span, Role::Comparison)) => {
                Some(Doubt::ForComparison)
            }
            Field::Index if self.is_part_of_blend(value) => Some(Doubt::PartOfBlend),
            Field::Index if self.is_cut_short(value) => Some(Doubt::CutShort),
            Field::Index | Field::Domicile | Field::Closure if has(&before, Role::Negation) => {
                Some(Doubt::Denied)
            }
            Field::Domicile if is_former(&before) => Some(Doubt::Former),
            Field::Launch if subject == Subject::Fund && self.has_later_class_date(entry) => {
                Some(Doubt::Outranked)
            }
            _ => has(&label, Role::Former).then_some(Doubt::Former),
        }
    }

    /// "Until 2013" does, and "before fees" does not.
    fn ends_a_period(&self, at: usize) -> bool {
        let (labels, tokens) = (self.labels, self.tokens());
        let is_date = |at| {
            date::read(labels, tokens, at, self.order)
                .or_else(|| date::read_period(labels, tokens, at))
                .is_some()
        };
        labels.word(tokens, at, &[Role::Until]).is_some_and(|end| (end..end + 3).any(is_date))
    }

    /// Whether a sentence nearby dates the share class, perhaps in words that the labels lack.
    fn has_later_class_date(&self, launch: &Entry) -> bool {
        const NEARBY: usize = 40;
        let (labels, tokens) = (self.labels, self.tokens());
        let Some(day) = launch.value.day() else { return false };
        let is_class = |term| (term == Term::Subject(Subject::Class)).then_some(());
        let is_other_date =
            |term: Term| term.label().filter(|&(meaning, _)| meaning == Meaning::OtherDate);
        let nearby =
            launch.span.start.saturating_sub(NEARBY)..tokens.len().min(launch.span.end + NEARBY);
        nearby.filter_map(|at| labels.longest(tokens, at, is_class)).any(|((), end)| {
            let rest = (end..self.layout.sentence(end - 1).end).take(10);
            let mut rest =
                rest.take_while(|&at| labels.longest(tokens, at, is_other_date).is_none());
            let date = rest.find_map(|at| {
                date::read(labels, tokens, at, self.order)
                    .or_else(|| date::read_period(labels, tokens, at))
            });
            date.is_some_and(|(date, _)| !date.allows(day) && date.year() >= Some(day.year()))
        })
    }

    fn is_part_of_blend(&self, value: &Span) -> bool {
        let tokens = self.tokens();
        let is_share = |at: usize| matches!(tokens.get(at..at + 2), Some([number, sign]) if number.case == Case::Digits && sign.is("%") && sign.runs_on() && !number.is("100"));
        let is_joined = |at: usize| tokens.get(at).is_some_and(|next| next.runs_on());
        let after = (value.end..value.end + 3).take_while(|&at| is_joined(at));
        let before =
            (value.start.saturating_sub(4)..value.start).filter(|_| tokens[value.start].runs_on());
        after.chain(before).any(is_share) || is_joined(value.end) && tokens[value.end].is("+")
    }

    /// Whether the name seems to go on below, in a line that was drawn apart from it.
    fn is_cut_short(&self, value: &Span) -> bool {
        let line = self.layout.line_of(value.end - 1);
        let is_closed =
            self.labels.has_word(&self.tokens()[value.clone()], &[Role::Index, Role::IndexSuffix]);
        let below =
            self.layout.below(line.place).filter(|_| value.end == line.span.end && !is_closed);
        below.is_some_and(|next| {
            let is_own_row = self
                .layout
                .left_of(next.place)
                .is_some_and(|left| (left.place.bottom - next.place.bottom).abs() < 1.0);
            next.span.start != value.end && self.continues_name(line, next) && !is_own_row
        })
    }
}
