//! The words of a fund's name, each with the part that it plays.

use crate::Labels;
use crate::labels::{Currency, Role, Term};
use crate::page::Span;
use crate::token::{Case, Joint, Token};

pub(super) struct Item {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Role(Role),
    Currency(Currency),
    /// Such as "A" or "I2".
    Code,
    Word,
    Dash,
    Sign,
}

impl Kind {
    pub(super) fn is_vehicle(self) -> bool {
        matches!(self, Self::Role(Role::Vehicle | Role::TradedVehicle))
    }

    pub(super) fn describes_class(self) -> bool {
        match self {
            Self::Role(role) => {
                matches!(role, Role::Class | Role::Accumulating | Role::Distributing | Role::Hedged)
            }
            Self::Currency(_) | Self::Code | Self::Dash | Self::Sign => true,
            Self::Word => false,
        }
    }

    pub(super) fn may_describe_class(self) -> bool {
        self.describes_class() || self == Self::Role(Role::ClassWord)
    }
}

pub(super) fn items(
    labels: &Labels,
    tokens: &[Token],
    mut next: usize,
) -> impl Iterator<Item = Item> {
    std::iter::from_fn(move || {
        let at = next;
        let (kind, end) =
            known(labels, tokens, at).or_else(|| Some((unknown(tokens, at)?, at + 1)))?;
        next = end;
        Some(Item { kind, span: at..end })
    })
}

fn known(labels: &Labels, tokens: &[Token], at: usize) -> Option<(Kind, usize)> {
    let (kind, end) = labels.longest(tokens, at, |term| match term {
        Term::Currency(currency) => Some(Kind::Currency(currency)),
        Term::Word(Role::Distinction) => Some(Kind::Word),
        Term::Word(role) if role >= Role::Vehicle => Some(Kind::Role(role)),
        _ => None,
    })?;
    // "Income" is as often a word of the name itself.
    let is_unsure = labels.word(tokens, at, &[Role::ClassWord]) == Some(end);
    Some((if is_unsure { Kind::Role(Role::ClassWord) } else { kind }, end))
}

fn unknown(tokens: &[Token], at: usize) -> Option<Kind> {
    let token = tokens.get(at)?;
    let is_spaced = |at: usize| tokens.get(at).is_none_or(|token| token.joint > Joint::Tight);
    let has_digit = token.key.contains(|c: char| c.is_ascii_digit());
    Some(match token.case {
        Case::Sign if token.is("-") && (is_spaced(at) || is_spaced(at + 1)) => Kind::Dash,
        Case::Sign => Kind::Sign,
        Case::Digits
            if token.key.len() == 1
                && at > 1
                && !is_spaced(at)
                && tokens[at - 2].case == Case::Upper =>
        {
            Kind::Code
        }
        Case::Upper if token.key.len() <= 2 || has_digit => Kind::Code,
        _ => Kind::Word,
    })
}
