//! Which days a search sees, and which are held back to test its finalists.

use std::ops::Range;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

/// Four days for each block of an outcome.
const FEWEST_SEARCHED: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename = "SearchDays")]
pub struct Days {
    /// The first that is measured. Earlier ones only warm up.
    pub first: Date,
    pub last_searched: Date,
    pub first_held_back: Date,
    pub last_held_back: Date,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error(
    "a search needs at least {FEWEST_SEARCHED} days before the last quarter of the unsealed days, \
     which it holds back, and there are {0}"
)]
pub struct TooFewDays(usize);

impl Days {
    /// Holds back the last quarter of the unsealed days, or of those up to `to`.
    pub fn of(unsealed: &[Date], from: Option<Date>, to: Option<Date>) -> Result<Self, TooFewDays> {
        let used = to.map_or(unsealed.len(), |to| days_up_to(unsealed, to));
        let first = from.map_or(0, |from| unsealed.partition_point(|day| *day < from));
        let searched = used - used.div_ceil(4);
        match searched.saturating_sub(first) {
            count @ ..FEWEST_SEARCHED => Err(TooFewDays(count)),
            _ => Ok(Self {
                first: unsealed[first],
                last_searched: unsealed[searched - 1],
                first_held_back: unsealed[searched],
                last_held_back: unsealed[used - 1],
            }),
        }
    }

    /// Their places in a calendar.
    pub fn searched(&self, calendar: &[Date]) -> Range<usize> {
        calendar.partition_point(|day| *day < self.first)..days_up_to(calendar, self.last_searched)
    }

    pub fn held_back(&self, calendar: &[Date]) -> Range<usize> {
        days_up_to(calendar, self.last_searched)..days_up_to(calendar, self.last_held_back)
    }
}

fn days_up_to(calendar: &[Date], last: Date) -> usize {
    calendar.partition_point(|day| *day <= last)
}

#[cfg(test)]
mod tests {
    use jiff::ToSpan;

    use super::*;

    #[test]
    fn the_last_quarter_is_held_back_whatever_days_are_asked_for() {
        let calendar: Vec<_> = jiff::civil::date(2020, 1, 1).series(1.day()).take(201).collect();
        let split = |from: Option<usize>, to: Option<usize>| {
            let date = |day: Option<usize>| day.map(|day| calendar[day]);
            let days = Days::of(&calendar, date(from), date(to))?;
            Ok((days.searched(&calendar), days.held_back(&calendar)))
        };
        assert_eq!(split(None, None), Ok((0..150, 150..201)));
        assert_eq!(split(Some(86), None), Ok((86..150, 150..201)));
        assert_eq!(split(None, Some(99)), Ok((0..75, 75..100)));
        assert_eq!(split(Some(87), None), Err(TooFewDays(63)));
        assert_eq!(split(Some(180), None), Err(TooFewDays(0)));
        assert_eq!(Days::of(&[], None, None), Err(TooFewDays(0)));
    }
}
