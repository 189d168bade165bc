//! `finish_provider_review` and `list_edits`.

use alpha_tests::{Home, VWCE, VWCE_ISIN, assert_has};
use serde_json::json;

use crate::each;

#[test]
fn a_providers_stamp_and_notes_are_edits_that_warn_of_unfinished_work() {
    let home = Home::demo_without_proposals();
    home.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    let mut sidecar = home.sidecar();
    let done = sidecar
        .call("finish_provider_review", json!({"provider": "Vanguard", "notes": "One gap left."}));
    assert_eq!(
        [&done["provider"], &done["id"], &done["pending_edits"]],
        [&json!("Vanguard"), &json!(2), &json!(3)]
    );
    assert_eq!(done["updated"]["Notes"], "Sample data.\nOne gap left.");
    let stamp = done["updated"]["LastReviewDate"].as_str().unwrap();
    assert_eq!(stamp.replace(|c: char| c.is_ascii_digit(), "0"), "0000-00-00 00:00:00");
    let row = json!({"table": "PromptProviderFunds", "key": "Vanguard", "key_column": "Name"});
    assert_eq!(sidecar.call("get_row", row)["row"]["LastReviewDate"], stamp);

    let approved = home.run(["review", "approve", "2", "3", "--reviewer", "R"]).ok();
    assert_has(
        &approved.stderr,
        "Vanguard is now marked as reviewed. Its other edits: 1 still open",
    );
    assert_eq!(home.set("PUBLISH", "on").run(["publish", "--json"]).ok().json()["landed"], 2);
}

#[test]
fn an_assistant_reads_why_its_edit_was_rejected() {
    let home = Home::demo_without_proposals();
    for fund in [1, VWCE] {
        home.propose(fund, json!({"IndexName": "A guess"}));
    }
    home.run(["review", "reject", "--all", "--reviewer", "R", "--reason", "No source"]).ok();
    home.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    let filter = json!({"state": "rejected", "provider": "Vanguard"});
    let listed = home.sidecar().call("list_edits", filter);
    assert_eq!(each(&listed["result"], "reason"), json!(["No source"]));
}
