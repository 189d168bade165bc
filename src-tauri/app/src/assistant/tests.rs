use std::time::Duration;

use alpha_base::cancel::{Cancel, Limits};
use alpha_base::settings::{Environment, Locations, Settings};
use alpha_review::SyncRequest;
use serde_json::{from_value, json};

use crate::{Call, Desk};

#[test]
fn both_searches_say_why_they_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let origin = folder.path().join("origin.db");
    let schema =
        "CREATE TABLE FundsDataSets (ID INTEGER PRIMARY KEY); INSERT INTO FundsDataSets VALUES (1)";
    rusqlite::Connection::open(&origin).unwrap().execute_batch(schema).unwrap();
    let mut settings =
        Settings::load(&Locations::home(folder.path()), &Environment::default()).unwrap();
    settings.sync.origin = Some(origin.display().to_string());
    let (desk, cancelled) = (Desk::with(settings), Cancel::default());
    desk.review().syncing().sync(SyncRequest::default(), &|_| {}, &cancelled).unwrap();
    cancelled.cancel();

    let search = json!({"table": "FundsDataSets", "text": "absent", "limit": 1, "offset": 0});
    for (limits, code) in [
        (Limits::new(&cancelled, Duration::MAX), "cancelled"),
        (Limits::new(&Cancel::default(), Duration::ZERO), "timed_out"),
    ] {
        let (assistant, call) =
            (desk.assistant(), Call { client: "", progress: &|_| {}, limits: &limits });
        let errors = [
            assistant.search_rows(&call, &from_value(search.clone()).unwrap()).unwrap_err(),
            assistant.search_materials(&call, &from_value(search.clone()).unwrap()).unwrap_err(),
        ];
        assert_eq!(errors.map(|error| error.code), [code; 2]);
    }
}
