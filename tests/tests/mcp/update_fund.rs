use alpha_tests::{Home, VWCE, VWCE_ISIN, assert_has};
use serde_json::{Map, Value, json};

use crate::{each, get_fund};

#[test]
fn a_proposal_keeps_the_old_keys_and_is_read_back_as_an_edit() {
    let home = Home::demo_without_proposals();
    let replica = std::fs::read(home.replica()).unwrap();
    let mut sidecar = home.sidecar();
    let name = get_fund(&mut sidecar, VWCE)["row"]["FundName"].take();
    let arguments = json!({"fund_id": VWCE, "fields": {"ISIN": " ie00bk5bqt80 ", "FundName": name}, "sources": ["A fact sheet"]});
    let result = sidecar.call("update_fund", arguments.clone());
    assert_eq!(result["id"], VWCE);
    assert_has(&result["fund"], "VWCE");
    assert_eq!(result["updated"], json!({"ISIN": {"before": null, "after": VWCE_ISIN}}));
    assert_eq!(result["unchanged"], json!(["FundName"]));
    assert_eq!(result["warnings"], json!([]));
    assert_eq!(result["pending_edits"], 1);
    assert_has(&result["note"], "approv");

    let fund = get_fund(&mut sidecar, VWCE);
    assert_eq!(fund["row"]["ISIN"], VWCE_ISIN);
    assert_eq!(each(&fund["edits"], "column"), json!(["ISIN"]));
    assert_eq!(each(&fund["edits"], "state"), json!(["proposed"]));
    let search = json!({"table": "FundsDataSets", "column": "ISIN", "value": VWCE_ISIN});
    assert_eq!(each(&sidecar.call("find_rows", search)["result"], "ID"), json!([VWCE]));

    assert_eq!(sidecar.call("update_fund", arguments)["updated"], json!({}), "it can be repeated");
    assert_eq!(home.edits().len(), 1);
    assert!(std::fs::read(home.replica()).unwrap() == replica, "only a sync writes the replica");
}

#[test]
fn a_refusal_names_every_bad_field_and_stores_nothing() {
    let home = Home::demo_without_proposals();
    let fields = json!({
        "ISIN": "IE00BK5BQT81", "InceptionDate": "2019-07-23", "Processed": true,
        "FundUrl": "https://web.archive.org/web/2020/x", "FundTicker": "X", "IndexName": "Fine",
    });
    let error = home.sidecar().refused("update_fund", json!({"fund_id": VWCE, "fields": fields}));
    assert_eq!(error["refusal"], true);
    for part in ["ISIN", "check digit", "YYYY.MM.DD", "Processed", "FundUrl", "FundTicker"] {
        assert_has(&error["message"], part);
    }
    assert_eq!(home.edits(), [Value::Null; 0]);
}

#[test]
fn an_unknown_fund_and_empty_fields_are_refused() {
    let home = Home::demo_without_proposals();
    let mut sidecar = home.sidecar();
    let unknown = json!({"fund_id": 9999, "fields": {"ISIN": VWCE_ISIN}});
    assert_has(&sidecar.refused("update_fund", unknown)["message"], "9999");
    sidecar.refused("update_fund", json!({"fund_id": VWCE, "fields": {}}));
    assert_eq!(home.edits(), [Value::Null; 0]);
}

#[test]
fn null_is_accepted_for_every_listed_column() {
    let home = Home::demo_without_proposals();
    let mut sidecar = home.sidecar();
    let tools = sidecar.request("tools/list", json!({}))["result"]["tools"].take();
    let columns =
        tools[4]["inputSchema"]["properties"]["fields"]["properties"].as_object().unwrap();
    let fields: Map<_, _> = columns.keys().map(|column| (column.clone(), Value::Null)).collect();
    let result =
        sidecar.call("update_fund", json!({"fund_id": 1, "fields": fields, "append_notes": false}));
    assert_eq!(result["updated"]["FundName"]["before"], "iShares Core S&P 500 ETF");
    assert_eq!(get_fund(&mut sidecar, 1)["row"]["FundName"], Value::Null);
}

#[test]
fn notes_are_appended_unless_the_call_says_otherwise() {
    let home = Home::demo_without_proposals();
    home.at_origin("UPDATE FundsDataSets SET Notes = 'First' WHERE ID = 23");
    home.run(["sync"]).ok();
    let mut sidecar = home.sidecar();
    sidecar.call("update_fund", json!({"fund_id": VWCE, "fields": {"Notes": "Second"}}));
    assert_eq!(get_fund(&mut sidecar, VWCE)["row"]["Notes"], "First\nSecond");

    let replace = json!({"fund_id": VWCE, "fields": {"Notes": "Only"}, "append_notes": false});
    sidecar.call("update_fund", replace);
    assert_eq!(get_fund(&mut sidecar, VWCE)["row"]["Notes"], "Only");
    assert_has(&home.run(["review", "list"]).ok().stdout, "Notes (replaced)");
}

#[test]
fn a_rejected_edit_is_no_longer_shown() {
    let home = Home::demo_without_proposals();
    let mut sidecar = home.sidecar();
    let id = home.propose(VWCE, json!({"ISIN": VWCE_ISIN}));
    assert_eq!(get_fund(&mut sidecar, VWCE)["row"]["ISIN"], VWCE_ISIN);
    home.run(["review", "reject", &id, "--reviewer", "Test reviewer"]).ok();
    assert_eq!(get_fund(&mut sidecar, VWCE)["row"]["ISIN"], Value::Null);
}

#[test]
fn proposals_that_are_sent_together_are_made_in_their_order() {
    let home = Home::demo_without_proposals();
    let mut sidecar = home.sidecar();
    let names: Vec<_> = (0..100).map(|number| format!("Index {number}")).collect();
    let begin = |name: &String| {
        let arguments = json!({"fund_id": VWCE, "fields": {"IndexName": name}});
        sidecar.begin("tools/call", json!({"name": "update_fund", "arguments": arguments}))
    };
    for id in names.iter().map(begin).collect::<Vec<_>>() {
        assert_eq!(sidecar.response(id)["result"]["isError"], false);
    }
    let mut edits = home.run(["review", "list", "--json"]).ok().json();
    edits.as_array_mut().unwrap().sort_by_key(|edit| edit["id"].as_i64());
    assert_eq!(crate::each(&edits, "after"), json!(names));
}
