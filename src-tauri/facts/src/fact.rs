//! A fact is a label, a whole value, their places, and whom it is about.

use serde::{Deserialize, Serialize};

use crate::name::Class;
use crate::page::Span;
use crate::{Doubt, Labels, Value};

/// What can be checked against a document.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Field {
    Isin,
    Cusip,
    Sedol,
    Lei,
    Figi,
    Mic,
    Ric,
    Launch,
    Closure,
    Index,
    Name,
    Domicile,
}

/// What a label says of its value. These are the keys of `[labels]` in a file of labels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Meaning {
    Isin,
    Cusip,
    Sedol,
    Lei,
    Figi,
    Mic,
    Ric,
    Ticker,
    Launch,
    /// The first net asset value, which is always a share class's.
    FirstPrice,
    Closure,
    TrackedIndex,
    Benchmark,
    /// The bare word, which heads many things besides a benchmark.
    Index,
    Name,
    Domicile,
    /// Where the fund is authorised, which is its domicile unless the document gives another.
    Authorisation,
    OtherCode,
    OtherDate,
    OtherIndex,
    OtherName,
    OtherCountry,
}

/// Whom a fact is about. Of several in one label, the later here counts: "the fund's manager".
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Unsaid,
    Fund,
    Class,
    Umbrella,
    /// Or the custodian, or any other firm.
    Manager,
    Index,
    /// A strategy, another fund or funds in general.
    Other,
    /// The label has a word that the labels do not know.
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fact {
    pub meaning: Meaning,
    pub subject: Subject,
    pub value: Value,
    /// From 0.
    pub page: usize,
    pub label: Span,
    pub span: Span,
    /// The code of a share class that the label names.
    pub class: Option<String>,
    /// Set where the label has several values.
    pub row: Option<Row>,
    /// What its sentence takes away from it.
    pub doubt: Option<Doubt>,
}

/// One entry in a table of share classes or listings, which may be laid out as a column.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Row {
    /// The text of its other cells.
    pub cells: Vec<String>,
}

impl Field {
    /// A share class has one of these for each exchange, so two values do not disagree.
    pub(crate) fn is_of_listing(self) -> bool {
        matches!(self, Self::Sedol | Self::Figi | Self::Mic | Self::Ric)
    }
}

impl Meaning {
    pub(crate) fn field(self) -> Option<Field> {
        Some(match self {
            Self::Isin => Field::Isin,
            Self::Cusip => Field::Cusip,
            Self::Sedol => Field::Sedol,
            Self::Lei => Field::Lei,
            Self::Figi => Field::Figi,
            Self::Mic => Field::Mic,
            Self::Ric => Field::Ric,
            Self::Launch | Self::FirstPrice => Field::Launch,
            Self::Closure => Field::Closure,
            Self::TrackedIndex | Self::Benchmark | Self::Index => Field::Index,
            Self::Name => Field::Name,
            Self::Domicile | Self::Authorisation => Field::Domicile,
            Self::Ticker | Self::OtherCode | Self::OtherDate | Self::OtherIndex => return None,
            Self::OtherName | Self::OtherCountry => return None,
        })
    }
}

impl Fact {
    /// Or about one of its share classes, and with nothing in its sentence against it.
    pub(crate) fn is_about_fund(&self) -> bool {
        self.subject <= Subject::Class && self.doubt.is_none()
    }

    /// Whether its row has a cell with this code in it.
    pub(crate) fn is_beside(&self, code: &str) -> bool {
        let mut words = self.cells().flat_map(|cell| cell.split(|c: char| !c.is_alphanumeric()));
        !code.is_empty() && words.any(|word| word == code)
    }

    /// The share class that its row or its label names.
    pub(crate) fn class_beside(&self, labels: &Labels) -> Option<Class> {
        let in_row = Some(Class::in_cells(labels, self.cells())).filter(|class| !class.is_empty());
        in_row.or_else(|| Some(Class::parse(labels, &self.class.as_ref()?.to_uppercase())))
    }

    fn cells(&self) -> impl Iterator<Item = &String> {
        self.row.iter().flat_map(|row| &row.cells)
    }

    pub(crate) fn shares_label_with(&self, other: &Self) -> bool {
        (self.page, &self.label) == (other.page, &other.label)
    }

    pub(crate) fn code(&self) -> Option<&str> {
        match &self.value {
            Value::Code(code) => Some(code),
            _ => None,
        }
    }
}
