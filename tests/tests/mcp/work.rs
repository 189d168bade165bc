//! A review in batches: `list_work`, `update_rows` and the stamp at the end.

use alpha_tests::{Home, VWCE, VWCE_ISIN, assert_has};
use serde_json::{Value, json};

use crate::each;

fn next_funds(home: &Home) -> Value {
    let arguments = json!({"table": "FundsDataSets", "group": "vanguard", "limit": 5});
    home.sidecar().call("list_work", arguments)
}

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
fn a_review_resumes_in_a_new_conversation_and_its_stamp_warns_of_untouched_funds() {
    let home = Home::demo_without_proposals();
    let finish = || home.sidecar().call("finish_provider_review", json!({"provider": "Vanguard"}));
    let all = next_funds(&home)["untouched"].as_u64().unwrap();
    let mut done = Vec::new();
    while let batch = next_funds(&home)
        && batch["untouched"] != 0
    {
        assert_eq!(batch["untouched"], all - done.len() as u64);
        let keys: Vec<i64> = serde_json::from_value(each(&batch["result"], "key")).unwrap();
        let rows = Vec::from_iter(
            keys.iter()
                .map(|key| json!({"key": key, "fields": {"Processed": 1, "Notes": "Checked"}})),
        );
        home.sidecar().call("update_rows", json!({"table": "FundsDataSets", "rows": rows}));
        if done.is_empty() {
            assert_has(
                &finish()["warnings"],
                "No edit has been proposed for 4 of this provider's 9",
            );
        }
        done.extend(keys);
    }
    assert!(all > 5 && done.len() as u64 == all, "{done:?}");
}
