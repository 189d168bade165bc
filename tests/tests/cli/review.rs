use alpha_tests::{Home, Output, Sidecar, VWCE, VWCE_ISIN, assert_has};
use expect_test::expect;
use serde_json::{Value, json};

use crate::{error_code, with_proposal};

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
fn a_home_with_nothing_in_it_lists_nothing() {
    Home::new().assert_transcript(expect![[r#"
        $ alpha-mcp review list
        ! No edits have been proposed yet
        $ alpha-mcp review list --json
        []
        ! No edits have been proposed yet
    "#]]);
}

#[test]
fn edits_are_listed_and_decided_by_id_by_provider_or_all_at_once() {
    let (home, _) = with_proposal();
    home.propose(1, json!({"IndexName": "A test index"}));
    let notes = json!({"fund_id": VWCE, "fields": {"Notes": "Only"}, "append_notes": false});
    home.sidecar().call("update_fund", notes);
    home.assert_transcript(expect![[r#"
        $ alpha-mcp review list
        iShares: IVV
          2@1  IndexName  [proposed]
              - (null)
              + A test index
              evidence: no readable document
              source: https://example.com/factsheet.pdf
              proposed by test-client, <time>

        Vanguard: VWCE
          1@1  ISIN  [proposed]
              - (null)
              + IE00BK5BQT80
              evidence: no readable document
              source: https://example.com/factsheet.pdf
              proposed by test-client, <time>
          3@1  Notes (replaced)  [proposed]
              - (null)
              + Only
              proposed by test-client, <time>
        $ alpha-mcp review approve 1 999 --reviewer Jo
        ! error: There is no edit 999; nothing was decided
        !
        ! hint: List the edits to see their IDs
        [exit 1]
        $ alpha-mcp review approve 1 --reviewer ' '
        ! error: A reviewer's name must be one line of 1 to 100 characters
        !
        ! hint: Give the name that colleagues know
        [exit 1]
        $ alpha-mcp review reject 1 --reviewer Jo --reason 'Wrong share class'
        Rejected 1 edit
        Vanguard: VWCE
          1@2  ISIN  [rejected]
              - (null)
              + IE00BK5BQT80
              source: https://example.com/factsheet.pdf
              proposed by test-client, <time>
              decided by Jo, <time>: Wrong share class
        $ alpha-mcp review approve --provider Vanguard --reviewer Jo
        Approved 1 edit
        Vanguard: VWCE
          3@2  Notes (replaced)  [approved]
              - (null)
              + Only
              proposed by test-client, <time>
              decided by Jo, <time>
        $ alpha-mcp review reject --all --reviewer Jo
        Rejected 1 edit
        iShares: IVV
          2@2  IndexName  [rejected]
              - (null)
              + A test index
              source: https://example.com/factsheet.pdf
              proposed by test-client, <time>
              decided by Jo, <time>
    "#]]);
    let states = ["1", "2", "3"].map(|id| home.edit(id)["state"].take());
    assert_eq!(states, ["rejected", "rejected", "approved"]);
}

#[test]
fn a_decision_on_a_revision_that_has_moved_on_fails() {
    let (home, id) = with_proposal();
    home.at_origin("UPDATE FundsDataSets SET ISIN = 'IE00B3RBWM25' WHERE ID = 23");
    assert_has(&home.run(["sync"]).ok().stdout, "1 edit in conflict");
    assert_eq!(error_code(&decide(&home, &["approve", "1@1"])), "stale");
    home.assert_transcript(expect![[r#"
        $ alpha-mcp review list
        Vanguard: VWCE
          1@2  ISIN  [conflict]
              - (null)
              + IE00BK5BQT80
              attention: Someone changed this value in the team's database after this edit was proposed.
              at the origin: IE00B3RBWM25
              evidence: no readable document
              source: https://example.com/factsheet.pdf
              proposed by test-client, <time>
        $ alpha-mcp review approve 1@2 --reviewer Jo
        Approved 1 edit
        Vanguard: VWCE
          1@3  ISIN  [approved]
              - IE00B3RBWM25
              + IE00BK5BQT80
              warning: This overwrites an existing value.
              evidence: no readable document
              source: https://example.com/factsheet.pdf
              proposed by test-client, <time>
              decided by Jo, <time>
    "#]]);
    assert_eq!(home.edit(&id)["before"], "IE00B3RBWM25");
}
