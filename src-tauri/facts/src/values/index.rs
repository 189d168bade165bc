//! The names of indices: where a printed one ends, and when two are the same.

use crate::labels::{Role, Term};
use crate::token::{self, Case, Joint, Token};
use crate::{Labels, Subject};

/// In tokens.
const LONGEST: usize = 32;
const FAMILIES: &[Role] = &[Role::IndexFamily, Role::IndexName];

/// An index's name, without what makes no difference to it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct IndexName {
    words: Vec<String>,
    /// The words in brackets about hedging, which people often leave out.
    hedging: Vec<String>,
    /// Its short name, where brackets give that after the long one.
    alias: Vec<String>,
}

/// Where the name that starts at `at` ends. `tokens` ends where the name must have ended.
pub(crate) fn read(labels: &Labels, tokens: &[Token], at: usize) -> Option<usize> {
    let first = tokens.get(at).filter(|first| matches!(first.case, Case::Mixed | Case::Upper))?;
    let has_family = labels.word(tokens, at, FAMILIES).is_some();
    let is_small = labels.word(tokens, at, &[Role::Link, Role::Index]).is_some();
    let is_label =
        labels.longest(tokens, at, Term::label).is_some_and(|(_, end)| !has_family || end > at + 1);
    if is_label || is_small && !has_family {
        return None;
    }
    // A name is closed by the word "Index", after which little more can follow.
    let (mut end, mut is_closed) = (at + 1, false);
    while end - at < LONGEST
        && let Some(next) = step(labels, tokens, end, is_closed)
    {
        is_closed |= !tokens[end].is("(") && labels.has_word(&tokens[end..next], &[Role::Index]);
        end = next;
    }
    let name = &tokens[at..end];
    let words = IndexName::of(labels, name).words.len();
    let has_code = name.iter().any(|token| matches!(token.case, Case::Upper | Case::Digits));
    let follows_index = at > 0
        && first.runs_on()
        && tokens[at - 1].case != Case::Upper
        && labels.word(&tokens[..at], at - 1, &[Role::Index]).is_some();
    let is_plausible = has_family && (words > 1 || labels.has_word(name, &[Role::IndexName]))
        || (is_closed || follows_index) && has_code && words > 1
        || is_closed && words > 2;
    (is_plausible && !is_of_a_fund_or_firm(labels, name)).then_some(end)
}

/// The makers of indices give their names to funds too, and to themselves.
fn is_of_a_fund_or_firm(labels: &Labels, name: &[Token]) -> bool {
    let is_ending = |term| {
        matches!(
            term,
            Term::Word(Role::Vehicle | Role::TradedVehicle) | Term::Subject(Subject::Manager)
        )
    };
    let last_index = (0..name.len()).rfind(|&at| labels.word(name, at, &[Role::Index]).is_some());
    labels
        .all(&name[last_index.unwrap_or_default()..], |term| is_ending(term).then_some(()))
        .next()
        .is_some()
}

/// Takes the next word of a name, with any signs and small words that lead to it.
fn step(labels: &Labels, tokens: &[Token], at: usize, is_closed: bool) -> Option<usize> {
    let token = tokens.get(at)?;
    if let Some(end) = token::brackets(tokens, at, 10) {
        return (!is_remark(labels, &tokens[at + 1..end - 1])).then_some(end);
    }
    if token.is_any("%+") && token.joint == Joint::Tight {
        return Some(at + 1);
    }
    let is_joiner = |at: usize| {
        tokens[at].case == Case::Lower && labels.word(tokens, at, &[Role::Joiner]).is_some()
    };
    let word = (at..tokens.len())
        .take(4)
        .find(|&at| !tokens[at].is_any("&-/.+,'$€£>") && !is_joiner(at))?;
    let next = &tokens[word];
    if starts_something_else(labels, tokens, at, word) {
        return None;
    }
    let suffix =
        suffix_at(labels, tokens, word).or_else(|| labels.word(tokens, word, &[Role::Hedged]));
    let goes_on = if is_closed {
        let qualifies = next.is_proper() && labels.word(tokens, at, &[Role::Distinction]).is_some();
        let is_unknown = labels.longest(tokens, word, Some).is_none();
        qualifies
            || word == at && next.joint == Joint::Space && next.case == Case::Mixed && is_unknown
    } else if token.is(",") {
        next.case == Case::Mixed
    } else {
        next.is_proper() || token.is("'") && next.is("s") || comes_to_index(labels, tokens, word)
    };
    suffix.filter(|_| !token.is(",")).or(goes_on.then_some(word + 1))
}

/// A figure, a label, the next sentence or another index. Signs lead from `at` to `word`.
fn starts_something_else(labels: &Labels, tokens: &[Token], at: usize, word: usize) -> bool {
    let is_initial = tokens[at - 1].key.len() == 1 && tokens[at - 1].case == Case::Upper;
    let ends_sentence = tokens[at].is(".") && tokens[at + 1].joint > Joint::Tight && !is_initial;
    let is_figure = match &tokens[word..] {
        [number, ..] if number.case != Case::Digits => false,
        [_, sign, ..] if sign.is("%") => word > at && !tokens[at].is("/"),
        [_, sign, part, ..] => {
            sign.is_any(".,") && part.case == Case::Digits && part.joint == Joint::Tight
        }
        _ => false,
    };
    let label = labels
        .longest(tokens, word, Term::label)
        .filter(|_| labels.word(tokens, word, &[Role::Index]).is_none());
    let is_label = label.is_some_and(|(_, end)| tokens.get(end).is_some_and(|sign| sign.is(":")));
    let is_other = word > at
        && tokens[at].joint > Joint::Tight
        && labels.word(tokens, word, FAMILIES).is_some();
    ends_sentence || is_figure || is_label || is_other
}

/// "MSCI Europe small cap index" is one name.
fn comes_to_index(labels: &Labels, tokens: &[Token], word: usize) -> bool {
    let is_plain =
        |&at: &usize| tokens[at].is_word() && labels.word(tokens, at, &[Role::Link]).is_none();
    (word..tokens.len())
        .take(4)
        .take_while(is_plain)
        .any(|at| labels.word(tokens, at, &[Role::Index]).is_some())
}

/// Whether words in brackets speak of the index, and are no part of its name.
fn is_remark(labels: &Labels, inside: &[Token]) -> bool {
    let is_known =
        is_suffix(labels, inside) || labels.has_word(inside, &[Role::Hedged, Role::Distinction]);
    inside.iter().any(|token| token.is_any("\":%") || token.case == Case::Lower && !is_known)
        || labels.has_word(inside, &[Role::Index])
}

fn suffix_at(labels: &Labels, tokens: &[Token], at: usize) -> Option<usize> {
    let is_suffix =
        |term| matches!(term, Term::Word(Role::IndexSuffix | Role::Index) | Term::Currency(_));
    labels.longest(tokens, at, |term| is_suffix(term).then_some(())).map(|((), end)| end)
}

/// Whether it says nothing but how the return is counted, and in which currency.
fn is_suffix(labels: &Labels, tokens: &[Token]) -> bool {
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let filler = || {
            labels
                .word(tokens, at, &[Role::Link, Role::Joiner])
                .or((!token.is_word()).then_some(at + 1))
        };
        match suffix_at(labels, tokens, at).or_else(filler) {
            Some(end) => at = end,
            None => return false,
        }
    }
    true
}

impl IndexName {
    pub(crate) fn parse(labels: &Labels, text: &str) -> Self {
        Self::of(labels, &token::tokens(text))
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        let whole = |name: &Self| name.words.concat() + &name.hedging.concat();
        let is_either_plain = self.hedging.is_empty() || other.hedging.is_empty();
        let is_alias = |name: &Self, of: &Self| !of.alias.is_empty() && name.words == of.alias;
        is_alias(self, other)
            || is_alias(other, self)
            || !self.words.is_empty()
                && (whole(self) == whole(other)
                    || is_either_plain && self.words.concat() == other.words.concat())
    }

    /// "Bloomberg Glb Agg" does not disagree with "Bloomberg Global Aggregate".
    pub(crate) fn may_be(&self, other: &Self) -> bool {
        let abbreviates = |short: &str, long: &str| {
            let mut letters = long.chars();
            short.starts_with(char::is_alphabetic)
                && short.get(..1) == long.get(..1)
                && short.chars().all(|wanted| letters.any(|letter| letter == wanted))
        };
        let mut pairs = self.words.iter().zip(&other.words);
        self.is_same(other)
            || self.words.len() == other.words.len()
                && pairs.all(|(a, b)| a == b || abbreviates(a, b) || abbreviates(b, a))
    }

    /// For finding it in running text.
    pub(crate) fn text(&self) -> String {
        self.words.join(" ")
    }

    fn of(labels: &Labels, tokens: &[Token]) -> Self {
        let (mut name, mut kept) = (Self::default(), Vec::new());
        let mut at = if matches!(tokens, [whole, sign, ..] if whole.is("100") && sign.is("%")) {
            2
        } else {
            0
        };
        while let Some(token) = tokens.get(at) {
            at = if let Some(end) = token::brackets(tokens, at, 12) {
                let (inside, is_last) = (&tokens[at + 1..end - 1], end == tokens.len());
                let words = inside.iter().filter(|token| token.is_word());
                if labels.has_word(inside, &[Role::Hedged]) {
                    name.hedging.extend(words.map(|token| token.key.clone()));
                } else if is_last && inside.len() > 1 && labels.word(inside, 0, FAMILIES).is_some()
                {
                    name.alias = Self::of(labels, inside).words;
                } else if !is_suffix(labels, inside)
                    && !is_abbreviation(inside, &kept, is_last, labels)
                {
                    kept.extend(words.cloned());
                }
                end
            } else if let Some((short, end)) = labels.short_form(tokens, at) {
                kept.extend(token::tokens(short).into_iter().filter(Token::is_word));
                end
            } else if let Some((currency, end)) = labels.longest(tokens, at, Term::currency) {
                kept.push(Token::new(&currency.code(), Joint::Space));
                end
            } else if let Some(end) =
                labels.word(tokens, at, &[Role::IndexSuffix]).filter(|&end| end > at + 1)
            {
                // "Total Return" makes no difference anywhere, but the "Net" of "Net Zero" does.
                end
            } else {
                let is_empty = token.is("the")
                    || token.is("and")
                    || labels.word(tokens, at, &[Role::Index]).is_some();
                kept.extend((token.is_word() && !is_empty || token.is("+")).then(|| token.clone()));
                at + 1
            };
        }
        let end = (1..kept.len()).find(|&at| is_suffix(labels, &kept[at..])).unwrap_or(kept.len());
        name.words = kept.into_iter().take(end).map(|token| token.key).collect();
        name
    }
}

/// The "(EM)" of "Emerging Markets (EM)", or an index's ticker at the end of its name.
fn is_abbreviation(inside: &[Token], before: &[Token], is_last: bool, labels: &Labels) -> bool {
    let [short] = inside else { return false };
    let initials: String = before.iter().filter_map(|token| token.key.chars().next()).collect();
    let is_ticker =
        is_last && short.key.len() >= 4 && !labels.has_word(inside, &[Role::Distinction]);
    short.case == Case::Upper
        && (initials.ends_with(&short.key)
            || before.last().is_some_and(|last| last.is(&short.key))
            || is_ticker)
}
