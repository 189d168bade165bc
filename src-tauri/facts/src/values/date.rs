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
    Year(i16),
    /// Of one or two digits.
    Short(i16),
    /// By its name.
    Month(i16),
}

impl Order {
    /// From the dates that can be read only one way, and then from the language and jurisdiction.
    pub(crate) fn of(pages: &[Layout], labels: &Labels) -> Self {
        let dates = pages
            .iter()
            .flat_map(|page| (0..page.tokens.len()).filter_map(|at| all_digits(&page.tokens, at)));
        let mut votes =
            Vec::from_iter(dates.filter_map(|(first, second, _)| match (first, second) {
                (13..=31, ..=12) => Some(Self::DayFirst),
                (..=12, 13..=31) => Some(Self::MonthFirst),
                _ => None,
            }));
        if votes.is_empty() {
            let vote = |term: Term| match term.role()? {
                Role::DayFirst => Some(Self::DayFirst),
                Role::MonthFirst => Some(Self::MonthFirst),
                _ => None,
            };
            votes.extend(
                pages
                    .iter()
                    .flat_map(|page| labels.all(&page.tokens, vote))
                    .map(|(order, _)| order),
            );
        }
        let has_clear_majority =
            |order: &Self| 5 * votes.iter().filter(|&vote| vote == order).count() > 4 * votes.len();
        [Self::DayFirst, Self::MonthFirst]
            .into_iter()
            .find(has_clear_majority)
            .unwrap_or(Self::Unknown)
    }
}

/// The whole date that starts at `at`, and where it ends.
pub(crate) fn read(
    labels: &Labels,
    tokens: &[Token],
    at: usize,
    order: Order,
) -> Option<(Value, usize)> {
    let Some((first, second, year)) = all_digits(tokens, at) else {
        return in_plain_order(labels, tokens, at).map(|(date, end)| (Value::Date(date), end));
    };
    // Nobody who writes the month first parts it with a full stop.
    let order = if tokens[at + 1].is(".") { Order::DayFirst } else { order };
    let value = match (date(year, second, first), date(year, first, second), order) {
        (Some(one), Some(other), Order::Unknown) if one != other => Value::EitherDate(one, other),
        (day_first, month_first, Order::MonthFirst) => Value::Date(month_first.or(day_first)?),
        (day_first, month_first, _) => Value::Date(day_first.or(month_first)?),
    };
    Some((value, at + 5))
}

/// A date that names its month, or begins with its year.
fn in_plain_order(labels: &Labels, tokens: &[Token], at: usize) -> Option<(Date, usize)> {
    use Part::{Month, Short, Year};
    let (first, next) = part(labels, tokens, at)?;
    let (second, next) = part(labels, tokens, gap(tokens, next)?)?;
    let (third, end) = part(labels, tokens, gap(tokens, next)?)?;
    let is_compact =
        end == at + 5 && tokens[at + 1..end].iter().all(|token| token.joint != Joint::Space);
    let date = match (first, second, third) {
        (Year(year), Short(month) | Month(month), Short(day)) if is_compact => {
            date(year, month, day)
        }
        (Short(day), Month(month), Year(year)) | (Month(month), Short(day), Year(year)) => {
            date(year, month, day)
        }
        (Short(day), Month(month), Short(year)) => {
            date(full_year(year, tokens[end - 1].key.len())?, month, day)
        }
        _ => None,
    };
    Some((date?, end))
}

fn date(year: i16, month: i16, day: i16) -> Option<Date> {
    Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
}

/// A year, or a month and a year.
pub(crate) fn read_period(labels: &Labels, tokens: &[Token], at: usize) -> Option<(Value, usize)> {
    let (month, year_at) = match part(labels, tokens, at)? {
        (Part::Month(month) | Part::Short(month @ 1..=12), next) => {
            (month.try_into().ok(), gap(tokens, next)?)
        }
        _ => (None, at),
    };
    let (Part::Year(year), end) = part(labels, tokens, year_at)? else { return None };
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
    let ordinal =
        ["st", "nd", "rd", "th", "er", "o"].iter().find_map(|ending| key.strip_suffix(ending));
    let digits = ordinal.unwrap_or(key);
    match digits.parse() {
        Ok(number) if digits.len() <= 2 => Some((Part::Short(number), at + 1)),
        Ok(year) => YEARS.contains(&year).then_some((Part::Year(year), at + 1)),
        Err(_) => labels
            .longest(tokens, at, Term::month)
            .map(|(month, end)| (Part::Month(month.into()), end)),
    }
}

/// Passes over what stands between two parts, as in "17.Jan..2024" and "3 de mayo de 2010".
fn gap(tokens: &[Token], at: usize) -> Option<usize> {
    let is_between =
        |token: &Token| token.is_any("./-,°") || ["of", "de", "del"].contains(&&*token.key);
    let next = at + tokens.get(at..)?.iter().take(3).take_while(|token| is_between(token)).count();
    tokens.get(at..=next)?.iter().all(|token| token.joint < Joint::Apart).then_some(next)
}
