//! The names of funds: where a printed one ends, and which of its words describe a share class.

mod class;
mod item;

pub(crate) use self::class::Class;
use self::item::{Item, Kind, items};
use crate::Labels;
use crate::labels::Role;
use crate::token::{self, Case, Token};
use crate::values::code;

/// In tokens.
const LONGEST: usize = 40;
/// More words in lower case than this make a sentence.
const MOST_SMALL_WORDS: usize = 2;

#[derive(Debug, Clone, Default)]
pub(crate) struct FundName {
    /// Every word before those of the share class.
    pub whole: Vec<String>,
    /// Those of them that tell it from other funds.
    pub words: Vec<String>,
    /// The places among `words` where an umbrella's name may have ended.
    pub cuts: Vec<usize>,
    /// The words after them, which seem to describe a share class.
    tail: Vec<String>,
    /// The word that says what it is, if it has one.
    pub vehicle: Option<Role>,
    /// It has a word in lower case, or one such as "this", as few names do.
    pub has_small_word: bool,
    pub class: Class,
}

/// Where the name that starts at `at` ends. `tokens` ends where the name must have ended.
pub(crate) fn read(labels: &Labels, tokens: &[Token], at: usize) -> Option<usize> {
    let tokens = &tokens[..tokens.len().min(at + LONGEST)];
    // A name is closed by a word such as "Fund", after which only its share class follows.
    let (mut end, mut is_closed, mut small_words) = (at, false, 0);
    for Item { kind, span } in items(labels, tokens, at) {
        let token = &tokens[span.start];
        let has = |role| labels.word(tokens, span.start, &[role]).is_some();
        let is_lower = token.case == Case::Lower && kind == Kind::Word;
        let is_small_word = is_lower && !has(Role::Joiner) && span.start > at;
        small_words += usize::from(is_small_word);
        let is_prose = is_small_word
            && (has(Role::Link)
                || is_closed
                || token.starts_line()
                || small_words > MOST_SMALL_WORDS);
        let is_new_line = is_closed
            && kind == Kind::Word
            && token.starts_line()
            && !class_follows(labels, tokens, span.end);
        if is_prose || is_new_line || starts_something_else(labels, tokens, span.start, is_closed) {
            break;
        }
        is_closed = kind.is_vehicle() || is_closed && !matches!(kind, Kind::Dash | Kind::Word);
        if token.is_word() && !(is_lower && has(Role::Joiner)) || token.is_any(")%") {
            end = span.end;
        }
    }
    let name = &tokens[at..end];
    let has_capital =
        name.iter().take(2).any(|token| matches!(token.case, Case::Mixed | Case::Upper));
    (name.first()?.is_word() && has_capital).then_some(end)
}

fn class_follows(labels: &Labels, tokens: &[Token], at: usize) -> bool {
    labels.word(tokens, at, &[Role::Class]).is_some() && !tokens[at].starts_line()
}

/// A label, an ISIN, or a remark in brackets.
fn starts_something_else(labels: &Labels, tokens: &[Token], at: usize, is_closed: bool) -> bool {
    let token = &tokens[at];
    if token.is("(") {
        let Some(close) = token::brackets(tokens, at, 8) else { return true };
        let inside = &tokens[at + 1..close - 1];
        let name_goes_on =
            !is_closed && tokens.get(close).is_some_and(|next| next.is_proper() && next.runs_on());
        let belongs = name_goes_on
            || Class::is_all_of(labels, inside)
            || labels.has_word(inside, &[Role::Distinction]);
        return !belongs || inside.iter().any(|token| token.is_any("\":"));
    }
    let phrase =
        labels.longest(tokens, at, |term| term.genre().map(drop).or(term.label().map(drop)));
    let is_label = phrase.is_some_and(|((), end)| {
        is_closed || end > at + 1 || tokens.get(end).is_some_and(|sign| sign.is(":"))
    });
    is_label
        || token.is_any("|•:;\"*")
        || is_closed && token.is_any(",.")
        || token.is("isin")
        || code::isin(tokens, at).is_some()
}

impl FundName {
    pub(crate) fn parse(labels: &Labels, text: &str) -> Self {
        let tokens = token::tokens(text);
        let items: Vec<_> = items(labels, &tokens, 0).collect();
        let (own, tail) = items.split_at(start_of_class(&items));
        let word = |item: &Item| match item.kind {
            Kind::Currency(currency) => Some(currency.code()),
            Kind::Sign | Kind::Dash => None,
            _ => Some(
                tokens[item.span.clone()]
                    .iter()
                    .filter(|token| token.is_word())
                    .map(|token| &*token.key)
                    .collect(),
            ),
        };
        let is_small = |item: &Item| {
            let (token, has) = (&tokens[item.span.start], |role| {
                labels.word(&tokens, item.span.start, &[role]).is_some()
            });
            let is_link = token.key.len() > 2 && has(Role::Link);
            (is_link || item.kind == Kind::Word && token.case == Case::Lower) && !has(Role::Joiner)
        };
        let mut name = Self {
            whole: own.iter().filter_map(word).collect(),
            tail: tail.iter().filter_map(word).collect(),
            has_small_word: own.iter().skip(1).any(is_small),
            class: tail
                .first()
                .map(|first| Class::of(labels, &tokens[first.span.start..]))
                .unwrap_or_default(),
            ..Self::default()
        };
        for item in own {
            match item.kind {
                Kind::Dash => name.cuts.push(name.words.len()),
                Kind::Role(role @ (Role::Vehicle | Role::TradedVehicle | Role::Umbrella)) => {
                    name.vehicle = name
                        .vehicle
                        .filter(|&earlier| earlier == Role::TradedVehicle)
                        .or(Some(role));
                    name.cuts.push(name.words.len());
                }
                Kind::Role(Role::Generic) => {}
                _ => name.words.extend(word(item)),
            }
        }
        name.cuts.retain(|&cut| 0 < cut && cut < name.words.len());
        name
    }

    /// Whether `own`, which ends this name's words, spells `other`. With no "Fund" to show where the
    /// name ends, the "EUR" of "Bond EUR" may belong to it.
    pub(crate) fn spells(&self, own: &[String], other: &[String]) -> bool {
        let most = if self.vehicle.is_none() { self.tail.len() } else { 0 };
        !own.is_empty()
            && (0..=most).any(|more| own.concat() + &self.tail[..more].concat() == other.concat())
    }

    /// Whether it is plainly a fund's name, and no other heading.
    pub(crate) fn is_plain(&self) -> bool {
        let is_closed =
            self.whole.last() != self.words.last() || self.cuts.iter().any(|&cut| cut > 1);
        let is_single = matches!(self.vehicle, Some(Role::Vehicle | Role::TradedVehicle));
        is_single && is_closed && self.words.len() >= 2 && !self.has_small_word
    }
}

/// After "Fund" any word may name a class, as in "Investor Shares". Elsewhere only a few can.
fn start_of_class(items: &[Item]) -> usize {
    let keyword = (1..items.len()).find(|&at| items[at].kind == Kind::Role(Role::Class));
    let end = keyword.unwrap_or(items.len());
    let is_class = |&start: &usize| {
        let others = items[start..end].iter().filter(|item| !item.kind.may_describe_class());
        others.count() <= usize::from(keyword.is_some())
    };
    let after_vehicle = (1..end).rfind(|&at| items[at].kind.is_vehicle()).map(|at| at + 1);
    let after_last_word = (1..end).rfind(|&at| !items[at].kind.describes_class()).map(|at| at + 1);
    after_vehicle.filter(is_class).or(after_last_word).unwrap_or(end.min(1))
}
