//! `audit`, `export`, `review import --table` and `review revert`, as a script uses them.

use std::fs;

use alpha_tests::{Home, VWCE_ISIN};
use serde_json::json;

#[test]
fn an_audit_finds_only_what_is_spoilt_or_contradicted_and_list_work_agrees() {
    let home = Home::demo_without_proposals();
    let audit = || home.run(["audit", "--table", "fundsdatasets", "--json"]).ok().json();
    home.at_origin("UPDATE FundsDataSets SET ISIN = 'US4642872001' WHERE ID = 1");
    home.run(["sync"]).ok();
    let findings = audit();
    let keys = ["table", "key", "column", "value", "code"];
    let found =
        Vec::from_iter(findings.as_array().unwrap().iter().map(|one| keys.map(|key| &one[key])));
    let expected = json!([
        ["FundsDataSets", 10, "InceptionDate", "2010.05.18", "contradicted_by_documents"],
        ["FundsDataSets", 1, "ISIN", "US4642872001", "bad_check_digit"],
    ]);
    assert_eq!(json!(found), expected, "{findings:#}");
    let work = home.sidecar().call("list_work", json!({"table": "FundsDataSets", "limit": 100}));
    for finding in findings.as_array().unwrap() {
        assert!(work.to_string().contains(&finding["message"].to_string()), "{finding}");
    }
}

#[test]
fn a_spreadsheet_goes_out_comes_back_and_is_reverted() {
    let home = Home::demo_without_proposals();
    home.set("REVIEWER", "Test reviewer");
    let import = |file: &str, more: &[&str]| {
        home.run([&["review", "import", file, "--table", "FundsDataSets", "--json"], more].concat())
    };
    for file in ["funds.csv", "funds.xlsx"] {
        home.run(["export", "--table", "FundsDataSets", "--to", file]).ok();
        let result = import(file, &["--clear-empty"]).ok().json();
        assert_eq!(
            [&result["matched_rows"], &result["changes"], &result["refused"]],
            [&json!(60), &json!([]), &json!([])]
        );
    }
    fs::write(
        home.working_folder().join("own.csv"),
        format!("FundTicker;ISIN\nVWCE;{VWCE_ISIN}\n"),
    )
    .unwrap();
    import("own.csv", &[]).refused("--match");
    let dry = import("own.csv", &["--match", "FundTicker", "--dry-run"]).ok().json();
    assert_eq!((&dry["changes"][0]["value"], home.edits().len()), (&json!(VWCE_ISIN), 0));

    let batch = import("own.csv", &["--match", "FundTicker"]).ok().json()["batch"].to_string();
    assert_eq!(home.edits()[0]["sources"], json!(["own.csv, row 2"]));
    assert_eq!(home.run(["review", "batches", "--json"]).ok().json()[0]["edits"], 1);
    home.run(["review", "revert", &batch, "--reviewer", "Test reviewer"]).ok();
    assert_eq!(home.edits()[0]["state"], "rejected");
}
