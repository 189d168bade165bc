//! Arguments as clients really send them.

use alpha_tests::{Home, VWCE, VWCE_ISIN, assert_has};
use serde_json::{Value, json};

use crate::each;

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
fn a_key_may_be_a_number_and_null_means_absent() {
    let home = Home::demo_without_proposals();
    let arguments = json!({"table": "FundsDataSets", "key": VWCE, "key_column": null});
    assert_eq!(home.sidecar().call("get_row", arguments)["row"]["FundTicker"], "VWCE");
}

#[test]
fn text_is_never_decoded() {
    let home = Home::with_origin(
        r#"CREATE TABLE T (ID INTEGER PRIMARY KEY, Code TEXT, "7" TEXT);
           INSERT INTO T (Code) VALUES ('037833100'), ('37833100'), ('null'), ('"a"'), ('a'), ('1.50')"#,
    );
    let mut sidecar = home.sidecar();
    for (id, value) in [(1, "037833100"), (3, "null"), (4, "\"a\""), (6, "1.50")] {
        let found =
            sidecar.call("find_rows", json!({"table": "T", "column": "Code", "value": value}));
        assert_eq!(each(&found["result"], "ID"), json!([id]), "{value}");
    }
    let one_column = json!({"table": "T", "column": "ID", "value": 1, "columns": "7"});
    assert_eq!(sidecar.call("find_rows", one_column)["result"], json!([{"7": null}]));
}

#[test]
fn id_stands_for_fund_id_unless_they_disagree() {
    let home = Home::demo_without_proposals();
    let mut sidecar = home.sidecar();
    let fields = json!({"ISIN": VWCE_ISIN});
    let error = sidecar.refused("update_fund", json!({"id": 22, "fund_id": 23, "fields": fields}));
    assert_has(&error["message"], "given twice");
    assert_eq!(sidecar.call("update_fund", json!({"id": VWCE, "fields": fields}))["id"], VWCE);
}

#[test]
fn every_wrong_argument_is_named_at_once_and_briefly() {
    let home = Home::demo_without_proposals();
    let huge = Value::from_iter(["é".repeat(100_000)]);
    let arguments = json!({"table": huge, "value": "x", "limit": 1001, "offset": -1});
    let error = home.sidecar().refused("find_rows", arguments);
    assert_eq!(error["code"], "invalid_arguments");
    for part in [
        "`table` must be a string",
        "`column` is required",
        "`limit` must be an integer from 1 to 1000, not 1001",
        "`offset` must be an integer of at least 0",
    ] {
        assert_has(&error["message"], part);
    }
    assert!(error.to_string().len() < 1000);
}

#[test]
fn an_unknown_argument_is_ignored_aloud() {
    let home = Home::demo_without_proposals();
    let arguments = json!({"table": "FundsDataSets", "key": "23", "colums": ["ID"]});
    let result = home.sidecar().call("get_row", arguments);
    assert_eq!(result["found"], true);
    assert_has(&result["warnings"], "colums");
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
