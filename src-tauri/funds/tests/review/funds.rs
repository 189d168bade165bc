//! The scene with the fund tables, and an assistant that proposes for them.

use alpha_base::Problem;
use alpha_funds::{FUNDS, Funds, fund_columns};
use alpha_replica::read::Value;
use alpha_review::*;
use rusqlite::ToSql;
use serde_json::{Value as Json, json};

use crate::scene::Scene;

impl Scene {
    /// Funds 1 and 2 of one provider, with every editable column blank.
    pub(crate) fn new() -> Self {
        Self::with("", |_| "TEXT")
    }

    /// `pragmas` run first, and `declared` gives each editable column's type.
    pub(crate) fn with(pragmas: &str, declared: impl Fn(&str) -> &'static str) -> Self {
        let columns = Vec::from_iter(
            fund_columns().map(|column| format!("{} {}", column.name, declared(&column.name))),
        )
        .join(", ");
        let schema = format!(
            "{pragmas};
             CREATE TABLE FundsDataSets (
                 ID INTEGER PRIMARY KEY, FundProvider, FundTicker, FundTickerUnique, FundClosed,
                 DataSet, {columns});
             INSERT INTO FundsDataSets (FundProvider, FundTicker, FundTickerUnique)
             VALUES ('Acme', 'ONE', 'ONE'), ('Acme', 'TWO', NULL);
             CREATE TABLE PromptProviderFunds (
                 ID INTEGER PRIMARY KEY, Name, LastReviewDate, ReviewFinished, Notes);
             INSERT INTO PromptProviderFunds (Name) VALUES ('Acme');"
        );
        Self::of(&schema, alpha_funds::profile)
    }

    pub(crate) fn funds(&self) -> Funds<'_> {
        Funds::of(&self.review)
    }

    /// A colleague sets a cell of fund 1.
    pub(crate) fn colleague_sets(&self, column: &str, value: impl ToSql) {
        let sql = format!("UPDATE FundsDataSets SET {column} = ? WHERE ID = 1");
        self.origin().execute(&sql, [value]).unwrap();
    }

    /// A cell of fund 1 at the origin.
    pub(crate) fn cell(&self, column: &str) -> Value {
        let sql = format!("SELECT {column} FROM FundsDataSets WHERE ID = 1");
        self.origin().query_one(&sql, [], |row| row.get(0)).unwrap()
    }

    /// A cell of fund 1 as a lookup shows it.
    pub(crate) fn shown(&self, column: &str) -> Value {
        self.look_up(FUNDS, Matching::Key("1")).remove(0).cells[column].clone()
    }

    pub(crate) fn try_update(&self, mut arguments: Json) -> Result<Proposed, Problem> {
        arguments["sources"] = json!(["https://example.com/kid.pdf"]);
        Ok(self.funds().update("A client", serde_json::from_value(arguments).unwrap())?)
    }

    /// Proposes for fund 1, and returns the first new edit.
    #[track_caller]
    pub(crate) fn propose(&self, column: &str, value: impl Into<Json>) -> EditId {
        let arguments = json!({"fund_id": 1, "fields": {column: value.into()}});
        self.try_update(arguments).unwrap().edits[0].id
    }

    #[track_caller]
    pub(crate) fn approved(&self, column: &str, value: impl Into<Json>) -> EditId {
        let id = self.propose(column, value);
        self.decide(Verdict::Approve, id);
        id
    }
}

pub(crate) fn fund(id: i64) -> RowRef {
    RowRef::new(FUNDS, id)
}
