//! Dates, in the spellings of all the labels' languages.

use jiff::civil::Date;

use crate::labels::{Role, Term};
use crate::layout::Layout;
use crate::token::{Case, Joint, Token};
use crate::{Labels, Value};

const YEARS: std::ops::RangeInclusive<i16> = 1850..=2100;
/// A year of two digits from this one on is in the last century.
const CENTURY_PIVOT: i16 = 45;

/// How a document writes a date that is all digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    DayFirst,
    MonthFirst,
    Unknown,
}

#[derive(Clone, Copy)]
enum Part {
    Number { value: i16, digits: usize },
    Month(i8),
}

impl Order {
    /// From the dates that can be read only one way, and then from the language and jurisdiction.
    pub(crate) fn of(pages: &[Layout], labels: &Labels) -> Self {
        let (mut day_first, mut month_first) = (0, 0);
        for tokens in pages.iter().map(|page| &page.tokens) {
            for (first, second, _) in (0..tokens.len()).filter_map(|at| all_digits(tokens, at)) {
                day_first += usize::from((13..=31).contains(&first) && second <= 12);
                month_first += usize::from((13..=31).contains(&second) && first <= 12);
            }
        }
        if day_first + month_first == 0 {
            let signs = pages.iter().flat_map(|page| {
                labels.all(&page.tokens, |term| {
                    term.role().filter(|role| matches!(role, Role::DayFirst | Role::MonthFirst))
                })
            });
            signs.for_each(|(role, _)| {
                *(if role == Role::DayFirst { &mut day_first } else { &mut month_first }) += 1
            });
        }
        match () {
            () if day_first > 4 * month_first => Self::DayFirst,
            () if month_first > 4 * day_first => Self::MonthFirst,
            () => Self::Unknown,
        }
    }
}

/// The whole date that starts at `at`, and where it ends.
pub(crate) fn read(
    labels: &Labels,
    tokens: &[Token],
    at: usize,
    order: Order,
) -> Option<(Value, usize)> {
    let day = |year, month: i16, day: i16| {
        Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
    };
    if let Some((first, second, year)) = all_digits(tokens, at) {
        let is_dotted = tokens[at + 1].is(".");
        let value = match (day(year, second, first), day(year, first, second), order) {
            (Some(date), None, _) | (None, Some(date), _) => Value::Date(date),
            (_, Some(date), Order::MonthFirst) if !is_dotted => Value::Date(date),
            (Some(date), Some(other), _) if date == other => Value::Date(date),
            (Some(date), _, Order::DayFirst) => Value::Date(date),
            (Some(date), _, Order::Unknown) if is_dotted => Value::Date(date),
            (one, other, _) => Value::EitherDate(one?, other?),
        };
        return Some((value, at + 5));
    }
    let (first, next) = part(labels, tokens, at)?;
    let (second, next) = part(labels, tokens, gap(tokens, next)?)?;
    let (third, end) = part(labels, tokens, gap(tokens, next)?)?;
    let is_compact = tokens[at + 1..end].iter().all(|token| token.joint != Joint::Space);
    let date = match (first, second, third) {
        (
            Part::Number { value: year, digits: 4 },
            Part::Number { value: month, .. },
            Part::Number { value, digits: 1 | 2 },
        ) if is_compact && end == at + 5 => day(year, month, value),
        (
            Part::Number { value: year, digits: 4 },
            Part::Month(month),
            Part::Number { value, digits: 1 | 2 },
        ) if is_compact => day(year, month.into(), value),
        (
            Part::Number { value, digits: 1 | 2 },
            Part::Month(month),
            Part::Number { value: year, digits },
        )
        | (
            Part::Month(month),
            Part::Number { value, digits: 1 | 2 },
            Part::Number { value: year, digits: digits @ 4 },
        ) => day(full_year(year, digits)?, month.into(), value),
        _ => None,
    };
    date.filter(|date| YEARS.contains(&date.year())).map(|date| (Value::Date(date), end))
}

/// A year, or a month and a year.
pub(crate) fn read_period(labels: &Labels, tokens: &[Token], at: usize) -> Option<(Value, usize)> {
    let year_at = |at| match part(labels, tokens, at)? {
        (Part::Number { value, digits: 4 }, end) if YEARS.contains(&value) => Some((value, end)),
        _ => None,
    };
    let (month, (year, end)) = match part(labels, tokens, at)? {
        (Part::Month(month), next) => (Some(month), year_at(gap(tokens, next)?)?),
        (Part::Number { value: month @ 1..=12, .. }, next) => {
            (month.try_into().ok(), year_at(gap(tokens, next)?)?)
        }
        _ => (None, year_at(at)?),
    };
    Some((Value::Period { year, month }, end))
}

/// Two small numbers and a year, with the same sign between them.
fn all_digits(tokens: &[Token], at: usize) -> Option<(i16, i16, i16)> {
    let [first, sign, second, again, year, after @ ..] = tokens.get(at..)? else { return None };
    if first.case != Case::Digits || !sign.is_any("./-") || sign.key != again.key {
        return None;
    }
    let is_continued = |sign: Option<&Token>, number: Option<&Token>| {
        sign.zip(number).is_some_and(|(other, number)| {
            other.key == again.key && other.joint == Joint::Tight && number.case == Case::Digits
        })
    };
    let before =
        |back: usize| tokens.get(at.checked_sub(back)?).filter(|_| first.joint == Joint::Tight);
    let is_part_of_more = year.key.len() == 2 && is_continued(after.first(), after.get(1))
        || is_continued(
            before(1),
            before(2).filter(|number| number.key.len() != 4 || year.key.len() != 4),
        );
    let is_whole = [sign, second, again, year].iter().all(|token| token.runs_on());
    let small = |token: &Token| token.key.parse().ok().filter(|_| token.key.len() <= 2);
    let year = full_year(year.key.parse().ok()?, year.key.len())
        .filter(|_| is_whole && !is_part_of_more)?;
    Some((small(first)?, small(second)?, year))
}

fn full_year(year: i16, digits: usize) -> Option<i16> {
    match digits {
        2 => Some(year + if year < CENTURY_PIVOT { 2000 } else { 1900 }),
        _ => YEARS.contains(&year).then_some(year),
    }
}

fn part(labels: &Labels, tokens: &[Token], at: usize) -> Option<(Part, usize)> {
    let key = &tokens.get(at)?.key;
    let number =
        ["st", "nd", "rd", "th", "er", "o"].iter().find_map(|ending| key.strip_suffix(ending));
    match number.unwrap_or(key).parse() {
        Ok(value) => Some((Part::Number { value, digits: number.unwrap_or(key).len() }, at + 1)),
        Err(_) => {
            labels.longest(tokens, at, Term::month).map(|(month, end)| (Part::Month(month), end))
        }
    }
}

/// Passes over what stands between two parts, as in "17.Jan..2024" and "3 de mayo de 2010".
fn gap(tokens: &[Token], at: usize) -> Option<usize> {
    let is_between =
        |token: &Token| token.is_any("./-,°") || ["of", "de", "del"].contains(&&*token.key);
    let next = at + tokens.get(at..)?.iter().take(3).take_while(|token| is_between(token)).count();
    tokens.get(at..=next)?.iter().all(|token| token.joint < Joint::Apart).then_some(next)
}
