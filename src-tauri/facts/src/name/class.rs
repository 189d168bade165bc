//! What a text says of a share class.

use super::item::{Item, Kind, items};
use crate::Labels;
use crate::labels::{Currency, Role};
use crate::page::Span;
use crate::token::{self, Case, Token};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Class {
    policies: Vec<Role>,
    currencies: Vec<Currency>,
    is_hedged: bool,
    pub codes: Vec<String>,
}

impl Class {
    pub(crate) fn parse(labels: &Labels, text: &str) -> Self {
        Self::of(labels, &token::tokens(text))
    }

    /// What the cells of a table's row say: in a phrase such as "Class A", or each by itself.
    pub(crate) fn in_cells<'a>(labels: &Labels, cells: impl Iterator<Item = &'a String>) -> Self {
        let mut class = Self::default();
        for tokens in cells.map(|cell| token::tokens(cell)) {
            let is_brief =
                tokens.iter().all(|token| token.case != Case::Upper || token.key.len() <= 3);
            let whole = (is_brief && Self::is_all_of(labels, &tokens)).then_some(0..tokens.len());
            if let Some(part) = Self::mentions(labels, &tokens).into_iter().next().or(whole) {
                class.add(Self::of(labels, &tokens[part]));
            }
        }
        class
    }

    /// The stretches of a text that describe a share class.
    pub(crate) fn mentions(labels: &Labels, tokens: &[Token]) -> Vec<Span> {
        let items: Vec<_> = items(labels, tokens, 0).collect();
        let is_part = |item: &Item| {
            let token = &tokens[item.span.start];
            item.kind.describes_class()
                && !token.is_any(".:;,\"")
                && (item.kind != Kind::Code || token.case == Case::Upper && token.key.len() <= 3)
        };
        let is_telling = |item: &Item| {
            matches!(item.kind, Kind::Role(Role::Class | Role::Accumulating | Role::Distributing))
        };
        let stretches =
            items.chunk_by(|a, b| is_part(a) && is_part(b) && tokens[b.span.start].runs_on());
        let stretches = stretches.filter(|items| items.len() > 1 && items.iter().any(is_telling));
        stretches.map(|items| items[0].span.start..items[items.len() - 1].span.end).collect()
    }

    pub(super) fn is_all_of(labels: &Labels, tokens: &[Token]) -> bool {
        let is_isin = crate::values::code::isin(tokens, 0).is_some();
        !is_isin && items(labels, tokens, 0).all(|item| item.kind.may_describe_class())
    }

    pub(super) fn of(labels: &Labels, tokens: &[Token]) -> Self {
        let mut class = Self::default();
        for Item { kind, span } in items(labels, tokens, 0) {
            let has = |role: &Role| labels.word(tokens, span.start, &[*role]) == Some(span.end);
            class.policies.extend([Role::Accumulating, Role::Distributing].into_iter().filter(has));
            match kind {
                Kind::Role(Role::Hedged) => class.is_hedged = true,
                Kind::Currency(currency) => class.currencies.push(currency),
                Kind::Code | Kind::Word => class.codes.push(tokens[span.start].key.clone()),
                _ => {}
            }
        }
        class
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.policies.extend(other.policies);
        self.currencies.extend(other.currencies);
        self.is_hedged |= other.is_hedged;
        self.codes.extend(other.codes);
        self.codes.dedup();
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether it describes one class, where a prospectus lists several.
    pub(crate) fn is_single(&self) -> bool {
        self.codes.len() <= 1
    }

    /// Whether a class that is described like this cannot be the `printed` one.
    pub(crate) fn differs_from(&self, printed: &Self) -> bool {
        fn clash<T: PartialEq>(own: &[T], printed: &[T]) -> bool {
            !printed.is_empty() && !own.iter().all(|part| printed.contains(part))
        }
        // A name that gives its currency would give its hedging too.
        let tells_hedging = self.is_hedged || !self.currencies.is_empty();
        clash(&self.policies, &printed.policies)
            || clash(&self.currencies, &printed.currencies)
            || clash(&self.codes, &printed.codes)
            || tells_hedging && self.is_hedged != printed.is_hedged
    }

    /// Whether a row or a label that says `other` means this class.
    pub(crate) fn fits(&self, other: &Self) -> bool {
        fn agree<T: PartialEq>(own: &[T], other: &[T]) -> Option<bool> {
            (!own.is_empty() && !other.is_empty())
                .then(|| own.iter().all(|part| other.contains(part)))
        }
        let codes = agree(&self.codes, &other.codes).map(|_| self.codes == other.codes);
        let parts = [
            codes,
            agree(&self.policies, &other.policies),
            agree(&self.currencies, &other.currencies),
        ];
        let is_hedged_alike =
            self.is_hedged == other.is_hedged || other.currencies.is_empty() && !other.is_hedged;
        parts.contains(&Some(true)) && !parts.contains(&Some(false)) && is_hedged_alike
    }

    /// Whether `printed` says all that this does, and has no other code.
    pub(crate) fn is_within(&self, printed: &Self) -> bool {
        self.policies.iter().all(|policy| printed.policies.contains(policy))
            && self.currencies.iter().all(|currency| printed.currencies.contains(currency))
            && (self.is_empty() || self.is_hedged == printed.is_hedged)
            && (self.codes.is_empty() || self.codes == printed.codes)
    }
}
