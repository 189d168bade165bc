//! What is wrong with a stored value by itself.

use alpha_facts::Field;
use alpha_replica::read::Value;
use jiff::civil::Date;

use super::Fault;
use super::HealthCode::*;
use crate::dates::{self, DateOrder};
use crate::findings::hidden_characters;
use crate::profile::{ColumnProfile, Rule};
use crate::rules::{FAILS_CHECK_DIGIT, NOT_IN_CALENDAR, date_of, fits, judge};
use crate::words::excerpt;

/// No fund or company that still has a row is older.
const FIRST_YEAR_OF_LAUNCHES: i16 = 1600;

/// `value` is not blank. `order` is that of the column's other dates, if they show one.
pub(super) fn fault(
    column: &ColumnProfile,
    value: &Value,
    order: Option<DateOrder>,
    today: Date,
) -> Option<Fault> {
    let (rule, text) = (&column.rule, value.to_string());
    let broken = |code, fault| {
        Fault::new(code, format!("“{}” {fault}; expected {}.", excerpt(&text), rule.expected()))
    };
    match (rule, judge(rule, value)) {
        (Rule::Text | Rule::Vocabulary | Rule::Key, _) => {
            hidden_characters(value).map(|finding| Fault::new(HiddenCharacters, finding.message))
        }
        // A reference is checked against its table, and these two are too long to be worth reading.
        (Rule::Reference { .. } | Rule::Notes | Rule::Response, _) => None,
        (Rule::Date(_) | Rule::Stamp(_), Err(NOT_IN_CALENDAR)) => {
            Some(broken(ImpossibleDate, NOT_IN_CALENDAR))
        }
        (Rule::Date(format), Err(fault)) => Some(match dates::meanings(&text, order)[..] {
            [day] => broken(MisspeltDate, fault).with_fix(day.at(0, 0, 0, 0).strftime(format)),
            [] => broken(MisspeltDate, fault),
            _ => broken(MisspeltDate, "could have either the day or the month first"),
        }),
        (Rule::Stamp(_), Err(fault)) => Some(broken(MisspeltDate, fault)),
        (_, Err(FAILS_CHECK_DIGIT)) => Some(broken(BadCheckDigit, FAILS_CHECK_DIGIT)),
        (_, Err(fault)) if is_identifier(rule) => Some(match with_its_zeros(rule, text.trim()) {
            Some(whole) => broken(BadIdentifier, "has lost its leading zeros").with_fix(whole),
            None => broken(BadIdentifier, fault),
        }),
        (_, Err(fault)) => Some(broken(BreaksRule, fault)),
        (_, Ok(Value::Text(tidy))) if tidy != text => Some(
            Fault::new(Untidy, format!("It should be written “{}”.", excerpt(&tidy)))
                .with_fix(tidy),
        ),
        (_, Ok(_)) if column.means == Some(Field::Launch) => match date_of(rule, value)? {
            day if day > today => Some(Fault::new(DateInFuture, "This date is in the future.")),
            day if day.year() < FIRST_YEAR_OF_LAUNCHES => Some(Fault::new(
                ImpossibleDate,
                format!("The year {} cannot be right.", day.year()),
            )),
            _ => None,
        },
        (_, Ok(_)) => None,
    }
}

fn is_identifier(rule: &Rule) -> bool {
    use Rule::*;
    matches!(rule, Isin | Cusip | Cins | Sedol | Lei | Figi | Mic)
}

/// A spreadsheet drops them from a code that is all digits. Zeros never change a check digit, so
/// this shows only that the rest was typed correctly, and a person still approves it.
fn with_its_zeros(rule: &Rule, digits: &str) -> Option<String> {
    let whole = match rule {
        Rule::Cusip => format!("{digits:0>9}"),
        Rule::Sedol => format!("{digits:0>7}"),
        _ => return None,
    };
    let is_likely =
        digits.bytes().all(|byte| byte.is_ascii_digit()) && whole.len() - digits.len() <= 3;
    (is_likely && fits(rule, &whole.as_str().into())).then_some(whole)
}
