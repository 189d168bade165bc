//! A team in a temporary folder: an origin, a reviewer's home, an assistant and a colleague.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use alpha_base::Problem;
use alpha_base::cancel::Limits;
use alpha_base::settings::{Environment, Locations, Settings};
use alpha_funds::{FUNDS, Funds, fund_columns};
use alpha_replica::Cancel;
use alpha_replica::read::Value;
use alpha_review::*;
use rusqlite::{Connection, ToSql};
use serde_json::{Value as Json, json};
use tempfile::TempDir;

pub(crate) struct Scene {
    pub review: Review,
    folder: TempDir,
}

pub(crate) const REJECT: Verdict = Verdict::Reject { reason: None };

impl Scene {
    /// Funds 1 and 2 of one provider, with every editable column blank.
    pub(crate) fn new() -> Self {
        Self::with("", |_| "TEXT")
    }

    /// `pragmas` run first, and `declared` gives each editable column's type.
    pub(crate) fn with(pragmas: &str, declared: impl Fn(&str) -> &'static str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let origin = folder.path().join("origin.db");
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
        Connection::open(&origin).unwrap().execute_batch(&schema).unwrap();
        let mut settings =
            Settings::load(&Locations::home(folder.path()), &Environment::default()).unwrap();
        settings.sync.origin = Some(origin.display().to_string());
        let scene = Self { review: Review::new(settings, alpha_funds::profile), folder };
        scene.sync();
        scene
    }

    /// As after a restart, with these changes to the settings.
    pub(crate) fn reopen(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.review.settings().clone();
        change(&mut settings);
        self.review = Review::new(settings, alpha_funds::profile);
    }

    pub(crate) fn funds(&self) -> Funds<'_> {
        Funds::of(&self.review)
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn origin(&self) -> Connection {
        let origin = Connection::open(self.file("origin.db")).unwrap();
        origin.pragma_update(None, "synchronous", "OFF").unwrap();
        origin
    }

    pub(crate) fn at_origin(&self, sql: &str) {
        self.origin().execute_batch(sql).unwrap();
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
        self.look_up(Matching::Key("1")).remove(0).cells[column].clone()
    }

    pub(crate) fn look_up(&self, matching: Matching) -> Vec<ShownRow> {
        let (lookup, mut rows) =
            (Lookup { table: FUNDS, matching, columns: &[], offset: 0 }, Vec::new());
        let limits = Limits::new(&Cancel::default(), Duration::MAX);
        let keep = |row| {
            rows.push(row);
            true
        };
        self.review.rows().look_up(&lookup, &limits, keep).unwrap();
        rows
    }

    #[track_caller]
    pub(crate) fn sync(&self) -> Synced {
        self.review.syncing().sync(SyncRequest::default(), &|_| {}, &Cancel::default()).unwrap()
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

    pub(crate) fn try_decide(&self, verdict: Verdict, id: EditId) -> Result<Decided, Problem> {
        let seen = vec![Seen { id, revision: Some(self.edit(id).revision) }];
        Ok(self.review.decisions().decide(&reviewer(), verdict, Selection::Edits(seen))?)
    }

    #[track_caller]
    pub(crate) fn decide(&self, verdict: Verdict, id: EditId) -> Decided {
        self.try_decide(verdict, id).unwrap()
    }

    pub(crate) fn apply(&self) -> Applied {
        self.review.publishing().apply(&reviewer(), &self.file("origin.db")).unwrap()
    }

    pub(crate) fn edit(&self, id: EditId) -> EditView {
        self.review.edits().in_states(&[]).unwrap().into_iter().find(|edit| edit.id == id).unwrap()
    }

    pub(crate) fn states(&self) -> Vec<State> {
        self.review.edits().in_states(&[]).unwrap().iter().map(|edit| edit.state).collect()
    }

    pub(crate) fn attention(&self, id: EditId) -> Option<Attention> {
        self.edit(id).attention.map(|attention| attention.code)
    }

    pub(crate) fn script(&self) -> String {
        self.review.publishing().pending().unwrap().sql
    }

    /// Runs a script on the origin with the real shell, and returns the skipped edits that it lists.
    /// `ALPHA_TEST_SQLITE3` names another shell, to try an older release.
    #[track_caller]
    pub(crate) fn run_in_shell(&self, script: &str) -> String {
        fs::write(self.file("script.sql"), script).unwrap();
        let output =
            Command::new(std::env::var_os("ALPHA_TEST_SQLITE3").unwrap_or("sqlite3".into()))
                .args(["-bail", "-batch", "-init", "/dev/null"])
                .arg(self.file("origin.db"))
                .stdin(File::open(self.file("script.sql")).unwrap())
                .output()
                .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}

pub(crate) fn fund(id: i64) -> RowRef {
    RowRef::new(FUNDS, id)
}

pub(crate) fn reviewer() -> Person {
    Person::on_command_line("A reviewer").unwrap()
}
