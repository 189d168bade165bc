//! What a file's cell means in its column. Where that cannot be told, it says so and does not guess.

use alpha_replica::read::Value;
use jiff::civil::DateTime;

use super::cell::{Cell, hash_of_number, hash_of_text};
use super::number;
use crate::dates::{self, DateOrder};
use crate::profile::Rule;
use crate::rules::fits;
use crate::words::excerpt;

/// Reads the cells of one column.
pub(super) struct ColumnReader<'a> {
    rule: &'a Rule,
    date_order: Option<DateOrder>,
    has_decimal_comma: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Unclear {
    DayOrMonth(String),
    Other(String),
}

impl<'a> ColumnReader<'a> {
    /// The column's own dates show their order better than a person's answer for the whole file does.
    pub(super) fn new<'c>(
        rule: &'a Rule,
        cells: impl Iterator<Item = &'c Cell>,
        given_order: Option<DateOrder>,
        has_decimal_comma: bool,
    ) -> Self {
        let texts =
            Vec::from_iter(cells.take_while(|_| matches!(rule, Rule::Date(_))).map(Cell::text));
        let date_order = dates::order_shown(texts.iter().map(|text| &**text)).or(given_order);
        Self { rule, date_order, has_decimal_comma }
    }

    /// One for each value that the cell may stand for.
    pub(super) fn hashes(&self, cell: &Cell) -> Vec<u64> {
        let (text, raw) = (
            cell.text(),
            if let Cell::Text(raw) = cell { &raw[..] } else { &cell.text().into_owned() },
        );
        let numbers = number::meanings(&text, self.has_decimal_comma)
            .into_iter()
            .filter(|_| self.takes_numbers());
        let numbers = numbers.filter_map(|number| number.parse().ok()).map(hash_of_number);
        let texts = self.meanings(cell).into_iter().map(|meaning| hash_of_text(&meaning));
        [hash_of_text(raw), hash_of_text(&text)].into_iter().chain(numbers).chain(texts).collect()
    }

    /// The text to propose for a cell that is not empty, where the origin has `held`.
    pub(super) fn read(&self, cell: &Cell, held: &Value) -> Result<String, Unclear> {
        let (text, shown) = (cell.text(), excerpt(&cell.text()));
        if let Some(damage) = self.damage(cell, held) {
            return Err(Unclear::Other(format!("“{shown}” {damage}")));
        }
        match (&self.meanings(cell)[..], self.rule) {
            // Text that was copied from a web page has no-break spaces.
            ([], _) => Ok(text.replace("\r\n", "\n").replace('\u{a0}', " ")),
            ([only], _) => Ok(only.clone()),
            (_, Rule::Date(_)) => Err(Unclear::DayOrMonth(format!(
                "“{shown}” could have either the day or the month first"
            ))),
            (several, _) => {
                Err(Unclear::Other(format!("“{shown}” may mean {}", several.join(" or "))))
            }
        }
    }

    /// As the column would hold them. None if the cell is to be taken as it is.
    fn meanings(&self, cell: &Cell) -> Vec<String> {
        let text = cell.text();
        let spelt = |time: DateTime, format: &str| time.strftime(format).to_string();
        match (self.rule, cell) {
            (Rule::Date(format) | Rule::Stamp(format), Cell::Time(time)) => {
                vec![spelt(*time, format)]
            }
            // The column's own spelling counts, unless the file's dates show another order.
            (Rule::Date(_), _) if self.date_order.is_none() && fits(self.rule, &(*text).into()) => {
                Vec::new()
            }
            (Rule::Date(format), _) => dates::meanings(&text, self.date_order)
                .into_iter()
                .map(|day| spelt(day.into(), format))
                .collect(),
            (Rule::Number(_), Cell::Text(_)) => number::meanings(&text, self.has_decimal_comma),
            (Rule::Integer(_), Cell::Text(_)) => {
                let mut meanings = number::meanings(&text, self.has_decimal_comma);
                let is_whole =
                    |number: &String| number.parse().is_ok_and(|number: f64| number.fract() == 0.0);
                if meanings.iter().any(is_whole) {
                    meanings.retain(is_whole);
                }
                meanings
            }
            (Rule::Flag, _) => match &*text.to_lowercase() {
                "true" | "yes" => vec!["1".into()],
                "false" | "no" => vec!["0".into()],
                _ => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    /// What a spreadsheet has done to the cell, in words that follow its text.
    pub(super) fn damage(&self, cell: &Cell, held: &Value) -> Option<&'static str> {
        let text = cell.text();
        let full_length = match self.rule {
            Rule::Cusip | Rule::Cins => 9,
            Rule::Sedol => 7,
            _ => held
                .as_text()
                .filter(|held| held.trim_start_matches('0') == text)
                .map_or(0, str::len),
        };
        let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
        let has_short_year = || {
            text.rsplit_once(['/', '.', '-']).is_some_and(|(_, year)| year.len() == 2)
                && text.len() <= 9
        };
        Some(match (cell, self.rule) {
            (Cell::Error(_), _) => "is a spreadsheet's error code, not a value",
            _ if ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!"].contains(&&*text) => {
                "is a spreadsheet's error code, not a value"
            }
            (_, Rule::Date(_))
                if has_short_year()
                    && !fits(self.rule, &(*text).into())
                    && self.meanings(cell).is_empty() =>
            {
                "has a year of two digits; write it with four"
            }
            (_, Rule::Date(_)) if is_digits && text.len() == 5 => {
                "is a spreadsheet's number for a day; format the column as dates, and save it again"
            }
            (_, Rule::Date(_) | Rule::Stamp(_) | Rule::Number(_)) => return None,
            (Cell::Time(_), _) => {
                "was turned into a date by the spreadsheet; format the column as text, and enter it again"
            }
            _ if number::is_scientific(&text) => {
                "was turned into a number by the spreadsheet, and has lost digits; format the column as text, and enter it again"
            }
            _ if is_digits && text.len() < full_length => {
                "is too short, as when a spreadsheet drops leading zeros; format the column as text, and enter it again"
            }
            _ => return None,
        })
    }

    /// A column with no rule of its own may hold numbers too.
    fn takes_numbers(&self) -> bool {
        matches!(self.rule, Rule::Number(_) | Rule::Integer(_) | Rule::Flag | Rule::Key)
    }
}

impl Unclear {
    pub(super) fn into_fault(self) -> String {
        let (Self::DayOrMonth(fault) | Self::Other(fault)) = self;
        fault
    }
}
