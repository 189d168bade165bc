//! Arguments on the wire. How each kind is read is tested beside the tools, in `cli`.

use alpha_tests::{Home, VWCE_ISIN, assert_has};
use serde_json::json;

#[test]
fn numbers_lists_objects_and_flags_may_come_as_strings() {
    let home = Home::demo_without_proposals();
    let mut sidecar = home.sidecar();
    let found = sidecar.call(
        "find_rows",
        json!({"table": "FundsDataSets", "column": "FundProvider", "value": "iShares",
               "columns": "[\"FundTicker\"]", "limit": "2", "offset": 1.0}),
    );
    assert_eq!(found["result"], json!([{"FundTicker": "TLT"}, {"FundTicker": "IEF"}]));

    let fields = json!({"ISIN": VWCE_ISIN}).to_string();
    sidecar.call(
        "update_fund",
        json!({"fund_id": "23", "fields": fields, "sources": "https://example.com/kid.pdf",
               "append_notes": "true"}),
    );
    let edit = &home.edits()[0];
    assert_eq!(edit["after"], VWCE_ISIN);
    assert_eq!(edit["sources"], json!(["https://example.com/kid.pdf"]));
}

#[test]
fn an_unknown_argument_is_ignored_aloud_and_a_wrong_one_is_refused() {
    let home = Home::demo_without_proposals();
    let mut sidecar = home.sidecar();
    let arguments = json!({"table": "FundsDataSets", "key": 23, "colums": ["ID"]});
    let result = sidecar.call("get_row", arguments);
    assert_eq!(result["row"]["FundTicker"], "VWCE");
    assert_has(&result["warnings"], "colums");

    let error = sidecar.refused("get_row", json!({"table": "FundsDataSets"}));
    assert_eq!([&error["code"], &error["refusal"]], [&json!("invalid_arguments"), &json!(true)]);
}

#[test]
fn a_call_that_is_not_json_is_refused_and_the_next_is_answered() {
    let home = Home::demo_without_proposals();
    let mut sidecar = home.sidecar();
    let deep = "[".repeat(200) + &"]".repeat(200);
    let long = format!(r#""{}\udc00""#, "a".repeat(100_000));
    for (id, value) in (900..).zip([r#""\ud83d""#, "NaN", "-Infinity", "1e999", &deep, &long]) {
        let params = format!(
            r#"{{"name": "update_fund", "arguments": {{"id": 1, "fields": {{"Notes": {value}}}}}}}"#
        );
        sidecar.send(format!(
            r#"{{"method": "tools/call", "params": {params}, "jsonrpc": "2.0", "id": {id}}}"#
        ));
        let error = sidecar.response(id)["error"].take();
        assert_eq!(error["code"], -32700, "{value:.20}");
        alpha_tests::assert_has(&error["message"], "not valid JSON, so nothing was done");
    }
    assert_eq!(sidecar.call("list_edits", json!({}))["total"], 0);
    assert_eq!(sidecar.unclaimed.len(), 0);
}
