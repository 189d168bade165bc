//! Dates as people write them. One whose order is open stays so until its whole file has been read.

use std::sync::LazyLock;

use jiff::civil::{Date, date};
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};
use serde::{Deserialize, Serialize};

use super::number::whole_number;
use super::plain;

pub(in crate::import) const YEARS: std::ops::Range<i16> = 1800..2200;
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// A year of two digits is not read as a later one than this.
static NEXT_YEAR: LazyLock<i16> =
    LazyLock::new(|| TimeZone::UTC.to_datetime(Timestamp::now()).year() + 1);

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    specta::Type,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename = "PriceDateOrder", rename_all = "snake_case")]
#[strum(serialize_all = "kebab-case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
    YearFirst,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::import) enum Written {
    Known(Date),
    /// Three numbers, and whether the first could be a year.
    Open(u8, u8, i16, bool),
}

impl DateOrder {
    pub(in crate::import) const ALL: [Self; 3] =
        [Self::DayFirst, Self::MonthFirst, Self::YearFirst];
}

impl Written {
    /// With whether its time has a zone and is not midnight, so that the day may be another elsewhere.
    #[inline]
    pub(in crate::import) fn read(cell: &[u8]) -> Option<(Self, bool)> {
        if let [y0, y1, y2, y3, b'-', m0, m1, b'-', d0, d1] | [y0, y1, y2, y3, m0, m1, d0, d1] =
            *cell
            && let digits = [y0, y1, y2, y3, m0, m1, d0, d1]
            && digits.iter().all(u8::is_ascii_digit)
        {
            let [y0, y1, y2, y3, m0, m1, d0, d1] = digits.map(|digit| i16::from(digit - b'0'));
            let day = day(y0 * 1000 + y1 * 100 + y2 * 10 + y3, m0 * 10 + m1, d0 * 10 + d1)?;
            return Some((Self::Known(day), false));
        }
        Self::read_any(&plain(cell)?.to_ascii_lowercase())
    }

    fn read_any(text: &str) -> Option<(Self, bool)> {
        if !text.contains(['-', '/', ':'])
            && let Some(digits) = whole_number(text)
        {
            return Self::of_number(&digits);
        }
        let (text, time) = match text.find(':') {
            Some(colon) => text.split_at(text[..colon].rfind([' ', 't'])?),
            None => (text, ""),
        };
        let is_zoned = time.ends_with('z') || time.contains(['+', '-']) || time.ends_with("utc");
        let is_midnight = time.get(1..6) == Some("00:00");
        Some((Self::of_parts(text)?, is_zoned && !is_midnight))
    }

    /// `20150102`, a spreadsheet's count of days, or the seconds or milliseconds since 1970.
    fn of_number(digits: &str) -> Option<(Self, bool)> {
        let number: i64 = digits.parse().ok()?;
        let seconds = match digits.len() {
            5 if (10_000..80_000).contains(&number) => {
                return Some((Self::Known(date(1899, 12, 30) + Span::new().days(number)), false));
            }
            8 => return Self::read(digits.as_bytes()),
            9 | 10 => number,
            12 | 13 => number / 1000,
            _ => return None,
        };
        let day = TimeZone::UTC.to_datetime(Timestamp::from_second(seconds).ok()?).date();
        YEARS.contains(&day.year()).then_some((Self::Known(day), seconds % 86_400 != 0))
    }

    fn of_parts(text: &str) -> Option<Self> {
        const WEEKDAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
        let parts =
            text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|part| !part.is_empty());
        let parts = parts.filter(|part| !WEEKDAYS.iter().any(|day| part.starts_with(day)));
        let number = |part: &str| part.parse::<i16>().ok();
        let month = |part: &str| {
            let at = MONTHS.iter().position(|month| part.len() > 2 && month.starts_with(part))?;
            Some(at as i16 + 1)
        };
        let known = match Vec::from_iter(parts)[..] {
            // `02JAN2015`, as SAS writes it.
            [one] if one.len() == 9 => {
                day(number(&one[5..])?, month(&one[2..5])?, number(&one[..2])?)
            }
            [one] if one.len() == 8 => return Some(Self::read(number_only(one)?)?.0),
            [y, m, d]
                if y.len() == 4
                    && let Some(y) = number(y) =>
            {
                day(y, month(m).or(number(m))?, number(d)?)
            }
            [d, m, y] if let Some(m) = month(m) => day(full_year(number(y)?)?, m, number(d)?),
            [m, d, y] if let Some(m) = month(m) => day(full_year(number(y)?)?, m, number(d)?),
            [a, b, c] if [2, 4].contains(&c.len()) => {
                let open = Self::Open(
                    a.parse().ok()?,
                    b.parse().ok()?,
                    number(c)?,
                    a.len() == 2 && c.len() == 2,
                );
                return DateOrder::ALL
                    .iter()
                    .any(|&order| open.on(order).is_some())
                    .then_some(open);
            }
            _ => None,
        };
        known.map(Self::Known)
    }

    #[inline]
    pub(in crate::import) fn on(self, order: DateOrder) -> Option<Date> {
        match (self, order) {
            (Self::Known(day), _) => Some(day),
            (Self::Open(d, m, y, _), DateOrder::DayFirst)
            | (Self::Open(m, d, y, _), DateOrder::MonthFirst) => {
                day(full_year(y)?, m.into(), d.into())
            }
            (Self::Open(y, m, d, true), DateOrder::YearFirst) => {
                day(full_year(y.into())?, m.into(), d)
            }
            (Self::Open(..), DateOrder::YearFirst) => None,
        }
    }
}

/// Whether a cell is a date whatever its column is called. A bare count of days or seconds is not.
pub(in crate::import) fn is_date(text: &str) -> bool {
    Written::read(text.as_bytes()).is_some()
        && whole_number(text).is_none_or(|digits| digits.len() == 8)
}

fn number_only(text: &str) -> Option<&[u8]> {
    Some(text.as_bytes()).filter(|bytes| bytes.iter().all(u8::is_ascii_digit))
}

fn full_year(year: i16) -> Option<i16> {
    match year {
        0..50 => Some(2000 + year).filter(|year| *year <= *NEXT_YEAR),
        50..100 => Some(1900 + year),
        _ => Some(year),
    }
}

#[inline]
fn day(year: i16, month: i16, day: i16) -> Option<Date> {
    Date::new(year, month.try_into().ok()?, day.try_into().ok()?)
        .ok()
        .filter(|_| YEARS.contains(&year))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_day_as_it_is_written() {
        let plain = [
            "2015-01-02",
            "20150102",
            "20,150,102",
            "20150102.0",
            "2015/1/2",
            "2 Jan 2015",
            "02-Jan-15",
            "Friday, January 2, 2015",
            "02JAN2015",
            "42006",
            "1420156800",
            "2015-01-02 00:00:00+09:00",
            "2015-01-02T16:00:00",
            "2015年1月2日",
        ];
        let zoned = ["2015-01-02 23:00:00-05:00", "2015-01-02T05:00:00Z", "1420174800000"];
        for (cells, is_zoned) in [(&plain[..], false), (&zoned, true)] {
            for cell in cells {
                let expected = Some((Written::Known(date(2015, 1, 2)), is_zoned));
                assert_eq!(Written::read(cell.as_bytes()), expected, "{cell}");
            }
        }
        for cell in ["2015-02-30", "13/13/2015", "2015-01", "Total", "", "12.5", "0001-01-01"] {
            assert_eq!(Written::read(cell.as_bytes()), None, "{cell}");
        }
    }
}
