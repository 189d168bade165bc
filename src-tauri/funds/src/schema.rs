//! The tables of the team's database that can be edited, and how to tell one row from another.

use std::sync::Arc;

use alpha_replica::read::{Filter, ReadError, Snapshot, Table, UniqueKey, Value};
use serde::{Deserialize, Serialize};

pub(crate) const KEY: &str = "ID";
pub(crate) const NAME: &str = "FundName";
pub(crate) const INCEPTION: &str = "InceptionDate";
pub(crate) const CLOSED_ON: &str = "FundClosedDate";
pub(crate) const DOMICILE: &str = "FundDomicile";
pub(crate) const REVIEW_STAMP: &str = "LastReviewDate";
pub(crate) const NOTES: &str = "Notes";
pub(crate) const PROCESSED: &str = "Processed";
pub(crate) const RESPONSE: &str = "ChatGPTResponse";
pub(crate) const RESPONSE_STAMP: &str = "ChatGPTLastUpdate";

/// An editable table. It is displayed as the table's name.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::IntoStaticStr,
)]
#[strum(ascii_case_insensitive)]
pub(crate) enum Subject {
    #[strum(serialize = "FundsDataSets")]
    Fund,
    #[strum(serialize = "PromptProviderFunds")]
    Provider,
}

/// Which row an edit meant. Its ID is not enough, because SQLite reuses the IDs of deleted rows.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Identity {
    pub unique_ticker: Value,
    pub ticker: Value,
    pub provider: Value,
    /// It counts only where both tickers are blank.
    pub name: Value,
}

/// A row of the replica, with no edits laid over it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Record {
    cells: Vec<(String, Value)>,
    shape: Shape,
}

/// What the guards of a row's edits must know of its table.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Shape {
    /// The columns that would tell rows apart, but are missing or are worked out from others.
    pub no_marks: Vec<String>,
    /// Only the ledger's rows have these, since they take a query.
    pub replacing_keys: Vec<UniqueKey>,
}

impl Shape {
    fn of(table: &Table) -> Self {
        let marks = ["FundTickerUnique", "FundTicker", "FundProvider", NAME].into_iter();
        let no_marks =
            marks.filter(|name| table.find_column(name).is_none_or(|column| column.is_generated));
        Self { no_marks: no_marks.map(Into::into).collect(), replacing_keys: Vec::new() }
    }
}

impl Subject {
    pub(crate) fn table(self, snapshot: &Snapshot) -> Result<Arc<Table>, ReadError> {
        snapshot.table(self.into())
    }
}

impl Identity {
    /// The cells that tell this row from another that takes its key.
    pub(crate) fn marks(&self, subject: Subject, shape: &Shape) -> Vec<(&'static str, &Value)> {
        let is_usable =
            |&(column, _): &(&str, &Value)| !shape.no_marks.iter().any(|other| other == column);
        let is_set = |mark: &(&str, &Value)| is_usable(mark) && !mark.1.is_blank();
        let (unique, ticker) =
            (("FundTickerUnique", &self.unique_ticker), ("FundTicker", &self.ticker));
        let provider = ("FundProvider", &self.provider);
        let marks = match subject {
            Subject::Provider => vec![("Name", &self.provider)],
            Subject::Fund if is_set(&unique) => vec![unique],
            Subject::Fund if is_set(&ticker) => vec![ticker, provider],
            Subject::Fund => vec![(NAME, &self.name), ticker, provider],
        };
        marks.into_iter().filter(is_usable).collect()
    }

    /// The short name that people know the row by.
    pub(crate) fn label(&self) -> String {
        let names = [&self.unique_ticker, &self.ticker, &self.provider];
        names.into_iter().find(|name| !name.is_blank()).map(Value::to_string).unwrap_or_default()
    }
}

impl Record {
    pub(crate) fn fetch(
        snapshot: &Snapshot,
        table: &Table,
        key: i64,
    ) -> Result<Option<Self>, ReadError> {
        let filter = Filter::equals(table.column(KEY)?, &key.to_string());
        let columns: Vec<_> = table.columns.iter().collect();
        let values = snapshot.scan(table, &columns, &filter, 0, |rows| rows.next().transpose())?;
        let cells = values.map(|values| table.column_names().into_iter().zip(values).collect());
        Ok(cells.map(|cells| Self { cells, shape: Shape::of(table) }))
    }

    /// Every row with its key, but only those of these columns that the table has.
    pub(crate) fn all(
        snapshot: &Snapshot,
        table: &Table,
        names: &[&str],
    ) -> Result<Vec<(i64, Self)>, ReadError> {
        let mut columns = vec![table.column(KEY)?];
        columns.extend(names.iter().filter_map(|name| table.find_column(name)));
        let keyed = |values: Vec<Value>| {
            let key = values[0].to_string().parse().ok()?;
            Some((
                key,
                Self {
                    cells: columns.iter().map(|column| column.name.clone()).zip(values).collect(),
                    shape: Shape::default(),
                },
            ))
        };
        snapshot.scan(table, &columns, &Filter::all(), 0, |rows| {
            rows.filter_map(|values| values.map(keyed).transpose()).collect()
        })
    }

    /// A fund's unique ticker, or else its ticker.
    pub(crate) fn ticker(&self) -> String {
        Identity { provider: Value::Null, ..self.identity(Subject::Fund) }.label()
    }

    pub(crate) fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Enough for a person to tell which row it is, such as "VWCE, FTSE All-World, Vanguard".
    pub(crate) fn description(&self, subject: Subject) -> String {
        let identity = self.identity(subject);
        let mut parts =
            vec![identity.label(), identity.name.to_string(), identity.provider.to_string()];
        parts.retain(|part| !part.is_empty());
        parts.dedup();
        parts.join(", ")
    }

    /// A column that the table lacks reads as NULL.
    pub(crate) fn get(&self, column: &str) -> &Value {
        self.find(column).unwrap_or(&Value::Null)
    }

    pub(crate) fn has(&self, column: &str) -> bool {
        self.find(column).is_some()
    }

    pub(crate) fn identity(&self, subject: Subject) -> Identity {
        let value = |column| self.get(column).clone();
        match subject {
            Subject::Fund => Identity {
                unique_ticker: value("FundTickerUnique"),
                ticker: value("FundTicker"),
                provider: value("FundProvider"),
                name: value("FundName"),
            },
            Subject::Provider => Identity { provider: value("Name"), ..Identity::default() },
        }
    }

    fn find(&self, column: &str) -> Option<&Value> {
        self.cells
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(column))
            .map(|(_, value)| value)
    }
}
