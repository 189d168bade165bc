//! Finding the header among the first rows, below any title and above any row of units.

use super::role::{Role, key};
use crate::import::cell::date::is_date;
use crate::import::cell::is_gap;
use crate::import::cell::number::is_number;
use crate::import::read::Block;

const ROWS_ABOVE: usize = 40;
/// How many rows a column is judged by.
const SAMPLE: usize = 60;
const BLOOMBERG_KINDS: [&str; 4] = [" EQUITY", " INDEX", " COMDTY", " CURNCY"];

/// The first rows of a table that are not empty.
pub(super) struct Head {
    rows: Vec<Vec<String>>,
    pub(super) header: usize,
    pub(super) first_data: usize,
}

impl Head {
    /// Nothing, if the table has no rows at all.
    pub(super) fn of(block: &Block) -> Option<Self> {
        let (mut all, mut rows) = (block.rows(), Vec::new());
        while let Some(row) = all.next().filter(|_| rows.len() < ROWS_ABOVE + SAMPLE) {
            rows.push(row.texts());
        }
        let header = find(rows.get(..ROWS_ABOVE).unwrap_or(&rows))?;
        Some(Self { rows, header, first_data: header + 1 })
    }

    pub(super) fn headers(&self) -> &[String] {
        &self.rows[self.header]
    }

    pub(super) fn has_header(&self) -> bool {
        !is_data(self.headers())
    }

    pub(super) fn has_data(&self) -> bool {
        self.first_data < self.rows.len()
    }

    /// The cells of a column that are not gaps.
    pub(super) fn values(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.cells(column).filter(|cell| !is_gap(cell))
    }

    pub(super) fn cells(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows[self.first_data..].iter().map(move |row| row.get(column).map_or("", |cell| cell))
    }

    pub(super) fn is_mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let values = self.values(column).take(9);
        2 * values.clone().filter(|cell| test(cell)).count() >= values.count().max(1)
    }

    /// Takes rows of words between the header and the first number as part of the header.
    pub(super) fn pass_over_words(&mut self) {
        let has_value = |row: &&Vec<String>| {
            let is_label = row
                .first()
                .is_some_and(|cell| Role::of(&key(cell)).is_some_and(|it| it.0 == Role::Symbol));
            !is_label && row.iter().any(|cell| is_number(cell) || is_date(cell))
        };
        let words = self.rows[self.first_data..].iter().take_while(|row| !has_value(row)).count();
        self.first_data += if words <= 3 { words } else { 0 };
    }

    /// The row that names each column's symbol, as yfinance and Bloomberg write one. A symbol holds
    /// until the next. Where fields repeat, any row that tells them apart will do.
    pub(super) fn symbols(&self, fields_repeat: bool) -> Option<Vec<String>> {
        let (above, below) =
            (&self.rows[..self.header], &self.rows[self.header + 1..self.first_data]);
        let near = || below.iter().chain(above.iter().rev());
        let is_label =
            |cell: &str| ["ticker", "tickers", "symbol", "symbols"].contains(&&*key(cell));
        let is_bloomberg = |cell: &String| is_bloomberg(cell);
        let names = |row: &&Vec<String>| {
            let mut cells = row.iter().skip(1).filter(|cell| !cell.is_empty());
            cells.clone().next().is_some() && cells.any(|cell| Role::of(&key(cell)).is_none())
        };
        let row = near()
            .find(|row| row.iter().any(|cell| is_label(cell)) && names(row))
            .or_else(|| near().find(|row| row.iter().any(is_bloomberg)))
            .or_else(|| near().find(names).filter(|_| fields_repeat))?;
        let mut last = "";
        let symbol = |column: usize| {
            let cell = row.get(column).filter(|cell| !cell.is_empty() && !is_label(cell));
            last = cell.map_or(last, |cell| cell);
            last.to_owned()
        };
        Some((0..self.headers().len()).map(symbol).collect())
    }
}

/// Whether a header could be a symbol, as in a table with a column for each.
pub(super) fn is_like_a_symbol(header: &str) -> bool {
    let stem = header.split(['.', '-', '/']).next().unwrap_or(header);
    let is_code = stem.len() <= 5 || stem.contains(|c: char| c.is_ascii_digit());
    let is_plain = header.chars().all(|c| c.is_ascii_alphanumeric() || ".-/^=&_:".contains(c));
    is_bloomberg(header) || is_plain && (is_code || !header.contains(char::is_lowercase))
}

fn is_bloomberg(cell: &str) -> bool {
    let is_short =
        cell.split(' ').count() <= 3 && cell.split(' ').next().is_some_and(|it| it.len() <= 8);
    is_short && BLOOMBERG_KINDS.iter().any(|kind| cell.to_uppercase().ends_with(kind))
}

fn is_data(row: &[String]) -> bool {
    row.iter().any(|cell| is_date(cell))
        && row.iter().filter(|cell| is_number(cell) || is_date(cell)).count() > 1
}

/// The row with the most names that are known, or else the widest, above the run of data.
fn find(rows: &[Vec<String>]) -> Option<usize> {
    let filled = |row: &[String]| row.iter().filter(|cell| !cell.is_empty()).count();
    // Details of the export may hold a date and a number too, but not on two rows running.
    let is_run =
        |at: &usize| is_data(&rows[*at]) && rows.get(at + 1).is_none_or(|next| is_data(next));
    let end = (0..rows.len()).find(is_run).unwrap_or(rows.len()).max(1).min(rows.len());
    let widest = rows.iter().map(|row| filled(row)).max()?;
    let score = |&at: &usize| {
        let row = &rows[at];
        let is_known = |cell: &&String| Role::of(&key(cell)).is_some_and(|it| it.0 != Role::Ignore);
        let is_wide = 2 * filled(row) > widest && !row.iter().any(|cell| is_date(cell));
        (is_wide, row.iter().filter(is_known).count(), filled(row))
    };
    (0..end).rev().max_by_key(score)
}
