//! The rules that need nothing but the value itself.

use alpha_replica::read::{Affinity, Value};
use jiff::civil::Date;
use jiff::fmt::strtime;
use serde_json::Value as Json;

use super::identifiers::{self, Flaw};
use super::storage::as_stored;
use crate::Result;
use crate::profile::{Range, Rule};

const WEB_ARCHIVES: [&str; 3] = ["archive.org", "archive.ph", "archive.today"];

/// What is wrong with a value, in words that follow it.
type Fault = &'static str;

pub(crate) const FAILS_CHECK_DIGIT: Fault = "fails its check digit";
pub(crate) const NOT_IN_CALENDAR: Fault = "is not in the calendar";

/// The rule for a column of a key or an identity that the profile does not list.
pub(crate) fn key_rule(affinity: Affinity, is_rowid: bool) -> Rule {
    match affinity {
        _ if is_rowid => Rule::Integer(Range::default()),
        Affinity::Real => Rule::Number(Range::default()),
        _ => Rule::Key,
    }
}

/// The value to store in a column of this `affinity`. `given` is not null.
pub(super) fn read(rule: &Rule, given: &Json, affinity: Affinity) -> Result<Result<Value, Fault>> {
    let value = match (rule, given) {
        (Rule::Flag, _) => match number(given) {
            Some(Value::Integer(flag @ (0 | 1))) => Ok(Value::Integer(flag)),
            _ => Err("is neither"),
        },
        (Rule::Integer(range), _) => match number(given) {
            Some(whole @ Value::Integer(_)) => within(*range, whole),
            _ => Err("is not a whole number"),
        },
        (Rule::Number(range), _) => {
            number(given).ok_or("is not a number").and_then(|n| within(*range, n))
        }
        (Rule::Choice(_) | Rule::Reference { .. } | Rule::Key, Json::Number(number)) => {
            let typed =
                |_| number.as_i64().map_or_else(|| Value::Text(number.to_string()), Value::Integer);
            normalise(rule, &number.to_string()).map(typed)
        }
        (_, Json::String(text)) => normalise(rule, text.trim()).map(Value::Text),
        // A number may already have lost its leading zeros.
        _ => Err("is not a string"),
    };
    let Ok(value) = value else { return Ok(value) };
    let stored = as_stored(&value, affinity)?;
    let is_a_number = matches!(value, Value::Integer(_) | Value::Real(_));
    let is_a_key = matches!(rule, Rule::Reference { .. } | Rule::Key);
    // A flag stays the integer that it is, unless the column would make it 1.0.
    let takes_type =
        if matches!(rule, Rule::Flag) { affinity == Affinity::Real } else { is_a_number };
    Ok(Ok(if takes_type || is_a_key && stored.same_as(&value) { stored } else { value }))
}

/// What would be stored if a value that the database holds were proposed.
pub(crate) fn judge(rule: &Rule, value: &Value) -> Result<Value, Fault> {
    read(rule, &value.to_string().into(), Affinity::None).unwrap_or(Err("could not be checked"))
}

pub(crate) fn fits(rule: &Rule, value: &Value) -> bool {
    judge(rule, value).is_ok()
}

/// The origin's own dates may be written another way than the rule asks.
pub(crate) fn date_of(rule: &Rule, value: &Value) -> Option<Date> {
    let text = value.to_string();
    let Rule::Date(format) = rule else { return None };
    let loosely = || text.trim().get(..10)?.replace(['.', '/'], "-").parse().ok();
    Date::strptime(format, text.trim()).ok().or_else(loosely)
}

/// A whole number is an integer, however it was written.
fn number(given: &Json) -> Option<Value> {
    let text = given.as_str().map_or_else(|| given.to_string(), |text| text.trim().into());
    if let Ok(whole) = text.parse() {
        return Some(Value::Integer(whole));
    }
    let real = text.parse().ok().filter(|real: &f64| real.is_finite())?;
    let is_whole = real.fract() == 0.0 && real.abs() < 2f64.powi(53);
    Some(if is_whole { Value::Integer(real as i64) } else { Value::Real(real) })
}

fn within(range: Range, number: Value) -> Result<Value, Fault> {
    let is_within = number.to_string().parse().is_ok_and(|number| range.contains(number));
    if is_within { Ok(number) } else { Err("is out of range") }
}

/// The text to store. `text` is already trimmed.
fn normalise(rule: &Rule, text: &str) -> Result<String, Fault> {
    let identifier = |check: fn(&str) -> Result<(), Flaw>| {
        let code = text.to_ascii_uppercase();
        match check(&code) {
            Ok(()) => Ok(code),
            Err(Flaw::Shape) => Err("has the wrong length or characters"),
            Err(Flaw::CheckDigit) => Err(FAILS_CHECK_DIGIT),
        }
    };
    match rule {
        Rule::Vocabulary | Rule::Text | Rule::Notes => Ok(text.into()),
        _ if text.is_empty() => Err("is empty (null clears a value)"),
        Rule::Cusip | Rule::Cins => identifier(identifiers::cusip),
        Rule::Isin => identifier(identifiers::isin),
        Rule::Sedol => identifier(identifiers::sedol),
        Rule::Lei => identifier(identifiers::lei),
        Rule::Figi => identifier(identifiers::figi),
        Rule::Mic => identifier(identifiers::mic),
        Rule::Url => web_address(text).map(|()| text.into()),
        Rule::Date(format) | Rule::Stamp(format) => time(format, text).map(|()| text.into()),
        Rule::Choice(values) => {
            let alike = || values.iter().find(|value| value.to_lowercase() == text.to_lowercase());
            values
                .iter()
                .find(|value| *value == text)
                .or_else(alike)
                .cloned()
                .ok_or("is not a choice")
        }
        Rule::Pattern { whole, .. } if !whole.is_match(text) => Err("does not match"),
        _ => Ok(text.into()),
    }
}

/// Only the very spelling that `format` gives will do.
fn time(format: &str, text: &str) -> Result<(), Fault> {
    let read = strtime::parse(format, text)
        .and_then(|parts| Ok(parts.to_date()?.to_datetime(parts.to_time().unwrap_or_default())));
    let spells = |time| strtime::format(format, time).unwrap_or_default();
    let shape = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "0");
    match read {
        Ok(time) if time.year() > 0 && spells(time) == text => Ok(()),
        _ if shape(text) == shape(&spells(Date::constant(2021, 11, 23).at(12, 34, 56, 0))) => {
            Err(NOT_IN_CALENDAR)
        }
        _ => Err("is spelt another way"),
    }
}

fn web_address(text: &str) -> Result<(), Fault> {
    // The parser forgives missing slashes and line breaks, but the text is stored as it came.
    let as_written = text.split_once("://").is_some_and(|(scheme, rest)| {
        ["http", "https"].contains(&&*scheme.to_ascii_lowercase())
            && !rest.starts_with(['/', '\\'])
            && !rest.contains(char::is_control)
    });
    let url = url::Url::parse(text).ok().filter(|_| as_written);
    let host = url.as_ref().and_then(url::Url::host_str).ok_or("is not a web address")?;
    if WEB_ARCHIVES.iter().any(|archive| host.trim_end_matches('.').ends_with(archive)) {
        return Err("points into a web archive");
    }
    Ok(())
}
