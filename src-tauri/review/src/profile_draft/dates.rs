//! Which format a column's dates have, where the values tell.

use alpha_replica::read::Value;
use jiff::civil::Date;

use super::values::Values;
use crate::profile::Rule;
use crate::rules::fits;

/// Of two that fit equally well, the earlier is drafted.
pub(crate) const DATE_FORMATS: &[&str] = &[
    "%Y-%m-%d",
    "%Y.%m.%d",
    "%Y/%m/%d",
    "%Y%m%d",
    "%d/%m/%Y",
    "%m/%d/%Y",
    "%-d/%-m/%Y",
    "%-m/%-d/%Y",
    "%d.%m.%Y",
    "%m.%d.%Y",
    "%-d.%-m.%Y",
    "%-m.%-d.%Y",
    "%d-%m-%Y",
    "%m-%d-%Y",
    "%d/%m/%y",
    "%m/%d/%y",
    "%y/%m/%d",
    "%-d/%-m/%y",
    "%-m/%-d/%y",
    "%d-%b-%Y",
    "%d %b %Y",
    "%-d %b %Y",
    "%-d %B %Y",
    "%b %-d, %Y",
    "%B %-d, %Y",
];

pub(crate) const TIME_FORMATS: &[&str] = &[
    "%Y-%m-%d %H:%M:%S",
    "%Y-%m-%dT%H:%M:%S",
    "%Y-%m-%dT%H:%M:%SZ",
    "%Y-%m-%d %H:%M",
    "%Y.%m.%d %H:%M:%S",
    "%d/%m/%Y %H:%M:%S",
    "%m/%d/%Y %H:%M:%S",
    "%d/%m/%Y %H:%M",
    "%m/%d/%Y %H:%M",
];

/// The formats among which the values do not decide: none if they are no dates, and several if
/// the day may come first or the month.
pub(super) fn possible_formats(formats: &[&'static str], values: &Values) -> Vec<&'static str> {
    if !values.mostly(|value| formats.iter().any(|format| day_of(format, value).is_some())) {
        return Vec::new();
    }
    let fitting =
        |format| values.distinct.iter().map(|one| day_of(format, one).is_some()).collect();
    let mut ranked: Vec<(&'static str, Vec<bool>)> =
        formats.iter().map(|&format| (format, fitting(format))).collect();
    let count = |fitting: &[bool]| fitting.iter().filter(|&&fits| fits).count();
    ranked.sort_by_key(|(_, fitting)| std::cmp::Reverse(count(fitting)));
    let (best, fit_best) = &ranked[0];
    let mut possible = vec![*best];
    for (other, fit_other) in &ranked[1..] {
        let explains_more = fit_other.iter().zip(fit_best).any(|(&other, &best)| other && !best);
        if (explains_more || count(fit_other) == count(fit_best))
            && separators(other) == separators(best)
            && possible.iter().all(|known| order(known) != order(other))
        {
            possible.push(other);
        }
    }
    possible
}

/// What `value` means in this format, such as "3 April 2015".
pub(crate) fn reading(format: &str, value: &Value) -> Option<String> {
    Some(day_of(format, value)?.strftime("%-d %B %Y").to_string())
}

fn day_of(format: &str, value: &Value) -> Option<Date> {
    let text = value.to_string();
    let day = Date::strptime(format, text.trim()).ok()?;
    // Eight digits are as likely to be a number.
    let is_plausible = !separators(format).is_empty() || (1900..2100).contains(&day.year());
    (is_plausible && fits(&Rule::Date(format.into()), value)).then_some(day)
}

fn separators(format: &str) -> String {
    format.replace("%-", "%").replace(|c: char| c == '%' || c.is_ascii_alphabetic(), "")
}

/// Such as "dmy". A month's name cannot be mistaken for a day, but it keeps its place.
fn order(format: &str) -> String {
    let part = |letter| match letter {
        'Y' | 'y' => Some('y'),
        'm' | 'b' | 'B' => Some('m'),
        'd' => Some('d'),
        _ => None,
    };
    format.chars().filter_map(part).collect()
}
