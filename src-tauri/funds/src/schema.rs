//! The tables of the team's database that can be edited, and how to tell one row from another.

use std::sync::Arc;

use alpha_replica::read::{Filter, ReadError, Snapshot, Table, Value};

pub(crate) const KEY: &str = "ID";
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
    /// For display only.
    pub name: Value,
}

/// A row of the replica, with no edits laid over it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Record(Vec<(String, Value)>);

impl Subject {
    pub(crate) fn table(self, snapshot: &Snapshot) -> Result<Arc<Table>, ReadError> {
        snapshot.table(self.into())
    }
}

impl Identity {
    /// The cells that must keep their values for this to be the same row.
    pub(crate) fn marks(&self, subject: Subject) -> Vec<(&'static str, &Value)> {
        match subject {
            Subject::Provider => vec![("Name", &self.provider)],
            Subject::Fund if self.unique_ticker.is_blank() => {
                vec![("FundTicker", &self.ticker), ("FundProvider", &self.provider)]
            }
            Subject::Fund => vec![("FundTickerUnique", &self.unique_ticker)],
        }
    }

    pub(crate) fn is_held_by(&self, subject: Subject, record: &Record) -> bool {
        self.marks(subject).iter().all(|(column, value)| record.get(column).same_as(value))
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
        Ok(values.map(|values| Self(table.column_names().into_iter().zip(values).collect())))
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
                Self(columns.iter().map(|column| column.name.clone()).zip(values).collect()),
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
        self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case(column)).map(|(_, value)| value)
    }
}
