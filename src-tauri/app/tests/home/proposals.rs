//! What an assistant may propose, and what its lookups show afterwards.

use alpha_app::{Cancel, EditKind, State, Verdict};
use alpha_base::settings::ReviewMode;
use serde_json::{Value, json};

use crate::scene::{Scene, VWCE, VWCE_ISIN, assert_has};

#[test]
fn a_refusal_names_every_bad_field_and_stores_nothing() {
    let scene = Scene::sample();
    let fields = json!({
        "ISIN": "IE00BK5BQT81", "InceptionDate": "2019-07-23", "Processed": true,
        "FundUrl": "https://web.archive.org/web/2020/x", "FundTicker": "X", "IndexName": "Fine",
    });
    let problem = scene.refused("update_fund", json!({"fund_id": VWCE, "fields": fields}));
    assert!(problem.refusal);
    for part in ["ISIN", "check digit", "YYYY.MM.DD", "Processed", "FundUrl", "FundTicker"] {
        assert_has(&problem.message, part);
    }
    scene.check_refusals(&[
        ("update_fund", json!({"fund_id": 9999, "fields": {"ISIN": VWCE_ISIN}}), "9999"),
        ("update_fund", json!({"fund_id": VWCE, "fields": {}}), "fields"),
        ("update_fund", json!({"fund_id": VWCE, "fields": {"FundClosed": 1}}), "cannot be edited"),
    ]);
    assert_eq!(scene.edits(), []);
}

#[test]
fn notes_are_appended_unless_the_call_says_otherwise() {
    let scene = Scene::sample();
    scene.at_origin("UPDATE FundsDataSets SET Notes = 'First' WHERE ID = 23");
    scene.sync();
    for (append, note, shown) in [(true, "Second", "First\nSecond"), (false, "Only", "Only")] {
        let update = json!({"fund_id": VWCE, "fields": {"Notes": note}, "append_notes": append});
        scene.call("update_fund", update);
        assert_eq!(scene.fund(VWCE)["row"]["Notes"], shown);
    }
    assert_eq!(scene.edits()[1].kind, EditKind::ReplaceNotes);
}

#[test]
fn a_rejected_edit_is_no_longer_shown() {
    let scene = Scene::sample();
    scene.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    assert_eq!(scene.fund(VWCE)["row"]["ISIN"], VWCE_ISIN);
    scene.decide(Verdict::Reject { reason: None });
    assert_eq!(scene.fund(VWCE)["row"]["ISIN"], Value::Null);
}

#[test]
fn automatic_review_approves_on_arrival() {
    let mut scene = Scene::sample();
    scene.reopen(|settings| settings.review = ReviewMode::Auto);
    scene.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    assert_eq!(scene.edits()[0].state, State::Approved);
}

#[test]
fn the_built_in_profile_lets_a_ticker_be_corrected() {
    let mut scene = Scene::sample();
    scene.reopen(|settings| settings.publish = true);
    scene
        .call("update_row", json!({"table": "Tickers", "key": 1, "fields": {"Name": "Corrected"}}));
    scene.decide(Verdict::Approve);
    let publishing = scene.desk.review().publishing();
    publishing.publish(&scene.person(), None, &|_| {}, &Cancel::default()).unwrap();
    assert_eq!(scene.edits()[0].at_origin, "Corrected".into());
}

#[test]
fn a_responses_commonest_keys_are_given_and_required_in_their_order() {
    let scene = Scene::sample();
    scene.at_origin(
        r#"UPDATE FundsDataSets SET ChatGPTResponse =
               CASE WHEN ID = 1 THEN '{"odd": 1}' WHEN ID < 5 THEN '{"z": 1, "a": 2}' END"#,
    );
    scene.sync();
    assert_eq!(scene.call("chatgpt_response_schema", json!({}))["keys"], json!(["z", "a"]));

    let disordered = json!({"fund_id": VWCE, "fields": {"ChatGPTResponse": {"a": 1, "z": 2}}});
    assert_eq!(scene.refused("update_fund", disordered).code, "bad_fields");
    scene.propose(VWCE, json!({"ChatGPTResponse": {"z": "é", "a": [1, 2]}}));
    let row = scene.fund(VWCE)["row"].take();
    assert_eq!(row["ChatGPTResponse"], r#"{"z": "é", "a": [1, 2]}"#);
    assert!(row["ChatGPTLastUpdate"].is_string());
}

#[test]
fn a_responses_keys_are_unknown_with_no_example_in_the_database() {
    let scene = Scene::sample();
    assert!(scene.call("chatgpt_response_schema", json!({}))["example"].is_object());
    scene.at_origin("UPDATE FundsDataSets SET ChatGPTResponse = NULL");
    scene.sync();
    assert_has(&scene.refused("chatgpt_response_schema", json!({})), "ChatGPTResponse");
}
