//! The format of a file of labels, which `docs/reference/documents.md` describes.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Reach, Term};
use crate::{Country, Genre, Meaning, Subject};

/// A line that would give more phrases than this is a mistake.
const MOST_CHOICES: usize = 2000;

#[derive(Debug, thiserror::Error)]
pub enum LabelsError {
    #[error("{0}")]
    Format(#[from] toml::de::Error),
    #[error("the braces of “{0}” do not pair up")]
    Braces(String),
    #[error("“{0}” stands for over {MOST_CHOICES} phrases")]
    TooManyChoices(String),
    #[error("`months` must have twelve entries")]
    Months,
}

/// The words that are neither labels nor values. These are the keys of `[words]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    /// It may stand between a label and its value, and changes nothing.
    Link,
    /// A word such as "facts", which makes a heading of a subject.
    Section,
    Former,
    /// It makes a value a former one if a date follows it.
    Until,
    Comparison,
    Negation,
    DayFirst,
    MonthFirst,
    /// A word in lower case that may stand inside a name.
    Joiner,
    /// The word "index".
    Index,
    /// A word that begins the names of indices.
    IndexFamily,
    /// A family whose word is also the whole name of one index.
    IndexName,
    /// It tells how an index's return is counted.
    IndexSuffix,
    /// A word such as "Fund", which ends a fund's name. The roles from here on are those of names.
    Vehicle,
    /// A word such as "ETF".
    TradedVehicle,
    /// A word such as "Funds", which ends an umbrella's name.
    Umbrella,
    /// A word of a fund's name that tells it from no other.
    Generic,
    /// A short word of a name that might be taken for a share class's code, as "ESG" might.
    Distinction,
    /// The word "class".
    Class,
    /// It describes a share class, after the fund's name.
    ClassWord,
    Accumulating,
    Distributing,
    Hedged,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    months: Vec<String>,
    labels: BTreeMap<Meaning, Vec<String>>,
    subjects: BTreeMap<Subject, Vec<String>>,
    words: BTreeMap<Role, Vec<String>>,
    genres: BTreeMap<Genre, Vec<String>>,
    countries: BTreeMap<Country, String>,
    currencies: BTreeMap<Currency, String>,
    short_forms: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Currency([u8; 3]);

impl Currency {
    pub(crate) fn code(self) -> String {
        String::from_utf8_lossy(&self.0).to_lowercase()
    }
}

impl TryFrom<String> for Currency {
    type Error = &'static str;

    fn try_from(code: String) -> Result<Self, Self::Error> {
        code.as_bytes().try_into().map(Self).map_err(|_| "a currency's code has three letters")
    }
}

/// Every phrase of a file, with its choices spelt out. Its short forms are added to `short_forms`.
pub(super) fn phrases(
    toml: &str,
    short_forms: &mut Vec<String>,
) -> Result<Vec<(String, Term)>, LabelsError> {
    let file: File = toml::from_str(toml)?;
    if !matches!(file.months.len(), 0 | 12) {
        return Err(LabelsError::Months);
    }
    let mut lines: Vec<(&str, Term)> = Vec::new();
    for (&meaning, labels) in &file.labels {
        lines.extend(labels.iter().map(|label| {
            match (label.strip_prefix("..."), label.strip_suffix("...")) {
                (Some(label), _) => (label, Term::Label(meaning, Reach::Earlier)),
                (_, Some(label)) => (label, Term::Label(meaning, Reach::Later)),
                _ => (label.as_str(), Term::Label(meaning, Reach::Beside)),
            }
        }));
    }
    lines.extend(listed(&file.subjects, Term::Subject));
    lines.extend(listed(&file.words, Term::Word));
    lines.extend(listed(&file.genres, Term::Genre));
    lines.extend(file.months.iter().zip(1..).map(|(names, month)| (&**names, Term::Month(month))));
    lines.extend(file.countries.iter().map(|(&code, names)| (&**names, Term::Country(code))));
    lines.extend(file.currencies.iter().map(|(&code, names)| (&**names, Term::Currency(code))));
    for (short, long) in &file.short_forms {
        lines.push((long, Term::LongForm(short_forms.len())));
        short_forms.push(short.clone());
    }

    let mut phrases = Vec::new();
    for (line, term) in lines {
        phrases.extend(choices(line)?.into_iter().map(|phrase| (phrase, term)));
    }
    Ok(phrases)
}

fn listed<K: Copy>(
    table: &BTreeMap<K, Vec<String>>,
    term: fn(K) -> Term,
) -> impl Iterator<Item = (&str, Term)> {
    table.iter().flat_map(move |(&key, lines)| lines.iter().map(move |line| (&**line, term(key))))
}

/// "launch {date|day}|inception" stands for "launch date", "launch day" and "inception".
fn choices(line: &str) -> Result<Vec<String>, LabelsError> {
    let (mut done, mut open, mut rest) = (Vec::new(), vec![String::new()], line);
    while let Some(at) = rest.find(['{', '|', '}']) {
        open.iter_mut().for_each(|phrase| *phrase += &rest[..at]);
        if let Some(after) = rest[at..].strip_prefix('|') {
            done.append(&mut open);
            (open, rest) = (vec![String::new()], after);
            continue;
        }
        let group = rest[at..].strip_prefix('{').and_then(|rest| rest.split_once('}'));
        let (group, after) = group
            .filter(|(group, _)| !group.contains('{'))
            .ok_or_else(|| LabelsError::Braces(line.into()))?;
        open = open
            .iter()
            .flat_map(|start| group.split('|').map(move |end| format!("{start}{end}")))
            .collect();
        if open.len() > MOST_CHOICES {
            return Err(LabelsError::TooManyChoices(line.into()));
        }
        rest = after;
    }
    done.extend(open.into_iter().map(|phrase| phrase + rest));
    Ok(done)
}
