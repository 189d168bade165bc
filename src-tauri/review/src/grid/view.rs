//! Which rows a person is looking at, and in which order. It goes by the origin's values.

use alpha_replica::read::{Filter, Order, Table};
use indexmap::IndexMap;
use serde::Deserialize;

use crate::Result;
use crate::words::search_words;

#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize, specta::Type)]
pub struct GridView {
    pub table: String,
    /// A row must hold each of its words somewhere.
    pub search: String,
    /// A row must pass one of those of each column.
    pub filters: Vec<CellFilter>,
    pub sort: Option<Sort>,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize, specta::Type)]
pub struct CellFilter {
    pub column: String,
    pub test: CellTest,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize, specta::Type)]
#[serde(tag = "kind", content = "text", rename_all = "snake_case")]
pub enum CellTest {
    Is(String),
    Holds(String),
    Empty,
    Filled,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize, specta::Type)]
pub struct Sort {
    pub column: String,
    pub descending: bool,
}

impl GridView {
    /// Leaves out the filters of the column `except`.
    pub(crate) fn filter(&self, table: &Table, except: Option<&str>) -> Result<Filter> {
        let mut by_column = IndexMap::<_, Vec<_>>::new();
        for CellFilter { column: name, test } in
            self.filters.iter().filter(|one| Some(&*one.column) != except)
        {
            let column = table.column(name)?;
            by_column.entry(name).or_default().push(match test {
                CellTest::Is(text) => Filter::same_as(column, &text.as_str().into()),
                CellTest::Holds(text) => Filter::all_of(
                    search_words(text)?.iter().map(|word| Filter::has_word(column, word)),
                ),
                CellTest::Empty => Filter::is_blank(column),
                CellTest::Filled => Filter::is_blank(column).negated(),
            });
        }
        let anywhere = |word| {
            Filter::any_of(table.columns.iter().map(|column| Filter::has_word(column, word)))
        };
        let words = search_words(&self.search)?.into_iter().map(anywhere);
        Ok(Filter::all_of(by_column.into_values().map(Filter::any_of).chain(words)))
    }

    pub(crate) fn order<'t>(&self, table: &'t Table) -> Result<Option<Order<'t>>> {
        let Some(Sort { column, descending }) = &self.sort else { return Ok(None) };
        Ok(Some(Order { column: table.column(column)?, descending: *descending }))
    }
}
