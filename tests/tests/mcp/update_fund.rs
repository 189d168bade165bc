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
