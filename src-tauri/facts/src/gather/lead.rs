//! The words on both sides of a label that belong to it, up to where its value would begin.

use super::{Caption, Gatherer};
use crate::labels::{Role, Term};
use crate::page::Span;
use crate::token::{self, Case, Joint};
use crate::{Meaning, Subject};

/// In tokens: a remark in brackets or between commas, and the unknown words before a colon.
const LONGEST_ASIDE: usize = 12;
const LONGEST_QUALIFIER: usize = 4;

impl Gatherer<'_> {
    /// "The share class of the fund was" before "launched".
    pub(super) fn read_back(&self, caption: &mut Caption) {
        let (labels, tokens) = (self.labels, self.tokens());
        let subject_before = |end| labels.longest_before(tokens, end, Term::subject);
        let link_before = |end| {
            labels
                .longest_before(tokens, end, |term| term.role().filter(|&role| role == Role::Link))
        };
        let mut at = caption.span.start;
        while at > 0 && !self.layout.starts_sentence(at) {
            let before = &tokens[at - 1];
            at = if let Some((subject, start)) = subject_before(at) {
                caption.subjects.insert(0, subject);
                caption.span.start = start;
                start
            } else if self.is_class_code(at - 1) {
                caption.class = Some(before.key.clone());
                at - 1
            } else if let Some((_, start)) = link_before(at) {
                start
            } else if before.is("'") || before.is_any("/-") && subject_before(at - 1).is_some() {
                caption.has_pair |= before.is("/");
                at - 1
            } else {
                if caption.subjects.is_empty() && self.is_qualified(caption, at) {
                    caption.subjects.push(Subject::Unknown);
                }
                return;
            };
        }
    }

    /// " of the share class:" after "Launch date".
    pub(super) fn read_on(&self, caption: &mut Caption) {
        caption.position = self.slashes_before(caption.span.start);
        while self.leads_on(caption) && self.entry(caption, caption.end).is_none() {
            let at = caption.end;
            if self.tokens()[at].is("/") && !self.parts_subjects(caption, at) {
                caption.position.get_or_insert(0);
                let line = at..self.layout.line_of(at).span.end;
                let colon = line.clone().take(LONGEST_ASIDE).find(|&at| self.tokens()[at].is(":"));
                caption.end = colon.map_or(line.end, |colon| colon + 1);
                return;
            }
            match self
                .pass_word(caption, at)
                .or_else(|| self.pass_aside(caption, at))
                .or_else(|| self.pass_sign(caption, at))
            {
                Some(end) => caption.end = end,
                None => return self.pass_qualifier(caption, at),
            }
        }
    }

    /// Whether the unknown word before `at` changes what the label means.
    fn is_qualified(&self, caption: &Caption, at: usize) -> bool {
        let (before, first) = (&self.tokens()[at - 1], &self.tokens()[at]);
        let is_one_phrase = matches!(before.case, Case::Lower | Case::Mixed)
            && (!first.starts_line() || first.case == Case::Lower);
        caption.minds_its_words() && is_one_phrase
            || caption.meaning == Meaning::Index && before.is_word()
    }

    /// How many labels share the cell with the one at `start`, and come before it.
    fn slashes_before(&self, start: usize) -> Option<usize> {
        let before = self.tokens()[self.layout.line_of(start).span.start..start].iter().rev();
        let head = before.take_while(|token| !token.is_any(":;|•") && token.case != Case::Digits);
        Some(head.filter(|token| token.is("/")).count()).filter(|&count| count > 0)
    }

    /// A label goes on in the next line only where it plainly breaks off.
    fn leads_on(&self, caption: &Caption) -> bool {
        let Some(next) = self.tokens().get(caption.end) else { return false };
        let is_link = |term| (term == Term::Word(Role::Link)).then_some(());
        let breaks_off = || {
            next.case == Case::Lower
                || self.labels.longest_before(self.tokens(), caption.end, is_link).is_some()
        };
        !next.starts_line() || next.joint == Joint::Wrap && breaks_off()
    }

    /// The slash of "launch of fund / class", and not that of "fund launch / class launch".
    fn parts_subjects(&self, caption: &Caption, slash: usize) -> bool {
        let next = self.labels.longest(self.tokens(), slash + 1, Term::subject);
        !caption.subjects.is_empty()
            && next.is_some_and(|(_, end)| {
                self.labels.longest(self.tokens(), end, Term::label).is_none()
            })
    }

    fn pass_word(&self, caption: &mut Caption, at: usize) -> Option<usize> {
        if self.is_class_code(at) {
            caption.class = Some(self.tokens()[at].key.clone());
            return Some(at + 1);
        }
        let Some((subject, end)) = self.labels.longest(self.tokens(), at, Term::subject) else {
            return self.labels.word(self.tokens(), at, &[Role::Link]);
        };
        caption.subjects.push(subject);
        caption.span.end = end;
        Some(end)
    }

    /// Brackets, or a clause between commas, that hold no value.
    fn pass_aside(&self, caption: &mut Caption, at: usize) -> Option<usize> {
        let tokens = self.tokens();
        let clause = || {
            let comma = (at + 1..self.layout.sentence(at).end)
                .take(LONGEST_ASIDE)
                .find(|&at| tokens[at].is(","))?;
            self.labels.word(tokens, comma + 1, &[Role::Link]).map(|_| comma + 1)
        };
        let end =
            if tokens[at].is(",") { clause() } else { token::brackets(tokens, at, LONGEST_ASIDE) }?;
        if (at + 1..end).any(|at| self.entry(caption, at).is_some()) {
            return None;
        }
        if tokens[at].is("(") {
            caption.subjects.extend(self.subjects_in(at..end));
            caption.has_pair |= tokens[at..end].iter().any(|token| token.is("/"));
            if let Some(code) = (at..end).find(|&at| self.is_class_code(at)) {
                caption.class = Some(tokens[code].key.clone());
            }
        }
        Some(end)
    }

    fn pass_sign(&self, caption: &mut Caption, at: usize) -> Option<usize> {
        let sign = &self.tokens()[at];
        caption.has_pair |= sign.is("/");
        // A full stop may be one of a row of dots, or end an abbreviation such as "No.".
        let ends_sentence = at + 1 < self.tokens().len()
            && self.layout.starts_sentence(at + 1)
            && caption.minds_its_words();
        (sign.is_any(":-=,*'\"()#/") || sign.is(".") && !ends_sentence).then_some(at + 1)
    }

    /// A few unknown words before a colon, as in "Benchmark source:".
    fn pass_qualifier(&self, caption: &mut Caption, at: usize) {
        let tokens = self.tokens();
        let is_plain = |&at: &usize| {
            !tokens[at].is_proper() && self.labels.longest(tokens, at, Term::label).is_none()
        };
        let mut rest =
            (at..self.layout.line_of(at).span.end).take(LONGEST_QUALIFIER).take_while(is_plain);
        let has_colon = tokens[caption.span.end..at].iter().any(|sign| sign.is(":"));
        if let Some(colon) = rest.find(|&at| tokens[at].is(":")).filter(|_| !has_colon) {
            caption.subjects.extend(self.subjects_in(at..colon));
            caption.subjects.extend(
                (caption.minds_its_words() || caption.names_an_index()).then_some(Subject::Unknown),
            );
            caption.end = colon + 1;
        }
    }

    fn subjects_in(&self, span: Span) -> impl Iterator<Item = Subject> {
        self.labels.all(&self.tokens()[span], Term::subject).map(|(subject, _)| subject)
    }

    /// The "A" of "Class A" and of "A shares".
    fn is_class_code(&self, at: usize) -> bool {
        let (labels, tokens) = (self.labels, self.tokens());
        let is_class = |term| (term == Term::Word(Role::Class)).then_some(());
        let is_other_word = |term| {
            matches!(term, Term::Label(..) | Term::Currency(_) | Term::Word(Role::Link))
                .then_some(())
        };
        tokens[at].case == Case::Upper
            && (tokens[at].key.len() == 1
                || tokens[at].key.len() <= 3 && labels.longest(tokens, at, is_other_word).is_none())
            && (labels.longest_before(tokens, at, is_class).is_some()
                || labels.longest(tokens, at + 1, is_class).is_some())
    }
}
