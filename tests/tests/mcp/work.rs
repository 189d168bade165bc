//! A review in batches: `list_work` and `update_rows`.

use alpha_tests::{Home, VWCE, VWCE_ISIN, assert_has};
use serde_json::json;

use crate::each;

#[test]
fn each_row_stands_or_fails_alone() {
    let home = Home::demo_without_proposals();
    let rows = json!([
        {"key": VWCE, "fields": {"ISIN": VWCE_ISIN}, "sources": ["its own"]},
        {"key": 1, "fields": {"ISIN": "IE00BK5BQT81", "IndexName": "Not stored"}},
        {"key": 9999, "fields": {"IndexName": "No row"}},
        {"fields": {}},
    ]);
    let arguments = json!({"table": "FundsDataSets", "rows": rows, "sources": ["shared"]});
    let result = home.sidecar().call("update_rows", arguments);
    assert_eq!(
        (&result["proposed"], each(&result["failed"], "key")),
        (&json!([VWCE]), json!([1, 9999, null]))
    );
    assert_has(&result["failed"][0], "check digit");
    assert_eq!(each(&json!(home.edits()), "sources"), json!([["its own", "shared"]]));
}

#[test]
fn a_new_conversation_is_given_the_rows_that_the_last_one_left() {
    let home = Home::demo_without_proposals();
    let next_funds = || {
        let arguments = json!({"table": "FundsDataSets", "group": "vanguard", "limit": 1});
        home.sidecar().call("list_work", arguments)
    };
    let first = next_funds();
    let rows = json!([{"key": first["result"][0]["key"], "fields": {"Processed": 1}}]);
    home.sidecar().call("update_rows", json!({"table": "FundsDataSets", "rows": rows}));
    let second = next_funds();
    assert_eq!([&first["untouched"], &second["untouched"]], [9, 8]);
    assert_ne!(first["result"][0]["key"], second["result"][0]["key"]);
}
