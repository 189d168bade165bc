//! A label with the words around it, which say whom it is about and lead to its value.

use super::Gatherer;
use crate::labels::{Reach, Role, Term};
use crate::layout::Line;
use crate::page::Span;
use crate::token::{self, Case, Joint};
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
    subjects: Vec<Subject>,
    /// Its subjects are alternatives, as in "Launch of fund / class".
    has_pair: bool,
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
    fn minds_its_words(&self) -> bool {
        matches!(
            self.meaning.field(),
            Some(Field::Launch | Field::Closure | Field::Domicile | Field::Name)
        )
    }

    fn names_an_index(&self) -> bool {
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

    fn read_back(&self, caption: &mut Caption) {
        let (labels, tokens) = (self.labels, self.tokens());
        let mut at = caption.span.start;
        while at > 0 && !self.layout.starts_sentence(at) {
            let before = &tokens[at - 1];
            let subject_before = |end| labels.longest_before(tokens, end, Term::subject);
            let link = labels
                .longest_before(tokens, at, |term| (term == Term::Word(Role::Link)).then_some(()));
            if let Some((subject, start)) = subject_before(at) {
                caption.subjects.insert(0, subject);
                (at, caption.span.start) = (start, start);
            } else if self.is_class_code(at - 1) {
                caption.class = Some(before.key.clone());
                at -= 1;
            } else if let Some(((), start)) = link {
                at = start;
            } else if before.is_any("'/-") && subject_before(at - 1).is_some() || before.is("'") {
                caption.has_pair |= before.is("/");
                at -= 1;
            } else {
                let is_same_phrase = !tokens[at].starts_line() || tokens[at].case == Case::Lower;
                let is_plain_word = matches!(before.case, Case::Lower | Case::Mixed);
                let is_qualified = caption.minds_its_words() && is_same_phrase && is_plain_word;
                let ends_a_name = caption.meaning == Meaning::Index && before.is_word();
                if (is_qualified || ends_a_name) && caption.subjects.is_empty() {
                    caption.subjects.push(Subject::Unknown);
                }
                break;
            }
        }
    }

    fn read_on(&self, caption: &mut Caption) {
        let (labels, tokens) = (self.labels, self.tokens());
        let line = &self.layout.line_of(caption.span.start).span;
        let slashes = |span: Span| span.filter(|&at| tokens[at].is("/")).count();
        let head = (line.start..caption.span.start)
            .rfind(|&at| tokens[at].is_any(":;|•") || tokens[at].case == Case::Digits);
        caption.position =
            Some(slashes(head.unwrap_or(line.start)..caption.span.start.max(line.start)))
                .filter(|&count| count > 0);

        let mut is_linked = false;
        while let Some(token) = tokens.get(caption.end) {
            let at = caption.end;
            let is_wrapped_word =
                token.joint == Joint::Wrap && (is_linked || token.case == Case::Lower);
            if token.starts_line() && !is_wrapped_word || self.entry(caption, at).is_some() {
                break;
            }
            let link = labels.word(tokens, at, &[Role::Link]);
            is_linked = link.is_some();
            caption.end = if self.is_class_code(at) {
                caption.class = Some(token.key.clone());
                at + 1
            } else if let Some((subject, end)) = labels.longest(tokens, at, Term::subject) {
                caption.subjects.push(subject);
                caption.span.end = end;
                end
            } else if let Some(end) = link.or_else(|| self.aside(caption, at)) {
                end
            } else if token.is("/")
                && !caption.subjects.is_empty()
                && labels
                    .longest(tokens, at + 1, Term::subject)
                    .is_some_and(|(_, end)| labels.longest(tokens, end, Term::label).is_none())
            {
                caption.has_pair = true;
                at + 1
            } else if token.is("/") {
                caption.position = caption.position.or(Some(0));
                caption.end = self.end_of_head(at).unwrap_or(self.layout.line_of(at).span.end);
                break;
            } else if token.is_any(":-=,*'\"()#")
                || token.is(".")
                    && !tokens.get(at + 1).is_some_and(|_| {
                        self.layout.starts_sentence(at + 1) && caption.minds_its_words()
                    })
            {
                at + 1
            } else if let Some(end) = self
                .end_of_head(at)
                .filter(|_| !tokens[caption.span.end..at].iter().any(|sign| sign.is(":")))
            {
                let named = labels.all(&tokens[at..end], Term::subject).map(|(subject, _)| subject);
                caption.subjects.extend(
                    named.chain(
                        (caption.minds_its_words() || caption.names_an_index())
                            .then_some(Subject::Unknown),
                    ),
                );
                end
            } else {
                break;
            };
        }
    }

    /// Passes over brackets, or a clause between commas, that hold no value.
    fn aside(&self, caption: &mut Caption, at: usize) -> Option<usize> {
        let tokens = self.tokens();
        let clause = || {
            let rest = tokens[at + 1..self.layout.sentence(at).end].iter().take(12);
            let end = at + 2 + rest.into_iter().position(|token| token.is(","))?;
            self.labels.word(tokens, end, &[Role::Link]).map(|_| end)
        };
        let end = if tokens[at].is(",") { clause() } else { token::brackets(tokens, at, 12) }?;
        if (at + 1..end).any(|at| self.entry(caption, at).is_some()) {
            return None;
        }
        if tokens[at].is("(") {
            caption.subjects.extend(
                self.labels.all(&tokens[at..end], Term::subject).map(|(subject, _)| subject),
            );
            caption.has_pair |= tokens[at..end].iter().any(|token| token.is("/"));
            let code = (at..end).find(|&at| self.is_class_code(at));
            caption.class = code.map(|at| tokens[at].key.clone()).or(caption.class.take());
        }
        Some(end)
    }

    /// After the colon that comes within a few words, and before any other label.
    fn end_of_head(&self, at: usize) -> Option<usize> {
        let (tokens, is_pair) = (self.tokens(), self.tokens()[at].is("/"));
        let rest = (at..self.layout.line_of(at).span.end).take(if is_pair { 12 } else { 4 });
        let mut rest = rest.take_while(|&at| {
            is_pair
                || !tokens[at].is_proper() && self.labels.longest(tokens, at, Term::label).is_none()
        });
        rest.find(|&at| tokens[at].is(":")).map(|colon| colon + 1)
    }

    /// The "A" of "Class A" and of "A shares".
    fn is_class_code(&self, at: usize) -> bool {
        let (labels, tokens) = (self.labels, self.tokens());
        let is_class = |term| (term == Term::Word(Role::Class)).then_some(());
        tokens[at].case == Case::Upper
            && tokens[at].key.len() <= 3
            && labels
                .longest(tokens, at, |term| term.label().map(drop).or(term.currency().map(drop)))
                .is_none()
            && (labels.longest_before(tokens, at, is_class).is_some()
                || labels.longest(tokens, at + 1, is_class).is_some())
            && (tokens[at].key.len() == 1 || labels.word(tokens, at, &[Role::Link]).is_none())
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
