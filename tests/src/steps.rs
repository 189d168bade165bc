//! What the people around a home do: a colleague at the origin, an assistant, a reviewer.

use rusqlite::Connection;
use rusqlite::types::FromSql;
use serde_json::{Value, json};

use crate::Home;

/// The sample fund that has no ISIN at the origin and no sample proposal.
pub const VWCE: i64 = 23;
pub const VWCE_ISIN: &str = "IE00BK5BQT80";

impl Home {
    /// A home that has never synced, whose origin is a local file made by `sql`.
    pub fn with_origin(sql: &str) -> Self {
        let home = Self::new();
        std::fs::create_dir(home.path().join("origin")).expect("the origin's folder");
        home.at_origin(sql);
        home.set("DB_ORIGIN", home.origin());
        home
    }

    /// Changes the origin, as a colleague would.
    #[track_caller]
    pub fn at_origin(&self, sql: &str) {
        self.open_origin().execute_batch(sql).expect("run SQL at the origin");
    }

    /// What the origin holds in one cell of a fund.
    #[track_caller]
    pub fn origin_cell<T: FromSql>(&self, fund: i64, column: &str) -> Option<T> {
        let sql = format!("SELECT {column} FROM FundsDataSets WHERE ID = {fund}");
        self.open_origin().query_one(&sql, [], |row| row.get(0)).expect("read the origin")
    }

    /// Proposes through a sidecar of its own, and returns the newest edit's id as an argument.
    #[track_caller]
    pub fn propose(&self, fund: i64, fields: Value) -> String {
        let sources = ["https://example.com/factsheet.pdf"];
        let arguments = json!({"fund_id": fund, "fields": fields, "sources": sources});
        self.sidecar().call("update_fund", arguments);
        let ids = self.edits().into_iter().filter_map(|edit| edit["id"].as_u64());
        ids.max().expect("an edit").to_string()
    }

    #[track_caller]
    pub fn approve(&self, id: &str) {
        self.run(["review", "approve", id, "--reviewer", "Test reviewer"]).ok();
    }

    /// Every edit, as `review list --json` gives them.
    #[track_caller]
    pub fn edits(&self) -> Vec<Value> {
        let listed = self.run(["review", "list", "--json"]).ok().json();
        serde_json::from_value(listed).expect("an array of edits")
    }

    #[track_caller]
    pub fn edit(&self, id: &str) -> Value {
        let id: u64 = id.parse().expect("an edit's id");
        self.edits().into_iter().find(|edit| edit["id"] == id).expect("an edit with that id")
    }

    #[track_caller]
    pub fn status(&self) -> Value {
        self.run(["status", "--json"]).ok().json()
    }

    fn open_origin(&self) -> Connection {
        Connection::open(self.origin()).expect("open the origin")
    }
}

/// Fails the test unless `text`, a string or a JSON value, holds `part`.
#[track_caller]
pub fn assert_has(text: &(impl ToString + ?Sized), part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}
