//! A home in a temporary folder, and an assistant that calls its tools by their names.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use alpha_app::{Call, Cancel, Desk, EditView, Limits, Person, Problem, Seen, Selection};
use alpha_app::{Locations, Settings, SyncRequest, Synced, Verdict, demo};
use alpha_base::settings::Environment;
use rusqlite::Connection;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tempfile::TempDir;

/// The sample fund that has no ISIN at the origin.
pub(crate) const VWCE: i64 = 23;
pub(crate) const VWCE_ISIN: &str = "IE00BK5BQT80";

pub(crate) struct Scene {
    pub desk: Desk,
    folder: TempDir,
}

impl Scene {
    /// A home with no origin.
    pub(crate) fn new() -> Self {
        Self::open(tempfile::tempdir().unwrap())
    }

    /// The sample's funds, synced, with no proposals and no documents.
    pub(crate) fn sample() -> Self {
        let folder = tempfile::tempdir().unwrap();
        demo::create_without_proposals(folder.path()).unwrap();
        let scene = Self::open(folder);
        fs::remove_dir_all(&scene.desk.settings().documents.root).unwrap();
        scene
    }

    /// A home that has never synced with the origin that `sql` makes.
    pub(crate) fn with_origin(sql: &str) -> Self {
        let mut scene = Self::new();
        let origin = scene.file("origin.db");
        scene.reopen(|settings| settings.sync.origin = Some(origin.display().to_string()));
        scene.at_origin(sql);
        scene
    }

    fn open(folder: TempDir) -> Self {
        let nothing = Environment { working_dir: folder.path().into(), ..Environment::default() };
        let settings = Settings::load(&Locations::home(folder.path()), &nothing).unwrap();
        Self { desk: Desk::with(settings), folder }
    }

    /// As after these changes to the settings.
    pub(crate) fn reopen(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.desk.settings().clone();
        change(&mut settings);
        self.desk = Desk::with(settings);
    }

    pub(crate) fn permit_only(&mut self, tables: &[&str]) {
        self.reopen(|settings| {
            settings.tables = Some(tables.iter().map(|&it| it.into()).collect())
        });
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn origin(&self) -> PathBuf {
        self.desk.settings().sync.origin.clone().unwrap().into()
    }

    #[track_caller]
    pub(crate) fn at_origin(&self, sql: &str) {
        Connection::open(self.origin()).unwrap().execute_batch(sql).unwrap();
    }

    pub(crate) fn try_sync(&self, request: SyncRequest) -> Result<Synced, Problem> {
        Ok(self.desk.review().syncing().sync(request, &|_| {}, &Cancel::default())?)
    }

    #[track_caller]
    pub(crate) fn sync(&self) {
        self.try_sync(SyncRequest::default()).unwrap();
    }

    pub(crate) fn edits(&self) -> Vec<EditView> {
        self.desk.review().edits().in_states(&[]).unwrap()
    }

    pub(crate) fn person(&self) -> Person {
        Person::in_app(self.desk.settings().reviewer.as_deref().unwrap_or("A reviewer")).unwrap()
    }

    /// A person decides the newest edit.
    #[track_caller]
    pub(crate) fn decide(&self, verdict: Verdict) {
        let id = self.edits().iter().map(|edit| edit.id).max().unwrap();
        let newest = Selection::Edits(vec![Seen { id, revision: None }]);
        self.desk.review().decisions().decide(&self.person(), verdict, newest).unwrap();
    }

    #[track_caller]
    pub(crate) fn propose(&self, fund: i64, fields: Value) -> Value {
        self.call("update_fund", json!({"fund_id": fund, "fields": fields}))
    }

    /// The whole result of `get_row`.
    #[track_caller]
    pub(crate) fn fund(&self, id: i64) -> Value {
        self.call("get_row", json!({"table": "FundsDataSets", "key": id}))
    }

    #[track_caller]
    pub(crate) fn call(&self, tool: &str, arguments: Value) -> Value {
        match self.try_call(tool, arguments) {
            Ok(result) => result,
            Err(problem) => panic!("{tool} failed: {problem}"),
        }
    }

    #[track_caller]
    pub(crate) fn refused(&self, tool: &str, arguments: Value) -> Problem {
        self.try_call(tool, arguments).expect_err(tool)
    }

    /// Each case is a tool, its arguments, and a part of the error's code, message or hint.
    #[track_caller]
    pub(crate) fn check_refusals(&self, cases: &[(&str, Value, &str)]) {
        for (tool, arguments, cause) in cases {
            let Problem { code, message, hint, .. } = self.refused(tool, arguments.clone());
            let said = format!("{} {message} {hint}", json!(code));
            assert!(said.contains(cause), "{tool} {arguments}: expected {cause:?} in {said}");
        }
    }

    pub(crate) fn try_call(&self, tool: &str, arguments: Value) -> Result<Value, Problem> {
        self.call_within(&Limits::new(&Cancel::default(), Duration::from_hours(1)), tool, arguments)
    }

    pub(crate) fn call_within(
        &self,
        limits: &Limits,
        tool: &str,
        arguments: Value,
    ) -> Result<Value, Problem> {
        let mut given = json!({
            "limit": 200, "offset": 0, "char_offset": 0, "order": "sharpe",
            "sources": ["A fact sheet"], "append_notes": true,
        });
        given.as_object_mut().unwrap().extend(parse::<serde_json::Map<_, _>>(&arguments));
        let (assistant, given) = (self.desk.assistant(), &given);
        let call = &Call { client: "A client", progress: &|_| {}, limits };
        let text = |name| arguments[name].as_str();
        match tool {
            "sync_db" => shown(assistant.sync_db(call, false)),
            "list_tables" => shown(assistant.list_tables(call)),
            "describe_table" => shown(assistant.describe_table(call, text("table").unwrap())),
            "get_row" => shown(assistant.get_row(call, &parse(given))),
            "find_rows" => shown(assistant.find_rows(call, &parse(given))),
            "search_rows" => shown(assistant.search_rows(call, &parse(given))),
            "list_work" => shown(assistant.list_work(call, &parse(given))),
            "list_edits" => shown(assistant.list_edits(call, &parse(given))),
            "list_materials" => shown(assistant.list_materials(call, &parse(given))),
            "search_materials" => shown(assistant.search_materials(call, &parse(given))),
            "update_fund" => shown(assistant.update_fund(call, parse(given))),
            "update_row" => shown(assistant.update_row(call, &parse(given))),
            "update_rows" => shown(assistant.update_rows(call, parse(given))),
            "add_row" => shown(assistant.add_row(call, &parse(given))),
            "chatgpt_response_schema" => shown(assistant.chatgpt_response_schema(call)),
            "finish_provider_review" => {
                shown(assistant.finish_provider_review(call, text("provider").unwrap(), None))
            }
            "alpha_price_sets_list" => shown(assistant.list_price_sets()),
            "alpha_backtest" => shown(assistant.backtest(call, &parse(given))),
            "alpha_results_list" => shown(assistant.list_results(&parse(given))),
            _ => panic!("the scene has no tool {tool}"),
        }
    }
}

/// One key of each object in an array.
#[track_caller]
pub(crate) fn each(array: &Value, key: &str) -> Value {
    array.as_array().unwrap().iter().map(|object| object[key].clone()).collect()
}

#[track_caller]
pub(crate) fn assert_has(text: &impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

fn parse<T: DeserializeOwned>(arguments: &Value) -> T {
    T::deserialize(arguments).unwrap()
}

fn shown(answer: Result<impl Serialize, Problem>) -> Result<Value, Problem> {
    answer.map(|answer| json!(answer))
}
