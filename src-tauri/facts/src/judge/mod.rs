//! What a fund's documents say of one value.

mod doubt;
mod naming;
mod owner;
mod scope;
mod testimony;

pub use self::doubt::Doubt;
use crate::{Clipping, Field, Passage, Value};

/// A fund as its row has it. An empty text is unknown.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Fund {
    pub provider: String,
    pub name: String,
    pub ticker: String,
    pub isin: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Question {
    pub fund: Fund,
    pub field: Field,
    /// With none, the question is what the documents give.
    pub value: Option<Value>,
}

/// A place where a document prints a value.
#[derive(Debug, Clone, PartialEq)]
pub struct Sighting {
    pub passage: Passage,
    pub label: Option<String>,
    pub clipping: Clipping,
    pub doubt: Option<Doubt>,
}

/// A value that a fund's own document gives it, under a label that means the field.
#[derive(Debug, Clone, PartialEq)]
pub struct Statement {
    pub value: Value,
    pub sighting: Sighting,
    /// Only those of the highest rank count.
    rank: u8,
    bearing: Bearing,
    /// Equal for two spellings of one value.
    key: String,
}

/// How a statement bears on the value in question.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Bearing {
    Agrees,
    /// It is another listing's, or an abbreviation, and may stand beside the value.
    Allows,
    Differs,
}

/// What one document says.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Testimony {
    statements: Vec<Statement>,
    /// The most telling place where it prints the value without stating it.
    mention: Option<Sighting>,
}

/// What several documents say together. Each part comes with the number of its document.
#[derive(Debug, Default)]
pub struct Verdict<'a> {
    /// Where the value is printed. It is confirmed if this has no doubt.
    pub seen: Option<(usize, Sighting)>,
    /// The one other value that the documents give.
    pub otherwise: Option<(usize, &'a Statement)>,
}

impl<'a> Verdict<'a> {
    pub fn of(testimonies: &[&'a Testimony]) -> Self {
        let numbered = || testimonies.iter().copied().enumerate();
        let all = || {
            numbered()
                .flat_map(|(at, testimony)| testimony.statements.iter().map(move |one| (at, one)))
        };
        let rank = all().map(|(_, statement)| statement.rank).max();
        let top: Vec<_> = all().filter(|(_, statement)| Some(statement.rank) == rank).collect();
        let agrees = |(_, statement): &(usize, &Statement)| statement.bearing == Bearing::Agrees;
        let doubted = |(at, statement): (usize, &Statement), doubt| {
            (at, Sighting { doubt, ..statement.sighting.clone() })
        };

        if let Some(agreeing) = top.iter().copied().find(agrees) {
            let is_disputed =
                top.iter().any(|(_, statement)| statement.bearing == Bearing::Differs);
            return Self {
                seen: Some(doubted(agreeing, is_disputed.then_some(Doubt::Disputed))),
                otherwise: None,
            };
        }
        let outranked = all().find(agrees).map(|lower| doubted(lower, Some(Doubt::Outranked)));
        let mentions =
            numbered().filter_map(|(at, testimony)| Some((at, testimony.mention.clone()?)));
        let is_sole = |(_, first): &(usize, &Statement)| {
            let is_whole = !matches!(first.value, Value::Period { .. } | Value::EitherDate(..));
            is_whole && top.iter().all(|(_, other)| other.key == first.key)
        };
        Self {
            seen: outranked.into_iter().chain(mentions).min_by_key(|(_, sighting)| sighting.doubt),
            otherwise: top.first().copied().filter(is_sole),
        }
    }
}
