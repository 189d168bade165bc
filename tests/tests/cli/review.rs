use alpha_tests::{Home, Output, Sidecar, VWCE, VWCE_ISIN, assert_has};
use serde_json::{Value, json};

use crate::{apply_to_origin, error_code, with_approval, with_proposal};

fn decide(home: &Home, args: &[&str]) -> Output {
    home.run([&["review"], args, &["--reviewer", "Test reviewer", "--json"]].concat())
}

fn listed(home: &Home, states: &str) -> Vec<Value> {
    let edits = home.run(["review", "list", "--state", states, "--json"]).ok().json();
    serde_json::from_value(edits).expect("an array")
}

#[test]
fn the_list_has_the_keys_that_scripts_rely_on() {
    let (home, id) = with_proposal();
    let edit = home.edit(&id);
    let expected = json!({
        "revision": 1, "table": "FundsDataSets", "key": VWCE, "column": "ISIN", "before": null,
        "after": VWCE_ISIN, "state": "proposed", "sources": ["https://example.com/factsheet.pdf"],
        "findings": [], "client": Sidecar::CLIENT,
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(edit.get(key), Some(value), "{key}");
    }
}

#[test]
fn the_plain_list_shows_what_a_reviewer_needs() {
    let (home, _) = with_proposal();
    let plain = home.run(["review", "list"]).ok().stdout;
    let expected = "\
Vanguard: VWCE
  1@1  ISIN  [proposed]
      - (null)
      + IE00BK5BQT80
      evidence: no readable document
      source: https://example.com/factsheet.pdf
      proposed by test-client, 20";
    assert!(plain.starts_with(expected), "{plain}");
}

#[test]
fn a_home_with_nothing_in_it_lists_nothing() {
    let home = Home::new();
    assert_eq!(home.run(["review", "list", "--json"]).ok().json(), json!([]));
    assert_eq!(home.run(["review", "list"]).ok().stderr, "No edits have been proposed yet\n");
}

#[test]
fn a_decision_records_who_made_it_and_can_be_undone() {
    let (home, id) = with_proposal();
    let decided = decide(&home, &["reject", &id, "--reason", "Wrong share class"]).ok().json();
    let decision = &decided["edits"][0]["decision"];
    assert_eq!(decision["by"], "Test reviewer");
    assert_eq!(decision["via"], "cli");
    assert_eq!(decision["reason"], "Wrong share class");
    assert_eq!(listed(&home, "rejected").len(), 1);
    assert_eq!(listed(&home, "proposed,approved").len(), 0);

    decide(&home, &["undo", &id]).ok();
    assert_eq!(home.edit(&id)["state"], "proposed");
    home.approve(&id);
    let audit = std::fs::read_to_string(home.path().join("Global.db.audit.jsonl")).unwrap();
    assert_has(&audit, VWCE_ISIN);
}

#[test]
fn a_decision_on_a_revision_that_has_moved_on_fails() {
    let (home, id) = with_proposal();
    home.at_origin("UPDATE FundsDataSets SET ISIN = 'IE00B3RBWM25' WHERE ID = 23");
    assert_has(&home.run(["sync"]).ok().stdout, "1 edit in conflict");
    assert_eq!(error_code(&decide(&home, &["approve", &format!("{id}@1")])), "stale");
    assert_has(&home.run(["review", "list"]).ok().stdout, "at the origin: IE00B3RBWM25");

    let seen = format!("{id}@{}", home.edit(&id)["revision"]);
    let kept = decide(&home, &["approve", &seen]).ok().json();
    assert_eq!(kept["edits"][0]["before"], "IE00B3RBWM25");
}

#[test]
fn one_bad_id_or_a_blank_name_decides_nothing() {
    let (home, id) = with_proposal();
    let unknown = decide(&home, &["approve", &id, "999"]);
    error_code(&unknown);
    assert_has(&unknown.stderr, "999");
    error_code(&home.run(["review", "approve", &id, "--reviewer", " ", "--json"]));
    assert_eq!(home.edit(&id)["state"], "proposed");
}

#[test]
fn provider_and_all_take_only_proposed_edits() {
    let (home, rejected) = with_proposal();
    decide(&home, &["reject", &rejected]).ok();
    let vanguard = home.propose(VWCE, json!({"IndexName": "A test index"}));
    let ishares = home.propose(1, json!({"IndexName": "A test index"}));
    let states = || [&rejected, &vanguard, &ishares].map(|id| home.edit(id)["state"].take());

    decide(&home, &["approve", "--provider", "Vanguard"]).ok();
    assert_eq!(states(), ["rejected", "approved", "proposed"]);
    decide(&home, &["reject", "--all"]).ok();
    assert_eq!(states(), ["rejected", "approved", "rejected"]);
}

#[test]
fn undoing_a_landed_edit_proposes_its_reverse() {
    let (home, id) = with_approval();
    apply_to_origin(&home).ok();
    home.run(["sync"]).ok();
    decide(&home, &["undo", &id]).ok();
    let reverse = &listed(&home, "proposed")[0];
    assert_eq!((&reverse["before"], &reverse["after"]), (&json!(VWCE_ISIN), &Value::Null));
    assert_eq!(home.edit(&id)["state"], "landed");
}

#[test]
fn automatic_review_approves_on_arrival() {
    let home = Home::demo_without_proposals();
    home.set("REVIEW", "auto");
    let id = home.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    assert_eq!(home.edit(&id)["state"], "approved");
}
