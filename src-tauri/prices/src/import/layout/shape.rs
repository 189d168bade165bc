//! Telling whose prices a table's cells are.

use super::header::{Head, is_like_a_symbol};
use super::{Heading, Layout, Role, Shape, key};
use crate::import::Choices;

/// With this many columns, a few that are called LAST or PRC are symbols too.
const MANY_SYMBOLS: usize = 50;

impl Layout {
    pub(super) fn find_shape(&mut self, head: &Head, choices: &Choices) {
        self.shape = if choices.wide.unwrap_or_else(|| self.looks_wide(choices)) {
            self.take_headers_as_symbols(choices);
            Shape::Wide
        } else if self.find(Role::Symbol).is_some() {
            Shape::Long
        } else if let Some(symbols) = head.symbols(self.fields_repeat()) {
            for (column, symbol) in self.columns.iter_mut().zip(symbols) {
                column.symbol = Some(symbol);
            }
            Shape::Blocks
        } else {
            Shape::OneSymbol
        };
    }

    fn numbers(&self) -> impl Iterator<Item = &Heading> + Clone {
        self.columns.iter().filter(|column| column.role.is_number() && !column.key.is_empty())
    }

    fn known_fields(&self) -> impl Iterator<Item = &Heading> + Clone {
        self.numbers().filter(|column| column.role != Role::Number)
    }

    fn fields_repeat(&self) -> bool {
        let mut known = self.known_fields();
        known.next().is_some_and(|first| known.any(|other| other.key == first.key))
    }

    /// Its headers look like symbols, and it has no close of its own. LOW and OPEN are symbols too.
    fn looks_wide(&self, choices: &Choices) -> bool {
        let is_mapped = self.known_fields().any(|column| choices.role(&column.key).is_some());
        if is_mapped || self.find(Role::Symbol).is_some() || self.fields_repeat() {
            return false;
        }
        let (all, known) = (self.numbers().count(), self.known_fields().count());
        let alike = self.numbers().filter(|column| is_like_a_symbol(&column.header)).count();
        let has_bars = match all > MANY_SYMBOLS {
            true => self.known_fields().any(|column| column.key == "close"),
            false => known > 2 || self.known_fields().any(|column| column.role.is_close()),
        };
        let has_factors = self.numbers().any(|column| column.key == "adj_factor");
        all > 0 && 5 * alike >= 4 * all && !has_bars && !has_factors
    }

    fn take_headers_as_symbols(&mut self, choices: &Choices) {
        let field = choices.wide_field.or_else(|| field_in(&self.origin.stem));
        for column in self.columns.iter_mut().filter(|column| column.role != Role::Date) {
            let is_unnamed = column.key.is_empty() || column.key.starts_with("unnamed_");
            let is_text = matches!(column.role, Role::Group | Role::Ignore)
                && (Role::of(&column.key).is_none() || !is_like_a_symbol(&column.header));
            if is_unnamed || is_text || choices.role(&column.key) == Some(Role::Ignore) {
                column.role = Role::Ignore;
            } else {
                column.symbol = Some(column.header.clone());
                column.role = field.unwrap_or(Role::Close);
            }
        }
    }
}

/// The field in a name such as `Adj Close` or `us_volumes`.
fn field_in(name: &str) -> Option<Role> {
    let name = key(name);
    let words = name.split('_').map(|word| word.trim_end_matches('s'));
    let mut roles = std::iter::once(&*name).chain(words).filter_map(Role::of);
    roles.find(|&(role, rank)| role.is_number() && rank == 0).map(|(role, _)| role)
}
