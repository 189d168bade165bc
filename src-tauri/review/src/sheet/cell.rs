//! A cell of a file, and the hashes by which it is compared with what the database has or had.

use std::borrow::Cow;

use alpha_base::spreadsheet::from_text;
use alpha_replica::read::Value;
use jiff::civil::DateTime;
use twox_hash::XxHash3_128;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Cell {
    Text(String),
    Number(f64),
    Time(DateTime),
    /// Such as `#N/A`.
    Error(String),
}

pub(super) static EMPTY: Cell = Cell::Text(String::new());

impl Cell {
    /// Without the apostrophe that keeps it text, and the space around it.
    pub(super) fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) | Self::Error(text) => match from_text(text) {
                // The mark may stand before nothing but space, so it is looked for first.
                unmarked if unmarked != text => unmarked.trim().into(),
                _ => from_text(text.trim()).trim().into(),
            },
            // A spreadsheet has no more digits than these, so the rest would be invented.
            Self::Number(number) if number.abs() >= 1e15 => {
                format!("{number:E}").replace('E', "E+").into()
            }
            Self::Number(number) => rounded(*number).to_string().into(),
            Self::Time(time) => {
                time.strftime("%F %T").to_string().trim_end_matches(" 00:00:00").to_owned().into()
            }
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.text().is_empty()
    }
}

pub(super) fn hash_of(value: &Value) -> u64 {
    match value {
        Value::Real(number) => hash_of_number(*number),
        other => hash_of_text(&other.to_string()),
    }
}

/// What a spreadsheet does to any text does not count: its line ends, and the space around it.
pub(super) fn hash_of_text(text: &str) -> u64 {
    XxHash3_128::oneshot(text.trim().replace("\r\n", "\n").replace('\r', "\n").as_bytes()) as u64
}

pub(super) fn hash_of_number(number: f64) -> u64 {
    hash_of_text(&rounded(number).to_string())
}

/// To the 15 digits that a spreadsheet keeps.
fn rounded(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

#[cfg(test)]
mod tests {
    use alpha_base::spreadsheet::as_text;

    use super::*;

    #[test]
    fn an_exported_text_is_read_back_without_its_mark() {
        for (stored, read) in [("\t", ""), ("007", "007"), ("'=A1", "'=A1"), ("'tis", "'tis")] {
            assert_eq!(Cell::Text(as_text(stored).into()).text(), read, "{stored:?}");
        }
    }
}
