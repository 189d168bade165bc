//! `finish_provider_review`, `list_edits` and `search_rows`.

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
fn a_provider_must_be_named_exactly_once() {
    let home = Home::demo_without_proposals();
    home.at_origin("INSERT INTO PromptProviderFunds (Name) VALUES ('SPDR'), ('A'), ('B'), ('C')");
    home.run(["sync"]).ok();
    let mut sidecar = home.sidecar();
    let mut refused = |name| sidecar.refused("finish_provider_review", json!({"provider": name}));
    let hint = refused("vanguard group")["hint"].take();
    assert_has(&hint, "are: Vanguard, ");
    assert_eq!(hint.as_str().unwrap().split(", ").count(), 10);
    assert_eq!(refused("SPDR")["code"], "repeated_provider");
    assert!(home.edits().is_empty());
}

#[test]
fn an_assistant_cannot_set_what_only_a_person_may() {
    let closing = json!({"fund_id": VWCE, "fields": {"FundClosed": 1}});
    assert_has(
        &Home::demo_without_proposals().sidecar().refused("update_fund", closing),
        "cannot be edited",
    );
}

#[test]
fn an_assistant_reads_why_its_edit_was_rejected() {
    let home = Home::demo();
    let id = home.propose(VWCE, json!({"ISIN": "IE00B3RBWM25"}));
    home.run(["review", "reject", &id, "--reviewer", "R", "--reason", "The distributing class"])
        .ok();
    let mut sidecar = home.sidecar();
    for filter in [
        json!({"state": "Rejected"}),
        json!({"fund_id": VWCE}),
        json!({"provider": "vanguard", "limit": 1}),
    ] {
        assert_eq!(
            each(&sidecar.call("list_edits", filter)["result"], "reason"),
            json!(["The distributing class"])
        );
    }
    let page = sidecar.call("list_edits", json!({"limit": 5, "offset": 1}));
    assert_eq!([&page["total"], &page["next_offset"]], [home.edits().len(), 6]);
    assert_has(&sidecar.refused("list_edits", json!({"state": "done"})), "superseded");
}

#[test]
fn a_search_finds_words_in_any_case_with_edits_laid_over() {
    let home = Home::demo_without_proposals();
    home.propose(1, json!({"IndexName": "Żółć 100% index"}));
    let mut sidecar = home.sidecar();
    let mut search = |mut arguments: serde_json::Value| {
        (arguments["table"], arguments["columns"]) =
            (json!("fundsdatasets"), json!(["FundTicker"]));
        let found = sidecar.call("search_rows", arguments);
        (each(&found["result"], "FundTicker"), found["total"].as_u64().unwrap())
    };
    assert_eq!(search(json!({"text": "all-WORLD ireland"})), (json!(["VWRD", "VWCE"]), 2));
    assert_eq!(search(json!({"text": "all-world", "limit": 1, "offset": 1})), (json!(["VWCE"]), 2));
    assert_eq!(search(json!({"text": "ŻÓŁĆ"})), (json!(["IVV"]), 1));
    assert_eq!(search(json!({"text": "%"})), (json!(["IVV"]), 1));
    assert_eq!(search(json!({"text": "ireland", "in_columns": ["FundName"]})).1, 0);

    assert_eq!(
        sidecar.refused("search_rows", json!({"table": "Tickers", "text": " "}))["code"],
        "bad_argument"
    );
    home.set("TABLES", "FundsDataSets");
    assert_eq!(
        sidecar.refused("search_rows", json!({"table": "Tickers", "text": "nv"}))["code"],
        "unknown_table"
    );
}
