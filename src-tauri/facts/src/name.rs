//! The names of funds: where a printed one ends, and which of its words describe a share class.

use crate::Labels;
use crate::labels::{Currency, Role, Term};
use crate::page::Span;
use crate::token::{self, Case, Joint, Token};
use crate::values::code;

/// In tokens.
const LONGEST: usize = 40;

#[derive(Debug, Clone, Default)]
pub(crate) struct FundName {
    /// Every word before those of the share class.
    pub whole: Vec<String>,
    /// Those of them that tell it from other funds.
    pub words: Vec<String>,
    /// The places among `words` where an umbrella's name may have ended.
    pub cuts: Vec<usize>,
    /// The word that says what it is, if it has one.
    pub vehicle: Option<Role>,
    pub class: Class,
}

/// What a text says of a share class.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Class {
    policies: Vec<Role>,
    currencies: Vec<Currency>,
    is_hedged: bool,
    pub codes: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Role(Role),
    Currency(Currency),
    /// Such as "A" or "I2".
    Code,
    Word,
    Dash,
    Sign,
}

/// Where the name that starts at `at` ends. `tokens` ends where the name must have ended.
pub(crate) fn read(labels: &Labels, tokens: &[Token], at: usize) -> Option<usize> {
    let tokens = &tokens[..tokens.len().min(at + LONGEST)];
    let (mut end, mut is_closed) = (at, false);
    for (kind, span) in items(labels, tokens, at) {
        let token = &tokens[span.start];
        let is_link = labels.word(tokens, span.start, &[Role::Link]).is_some();
        let is_other = labels
            .longest(tokens, span.start, |term| term.genre().map(drop).or(term.label().map(drop)));
        let is_label = is_other.is_some_and(|((), end)| {
            end > span.start + 1 || tokens.get(end).is_some_and(|sign| sign.is(":")) || is_closed
        });
        let is_remark = token.is("(")
            && !token::brackets(tokens, span.start, 8).is_some_and(|close| {
                let inside = &tokens[span.start + 1..close - 1];
                let is_plain = inside.iter().all(|token| !token.is_any("\":"));
                is_plain
                    && (is_class(labels, inside)
                        || labels.has_word(inside, &[Role::Distinction])
                        || !is_closed
                            && tokens
                                .get(close)
                                .is_some_and(|next| next.is_proper() && next.runs_on()))
            });
        let is_lower = token.case == Case::Lower && kind == Kind::Word;
        let is_joiner = labels.word(tokens, span.start, &[Role::Joiner]).is_some();
        let starts_more = is_closed && (token.is(",") || kind == Kind::Word && token.starts_line());
        let is_isin = code::isin(tokens, span.start).is_some() || token.is("isin");
        let is_prose = is_lower
            && !is_joiner
            && (is_link || is_closed || token.starts_line() && span.start > at);
        if is_label || is_remark || starts_more || is_isin || is_prose || token.is_any("|•:;\"*")
        {
            break;
        }
        is_closed = matches!(kind, Kind::Role(Role::Vehicle | Role::TradedVehicle))
            || is_closed && kind != Kind::Dash && kind != Kind::Word;
        if token.is_word() && !(is_lower && is_joiner) || token.is_any(")%") {
            end = span.end;
        }
    }
    let name = &tokens[at..end];
    (name.first()?.is_word()
        && name.iter().any(|token| matches!(token.case, Case::Mixed | Case::Upper)))
    .then_some(end)
}

impl FundName {
    pub(crate) fn parse(labels: &Labels, text: &str) -> Self {
        let tokens = token::tokens(text);
        let items: Vec<_> = items(labels, &tokens, 0).collect();
        let (own, class) = items.split_at(start_of_class(&items));
        let class = class
            .first()
            .map(|(_, span)| Class::of(labels, &tokens[span.start..]))
            .unwrap_or_default();
        let mut name = Self { class, ..Self::default() };
        for (kind, span) in own {
            let word = || {
                tokens[span.clone()]
                    .iter()
                    .filter(|token| token.is_word())
                    .map(|token| &*token.key)
                    .collect::<String>()
            };
            match *kind {
                Kind::Sign => continue,
                Kind::Dash => name.cuts.push(name.words.len()),
                Kind::Role(role @ (Role::Vehicle | Role::TradedVehicle | Role::Umbrella)) => {
                    name.vehicle = name
                        .vehicle
                        .filter(|&earlier| earlier == Role::TradedVehicle)
                        .or(Some(role));
                    name.cuts.push(name.words.len());
                }
                Kind::Role(Role::Generic) => {}
                Kind::Currency(currency) => name.words.push(currency.code()),
                _ => name.words.push(word()),
            }
            name.whole.push(word());
        }
        name.cuts.retain(|&cut| 0 < cut && cut < name.words.len());
        name
    }

    /// Whether it is plainly a fund's name, and no other heading.
    pub(crate) fn is_plain(&self) -> bool {
        let ends_with_vehicle = self.whole.last() != self.words.last();
        matches!(self.vehicle, Some(Role::Vehicle | Role::TradedVehicle))
            && self.words.len() >= 2
            && (ends_with_vehicle || !self.cuts.is_empty())
    }
}

impl Class {
    pub(crate) fn parse(labels: &Labels, text: &str) -> Self {
        Self::of(labels, &token::tokens(text))
    }

    /// The stretches of a text that describe a share class.
    pub(crate) fn mentions(labels: &Labels, tokens: &[Token]) -> Vec<Span> {
        let items: Vec<_> = items(labels, tokens, 0).collect();
        let is_part = |(kind, span): &(Kind, Span)| {
            kind.describes_class()
                && !tokens[span.start].is_any(".:;,\"")
                && (*kind != Kind::Code || tokens[span.start].case == Case::Upper)
        };
        let stretches =
            items.chunk_by(|a, b| is_part(a) && is_part(b) && tokens[b.1.start].runs_on());
        let is_plain = |(kind, _): &(Kind, Span)| {
            matches!(kind, Kind::Role(Role::Class | Role::Accumulating | Role::Distributing))
        };
        stretches
            .filter(|items| items.len() > 1 && items.iter().any(is_plain))
            .map(|items| items[0].1.start..items[items.len() - 1].1.end)
            .collect()
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether a class that is described like this cannot be the `printed` one.
    pub(crate) fn differs_from(&self, printed: &Self) -> bool {
        fn clash<T: PartialEq>(own: &[T], printed: &[T]) -> bool {
            !printed.is_empty() && !own.iter().all(|part| printed.contains(part))
        }
        let is_told = |class: &Self| !class.currencies.is_empty() || class.is_hedged;
        clash(&self.policies, &printed.policies)
            || clash(&self.currencies, &printed.currencies)
            || clash(&self.codes, &printed.codes)
            || self.is_hedged != printed.is_hedged && (self.is_hedged || is_told(self))
    }

    /// Whether `printed` says all that this does, and no other code.
    pub(crate) fn is_within(&self, printed: &Self) -> bool {
        self.policies.iter().all(|policy| printed.policies.contains(policy))
            && self.currencies.iter().all(|currency| printed.currencies.contains(currency))
            && (self.is_empty() || self.is_hedged == printed.is_hedged)
            && (self.codes.is_empty() || self.codes == printed.codes)
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.policies.extend(other.policies);
        self.currencies.extend(other.currencies);
        self.is_hedged |= other.is_hedged;
        self.codes.extend(other.codes);
        self.codes.dedup();
    }

    pub(crate) fn of(labels: &Labels, tokens: &[Token]) -> Self {
        let mut class = Self::default();
        for (kind, span) in items(labels, tokens, 0) {
            let has = |role| labels.word(tokens, span.start, &[role]) == Some(span.end);
            class.policies.extend(
                [Role::Accumulating, Role::Distributing].into_iter().filter(|&role| has(role)),
            );
            match kind {
                Kind::Role(Role::Hedged) => class.is_hedged = true,
                Kind::Currency(currency) => class.currencies.push(currency),
                Kind::Code | Kind::Word => class.codes.push(tokens[span.start].key.clone()),
                _ => {}
            }
        }
        class
    }
}

impl Kind {
    fn describes_class(self) -> bool {
        let is_role = matches!(
            self,
            Self::Role(Role::Class | Role::Accumulating | Role::Distributing | Role::Hedged)
        );
        is_role || matches!(self, Self::Currency(_) | Self::Code | Self::Dash | Self::Sign)
    }
}

fn is_class(labels: &Labels, tokens: &[Token]) -> bool {
    items(labels, tokens, 0)
        .all(|(kind, _)| kind.describes_class() || kind == Kind::Role(Role::ClassWord))
}

/// After "Fund" any word may name a class, as in "Investor Shares". Elsewhere only a few can.
fn start_of_class(items: &[(Kind, Span)]) -> usize {
    let is = |at: usize, roles: &[Role]| matches!(items[at].0, Kind::Role(role) if roles.contains(&role));
    let keyword = (1..items.len()).find(|&at| is(at, &[Role::Class]));
    let end = keyword.unwrap_or(items.len());
    let after_vehicle =
        (1..end).rfind(|&at| is(at, &[Role::Vehicle, Role::TradedVehicle])).map(|at| at + 1);
    let is_class = |&start: &usize| {
        let others = (start..end)
            .filter(|&at| !items[at].0.describes_class() && !is(at, &[Role::ClassWord]));
        others.count() <= usize::from(keyword.is_some())
    };
    after_vehicle.filter(is_class).unwrap_or_else(|| {
        (1..end).rfind(|&at| !items[at].0.describes_class()).map_or(end.min(1), |at| at + 1)
    })
}

fn items(labels: &Labels, tokens: &[Token], mut next: usize) -> impl Iterator<Item = (Kind, Span)> {
    std::iter::from_fn(move || {
        let (at, token) = (next, tokens.get(next)?);
        let known = labels.longest(tokens, at, |term| match term {
            Term::Currency(currency) => Some(Kind::Currency(currency)),
            Term::Word(Role::Distinction) => Some(Kind::Word),
            Term::Word(role) if role >= Role::Vehicle => Some(Kind::Role(role)),
            _ => None,
        });
        let is_spaced = |at: usize| tokens.get(at).is_none_or(|token| token.joint > Joint::Tight);
        let has_digit = token.key.contains(|c: char| c.is_ascii_digit());
        let (kind, end) = match known {
            // "Income" is as often a word of the name itself.
            Some((Kind::Role(_), end))
                if labels.word(tokens, at, &[Role::ClassWord]) == Some(end) =>
            {
                (Kind::Role(Role::ClassWord), end)
            }
            Some(known) => known,
            None if token.is("-") && (is_spaced(at) || is_spaced(at + 1)) => (Kind::Dash, at + 1),
            None if token.case == Case::Sign => (Kind::Sign, at + 1),
            None if token.case == Case::Digits && token.key.len() == 1 && !is_spaced(at) => {
                (Kind::Code, at + 1)
            }
            None if token.case == Case::Upper
                && (token.key.len() <= 2 || has_digit && token.key.len() <= 3) =>
            {
                (Kind::Code, at + 1)
            }
            None => (Kind::Word, at + 1),
        };
        next = end;
        Some((kind, at..end))
    })
}
