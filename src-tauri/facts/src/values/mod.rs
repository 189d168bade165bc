//! Reading a whole value where one may begin.

pub(crate) mod code;
mod country;
pub(crate) mod date;
pub(crate) mod index;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

pub use self::country::Country;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Value {
    Code(String),
    Date(Date),
    /// The document does not show whether the day or the month comes first.
    EitherDate(Date, Date),
    /// A date without its day.
    Period {
        year: i16,
        month: Option<i8>,
    },
    Country(Country),
    /// Of an index or a fund.
    Name(String),
}

impl Value {
    pub(crate) fn name(&self) -> Option<&str> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }

    pub(crate) fn day(&self) -> Option<Date> {
        if let &Self::Date(day) = self { Some(day) } else { None }
    }

    pub(crate) fn year(&self) -> Option<i16> {
        match *self {
            Self::Date(day) | Self::EitherDate(day, _) => Some(day.year()),
            Self::Period { year, .. } => Some(year),
            _ => None,
        }
    }

    /// Whether this value, as printed, may stand for that day.
    pub(crate) fn allows(&self, day: Date) -> bool {
        match *self {
            Self::Date(date) => date == day,
            Self::EitherDate(one, other) => one == day || other == day,
            Self::Period { year, month } => {
                year == day.year() && month.is_none_or(|month| month == day.month())
            }
            _ => false,
        }
    }
}
