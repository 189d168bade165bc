//! A label as it stands on the page, and whom it is about.

use super::Gatherer;
use crate::labels::{Reach, Role, Term};
use crate::layout::Line;
use crate::page::Span;
use crate::{Field, Meaning, Subject};

/// How far before an LEI its owner may be named, in tokens.
const OWNER_REACH: usize = 25;

#[derive(Debug)]
pub(super) struct Caption {
    pub meaning: Meaning,
    pub reach: Reach,
    /// The label, and the words that name its subject.
    pub span: Span,
    /// Where its value would begin.
    pub end: usize,
    pub class: Option<String>,
    /// Its place among several labels that share one cell, as in "ISIN / SEDOL".
    pub position: Option<usize>,
    /// As they are printed.
    pub subjects: Vec<Subject>,
    /// Its subjects are alternatives, as in "Launch of fund / class".
    pub has_pair: bool,
}

impl Caption {
    fn new(meaning: Meaning, reach: Reach, span: Span) -> Self {
        let (end, subjects) = (span.end, Vec::new());
        Self { meaning, reach, span, end, class: None, position: None, subjects, has_pair: false }
    }

    /// The subject of one of its `count` values, and whether it is that value's alone.
    pub(super) fn subject_of(&self, at: usize, count: usize) -> (Subject, bool) {
        match self.subjects[..] {
            [one, other] if self.has_pair && one != other && count == 2 => {
                (self.subjects[at], true)
            }
            _ => (self.subject(), false),
        }
    }

    fn subject(&self) -> Subject {
        self.subjects.iter().copied().max().unwrap_or(Subject::Unsaid)
    }

    /// Any word may stand before "ISIN", but "Strategy inception" is not the fund's.
    pub(super) fn minds_its_words(&self) -> bool {
        matches!(
            self.meaning.field(),
            Some(Field::Launch | Field::Closure | Field::Domicile | Field::Name)
        )
    }

    pub(super) fn names_an_index(&self) -> bool {
        self.meaning.field() == Some(Field::Index)
    }
}

impl Gatherer<'_> {
    pub(super) fn caption(&self, meaning: Meaning, reach: Reach, span: Span) -> Caption {
        let mut caption = Caption::new(meaning, reach, span);
        if reach == Reach::Beside {
            self.read_back(&mut caption);
            self.read_on(&mut caption);
        } else {
            caption.subjects.extend(self.actor(&caption));
        }
        if caption.subjects.is_empty() && meaning == Meaning::Lei {
            let before = caption.span.start.saturating_sub(OWNER_REACH)..caption.span.start;
            let is_owner =
                |term: Term| term.subject().filter(|&subject| subject <= Subject::Manager);
            let owner = self.labels.all(&self.tokens()[before], is_owner).last();
            caption.subjects.extend(owner.map(|(subject, _)| subject));
        }
        if caption.names_an_index() {
            // The manager tracks an index for the fund, and "benchmark index" is one thing.
            let is_moot = |subject| {
                subject == Subject::Manager || subject == Subject::Index && reach == Reach::Beside
            };
            caption.subjects.retain(|&subject| !is_moot(subject));
        } else if caption.subjects.is_empty()
            && (meaning.field().is_some() || meaning == Meaning::Ticker)
        {
            caption.subjects.extend(self.section(self.layout.line_of(caption.span.start)));
        }
        caption
    }

    /// The second half of "The fund was launched on … and the class on …".
    pub(super) fn sequel(&self, first: &Caption, at: usize) -> Option<Caption> {
        let (labels, tokens) = (self.labels, self.tokens());
        let is_filler = |at: usize| {
            tokens[at].is_any(",;")
                || labels.word(tokens, at, &[Role::Joiner, Role::Link]).is_some()
        };
        let start = (at..tokens.len())
            .take(4)
            .find(|&at| !is_filler(at))
            .filter(|&start| start > at && tokens[start].runs_on())?;
        let (subject, end) = labels
            .longest(tokens, start, Term::subject)
            .filter(|_| first.meaning == Meaning::Launch)?;
        let mut caption = Caption::new(first.meaning, first.reach, start..end);
        caption.subjects.push(subject);
        self.read_on(&mut caption);
        Some(caption).filter(|caption| caption.end > end)
    }

    /// Who acts in a sentence, as far as its words before the label show.
    fn actor(&self, caption: &Caption) -> Option<Subject> {
        let before = self.layout.sentence(caption.span.start).start..caption.span.start;
        let mut subjects = self.labels.all(&self.tokens()[before], Term::subject);
        if !caption.names_an_index() {
            return subjects.map(|(subject, _)| subject).max().or(Some(Subject::Unknown));
        }
        let actor = match caption.reach {
            // A verb at the end of its sentence comes after the index that it is about.
            Reach::Earlier => subjects.next().filter(|(_, span)| span.start <= 2),
            _ => subjects
                .filter(|&(subject, _)| subject <= Subject::Class || subject == Subject::Index)
                .last(),
        };
        actor.map(|(subject, _)| subject).filter(|&subject| subject != Subject::Umbrella)
    }

    /// The subject of the heading that a line stands under, if that is someone else: "Index facts".
    fn section(&self, line: &Line) -> Option<Subject> {
        const MOST_ROWS: usize = 10;
        let above = std::iter::successors(self.layout.above(line.place), |line| {
            self.layout.above(line.place)
        });
        for heading in above.take(MOST_ROWS) {
            let words = &self.tokens()[heading.span.clone()];
            if words.len() <= 6 && self.labels.has_word(words, &[Role::Section]) {
                let subject =
                    self.labels.all(words, Term::subject).map(|(subject, _)| subject).min();
                return subject.filter(|&subject| subject > Subject::Umbrella);
            }
        }
        None
    }
}
