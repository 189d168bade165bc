//! The names of indices: where a printed one ends, and when two are the same.

use crate::Labels;
use crate::labels::{Role, Term};
use crate::token::{self, Case, Joint, Token};

/// In tokens.
const LONGEST: usize = 32;

/// An index's name, without what makes no difference to it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct IndexName {
    words: Vec<String>,
    /// The words in brackets about hedging, which people often leave out.
    aside: Vec<String>,
}

/// Where the name that starts at `at` ends. `tokens` ends where the name must have ended.
pub(crate) fn read(labels: &Labels, tokens: &[Token], at: usize) -> Option<usize> {
    let first = tokens.get(at)?;
    let is_small =
        |at| labels.word(tokens, at, &[Role::Link, Role::Index]).is_some_and(|end| end == at + 1);
    let is_family = labels.word(tokens, at, &[Role::IndexFamily]).is_some();
    if !matches!(first.case, Case::Mixed | Case::Upper) || is_small(at) && !is_family {
        return None;
    }
    let (mut end, mut is_closed) = (at + 1, false);
    while end - at < LONGEST
        && let Some(next) = step(labels, tokens, end, is_closed)
    {
        is_closed |= !tokens[end].is("(") && labels.has_word(&tokens[end..next], &[Role::Index]);
        end = next;
    }
    let name = &tokens[at..end];
    let follows_index = labels
        .longest_before(tokens, at, |term| (term == Term::Word(Role::Index)).then_some(()))
        .is_some()
        && first.runs_on();
    let has_code = name.iter().any(|token| matches!(token.case, Case::Upper | Case::Digits));
    let has_family = labels.has_word(&name[..name.len().min(4)], &[Role::IndexFamily]);
    let words = IndexName::of(labels, name).words;
    let is_plausible = has_family && (words.len() > 1 || first.case == Case::Upper)
        || (is_closed || follows_index) && words.len() > 1 && (has_code || words.len() > 2);
    let is_fund = labels
        .has_word(&name[name.len().saturating_sub(2)..], &[Role::TradedVehicle, Role::Vehicle]);
    (is_plausible && !is_fund).then_some(end)
}

/// Takes the next word of a name, with any signs and small words that lead to it.
fn step(labels: &Labels, tokens: &[Token], at: usize, is_closed: bool) -> Option<usize> {
    let token = tokens.get(at)?;
    if let Some(end) = token::brackets(tokens, at, 10) {
        let inside = &tokens[at + 1..end - 1];
        let is_remark = inside.iter().any(|token| token.is_any("\":"))
            || labels.has_word(inside, &[Role::Index])
            || !inside.iter().all(|token| token.case != Case::Lower)
                && !is_suffix(labels, inside)
                && !labels.has_word(inside, &[Role::Hedged, Role::Distinction]);
        return (!is_remark).then_some(end);
    }
    let leads = |token: &Token| {
        token.is_any("&-/.+,'$€£>")
            || token.case == Case::Lower
                && labels.word(std::slice::from_ref(token), 0, &[Role::Joiner]).is_some()
    };
    let word = at + tokens[at..].iter().take(3).take_while(|token| leads(token)).count();
    let (lead, next) = (&tokens[at..word], tokens.get(word));
    if token.is_any("%+") && token.joint == Joint::Tight {
        return Some(at + 1);
    }
    let next = next?;
    let is_initial = tokens[at - 1].key.len() == 1 && tokens[at - 1].case == Case::Upper;
    let ends_sentence = token.is(".") && tokens[at + 1].joint > Joint::Tight && !is_initial;
    let starts_share = next.case == Case::Digits
        && tokens.get(word + 1).is_some_and(|sign| sign.is("%"))
        && !lead.is_empty();
    let starts_label = labels
        .longest(tokens, word, Term::label)
        .is_some_and(|(_, end)| tokens.get(end).is_some_and(|sign| sign.is(":")))
        && labels.word(tokens, word, &[Role::Index]).is_none();
    let starts_other = !lead.is_empty()
        && lead[0].joint > Joint::Tight
        && labels.word(tokens, word, &[Role::IndexFamily]).is_some();
    let is_figure = matches!(&tokens[word..], [whole, point, part, ..]
        if whole.case == Case::Digits && point.is_any(".,") && part.case == Case::Digits && part.joint == Joint::Tight);
    if ends_sentence || is_figure || starts_share && !token.is("/") || starts_label || starts_other
    {
        return None;
    }
    let suffix =
        suffix_at(labels, tokens, word).or_else(|| labels.word(tokens, word, &[Role::Hedged]));
    if is_closed {
        let qualifies = labels.word(tokens, at, &[Role::Distinction]).is_some() && next.is_proper();
        let runs_on = lead.is_empty()
            && next.joint == Joint::Space
            && next.case == Case::Mixed
            && labels.longest(tokens, word, Some).is_none();
        return suffix.or((qualifies || runs_on).then_some(word + 1));
    }
    let is_listed = token.is(",") && next.case != Case::Mixed;
    // "MSCI Europe small cap index" is one name.
    let plain = tokens[word..].iter().take(4).take_while(|token| token.is_word()).enumerate();
    let mut plain =
        plain.take_while(|&(ahead, _)| labels.word(tokens, word + ahead, &[Role::Link]).is_none());
    let comes_to_index = !token.is(",")
        && plain.any(|(ahead, _)| labels.word(tokens, word + ahead, &[Role::Index]).is_some());
    suffix
        .filter(|_| !token.is(","))
        .or((next.is_proper() && !is_listed || comes_to_index).then_some(word + 1))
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
        let whole = |name: &Self| name.words.concat() + &name.aside.concat();
        let is_either_plain = self.aside.is_empty() || other.aside.is_empty();
        !self.words.is_empty()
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
        let (mut kept, mut aside, mut at): (Vec<Token>, _, _) = (Vec::new(), Vec::new(), 0);
        if let [whole, sign, ..] = tokens
            && whole.is("100")
            && sign.is("%")
        {
            at = 2;
        }
        while let Some(token) = tokens.get(at) {
            let Some(end) = token::brackets(tokens, at, 12) else {
                let is_empty = token.is("the")
                    || token.is("and")
                    || labels.word(&tokens[at..=at], 0, &[Role::Index]).is_some();
                kept.extend(
                    (token.is_word() && !is_empty || token.is_any("$€£+")).then(|| token.clone()),
                );
                at += 1;
                continue;
            };
            let inside = &tokens[at + 1..end - 1];
            let words = inside.iter().filter(|token| token.is_word());
            if labels.has_word(inside, &[Role::Hedged]) {
                aside.extend(words.map(|token| token.key.clone()));
            } else if !is_suffix(labels, inside)
                && !is_abbreviation(inside, &kept, end == tokens.len(), labels)
            {
                kept.extend(words.cloned());
            }
            at = end;
        }
        let is_tail = |&at: &usize| is_suffix(labels, &kept[at..]);
        kept.truncate((1..kept.len()).find(is_tail).unwrap_or(kept.len()));
        Self { words: kept.into_iter().map(|token| token.key).collect(), aside }
    }
}

/// The "(EM)" of "Emerging Markets (EM)", or an index's ticker at the end of its name.
fn is_abbreviation(inside: &[Token], before: &[Token], is_last: bool, labels: &Labels) -> bool {
    let [short] = inside else { return false };
    let initials: String = before.iter().filter_map(|token| token.key.chars().next()).collect();
    let is_ticker =
        is_last && short.key.len() >= 4 && !labels.has_word(inside, &[Role::Distinction]);
    short.case == Case::Upper && (initials.ends_with(&short.key) || is_ticker)
}
