use alpha_tests::{Home, VWCE};
use serde_json::json;

use crate::get_fund;

#[test]
fn the_commonest_keys_are_given_and_required_in_their_order() {
    let home = Home::demo_without_proposals();
    home.at_origin(
        r#"UPDATE FundsDataSets SET ChatGPTResponse = CASE
               WHEN ID = 1 THEN '{"odd": 1}' WHEN ID < 5 THEN '{"z": 1, "a": 2}' END"#,
    );
    home.run(["sync"]).ok();
    let mut sidecar = home.sidecar();
    assert_eq!(sidecar.call("chatgpt_response_schema", json!({}))["keys"], json!(["z", "a"]));

    let propose = |response| json!({"fund_id": VWCE, "fields": {"ChatGPTResponse": response}});
    sidecar.refused("update_fund", propose(json!({"a": 1, "z": 2})));
    sidecar.call("update_fund", propose(json!({"z": "é", "a": [1, 2]})));
    let row = get_fund(&mut sidecar, VWCE)["row"].take();
    assert_eq!(row["ChatGPTResponse"], r#"{"z": "é", "a": [1, 2]}"#);
    assert!(row["ChatGPTLastUpdate"].is_string());
}

#[test]
fn with_no_example_in_the_database_it_fails() {
    let home = Home::demo_without_proposals();
    let mut sidecar = home.sidecar();
    assert!(sidecar.call("chatgpt_response_schema", json!({}))["example"].is_object());
    home.at_origin("UPDATE FundsDataSets SET ChatGPTResponse = NULL");
    home.run(["sync"]).ok();
    alpha_tests::assert_has(
        &sidecar.refused("chatgpt_response_schema", json!({})),
        "ChatGPTResponse",
    );
}
