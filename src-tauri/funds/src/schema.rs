//! The tables of the team's database that can be edited, and how to tell one row from another.

use alpha_replica::read::{Filter, ReadError, Snapshot, Table, Value};

pub(crate) const KEY: &str = "ID";
pub(crate) const NOTES: &str = "Notes";
pub(crate) const PROCESSED: &str = "Processed";
pub(crate) const RESPONSE: &str = "ChatGPTResponse";
pub(crate) const RESPONSE_STAMP: &str = "ChatGPTLastUpdate";

/// An editable table. It is displayed as the table's name.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString, strum::IntoStaticStr,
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

/// A whole row of the replica, with no edits laid over it.
#[derive(Debug, Clone)]
pub(crate) struct Record(Vec<(String, Value)>);

impl Subject {
    pub(crate) fn table(self, snapshot: &Snapshot) -> Result<Table, ReadError> {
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
