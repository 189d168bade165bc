//! What a column's values must be.

use regex::Regex;
use serde::{Deserialize, Serialize};

/// A rule as a profile names it.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type, strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum RuleName {
    Text,
    Vocabulary,
    Notes,
    Date,
    Stamp,
    ReviewStamp,
    Url,
    Flag,
    Integer,
    Number,
    Choice,
    Pattern,
    Reference,
    Response,
    Isin,
    Cusip,
    Cins,
    Sedol,
    Lei,
    Figi,
    Mic,
    Ric,
}

#[derive(Debug, Clone)]
pub enum Rule {
    Text,
    Vocabulary,
    Notes,
    /// Each of these two has a `strftime` format.
    Date(String),
    Stamp(String),
    Url,
    Flag,
    Integer(Range),
    Number(Range),
    Choice(Vec<String>),
    /// `whole` is `written`, anchored at both ends.
    Pattern {
        written: String,
        whole: Regex,
    },
    /// What is left out is taken from the column's foreign key.
    Reference {
        table: Option<String>,
        column: Option<String>,
    },
    /// Text or a number. No profile names it: it is for a key's column that is not listed.
    Key,
    /// A JSON object with the keys that most rows have.
    Response,
    Isin,
    Cusip,
    /// A CUSIP that starts with a region's letter.
    Cins,
    Sedol,
    Lei,
    Figi,
    Mic,
    Ric,
}

/// Both ends are included.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Range {
    pub min: Option<f64>,
    pub max: Option<f64>,
}

impl Rule {
    pub fn name(&self) -> RuleName {
        match self {
            Self::Text | Self::Key => RuleName::Text,
            Self::Vocabulary => RuleName::Vocabulary,
            Self::Notes => RuleName::Notes,
            Self::Date(_) => RuleName::Date,
            Self::Stamp(_) => RuleName::Stamp,
            Self::Url => RuleName::Url,
            Self::Flag => RuleName::Flag,
            Self::Integer(_) => RuleName::Integer,
            Self::Number(_) => RuleName::Number,
            Self::Choice(_) => RuleName::Choice,
            Self::Pattern { .. } => RuleName::Pattern,
            Self::Reference { .. } => RuleName::Reference,
            Self::Response => RuleName::Response,
            Self::Isin => RuleName::Isin,
            Self::Cusip => RuleName::Cusip,
            Self::Cins => RuleName::Cins,
            Self::Sedol => RuleName::Sedol,
            Self::Lei => RuleName::Lei,
            Self::Figi => RuleName::Figi,
            Self::Mic => RuleName::Mic,
            Self::Ric => RuleName::Ric,
        }
    }

    /// What a value must be, in words that follow "expected".
    pub fn expected(&self) -> String {
        let words = match self {
            Self::Date(format) => return format!("a calendar day as {}", spelt_out(format)),
            Self::Stamp(format) => return format!("a time as {}", spelt_out(format)),
            Self::Integer(range) => return format!("a whole number{range}"),
            Self::Number(range) => return format!("a number{range}"),
            Self::Choice(values) => return format!("one of {}", values.join(", ")),
            Self::Pattern { written, .. } => return format!("text that matches {written}"),
            Self::Reference { table: Some(table), .. } => {
                return format!("the key of a row of {table}");
            }
            Self::Reference { .. } => "the key of the row that it refers to",
            Self::Cusip | Self::Cins => "8 letters or digits and a check digit",
            Self::Isin => "2 letters, 9 letters or digits and a check digit",
            Self::Sedol => "6 digits, or a consonant and 5 consonants or digits, and a check digit",
            Self::Lei => "18 letters or digits and 2 check digits",
            Self::Figi => {
                "2 consonants (not BS, BM, GB, GG, GH, KY or VG), G, 8 consonants or digits and a \
                 check digit"
            }
            Self::Mic => "4 letters or digits",
            Self::Ric => "a RIC such as IWDA.AS, in its own letter case",
            Self::Url => "an http or https address that is not a web archive's",
            Self::Vocabulary => "text, preferably a value that the column already has",
            Self::Text => "text",
            Self::Key => "a value that is not blank",
            Self::Response => "an object with the keys that the other rows have, in their order",
            Self::Flag => "0 or 1",
            Self::Notes => "text, which is added below the existing notes",
        };
        words.into()
    }
}

impl Range {
    pub fn contains(self, number: f64) -> bool {
        self.min.is_none_or(|min| min <= number) && self.max.is_none_or(|max| number <= max)
    }
}

/// With a space before it, or nothing if it has no ends.
impl std::fmt::Display for Range {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.min, self.max) {
            (Some(min), Some(max)) => write!(f, " from {min} to {max}"),
            (Some(min), None) => write!(f, " of at least {min}"),
            (None, Some(max)) => write!(f, " of at most {max}"),
            (None, None) => Ok(()),
        }
    }
}

/// `%Y-%m-%d` as YYYY-MM-DD.
pub(crate) fn spelt_out(format: &str) -> String {
    const WORDS: [(&str, &str); 13] = [
        ("%F", "YYYY-MM-DD"),
        ("%T", "HH:MM:SS"),
        ("%Y", "YYYY"),
        ("%y", "YY"),
        ("%m", "MM"),
        ("%-m", "M"),
        ("%b", "Mon"),
        ("%B", "Month"),
        ("%d", "DD"),
        ("%-d", "D"),
        ("%H", "HH"),
        ("%M", "MM"),
        ("%S", "SS"),
    ];
    WORDS.iter().fold(format.into(), |text, (code, word)| text.replace(code, word))
}
