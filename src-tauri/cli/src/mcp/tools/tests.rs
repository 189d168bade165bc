//! Arguments as clients really send them, read by the real tools' parameters.

use alpha_app::Problem;
use serde_json::{Value, json};

use crate::mcp::arguments;

fn read(tool: &str, given: Value) -> Result<Value, Problem> {
    let tool = super::all().into_iter().find(|one| one.name == tool).unwrap();
    Ok(arguments::take(&tool.params, &mut serde_json::from_value(given).unwrap())?.into())
}

#[test]
fn one_layer_of_encoding_is_undone_but_text_is_never_decoded() {
    for (tool, name, sent, expected) in [
        ("find_rows", "limit", json!("2"), json!(2)),
        ("find_rows", "offset", json!(1.0), json!(1)),
        ("find_rows", "columns", json!(r#"["Ticker"]"#), json!(["Ticker"])),
        ("find_rows", "columns", json!("7"), json!(["7"])),
        ("find_rows", "value", json!(1), json!("1")),
        ("find_rows", "value", json!(null), json!(null)),
        ("find_rows", "value", json!("037833100"), json!("037833100")),
        ("find_rows", "value", json!("null"), json!("null")),
        ("find_rows", "value", json!("\"a\""), json!("\"a\"")),
        ("find_rows", "value", json!("1.50"), json!("1.50")),
        ("find_rows", "limit", json!(null), json!(200)),
        ("get_row", "key", json!(23), json!(23)),
        ("get_row", "key_column", json!(null), json!(null)),
        ("update_row", "fields", json!(r#"{"Fee": 1}"#), json!({"Fee": 1})),
        ("update_row", "append_notes", json!("false"), json!(false)),
    ] {
        let mut given = json!({"table": "T", "column": "C", "value": "V", "key": 1, "fields": {}});
        given[name] = sent.clone();
        assert_eq!(read(tool, given).unwrap()[name], expected, "{name}: {sent}");
    }
}

#[test]
fn id_stands_for_fund_id_unless_they_disagree() {
    let fund_id = |given| read("list_materials", given).map(|known| known["fund_id"].clone());
    assert_eq!(fund_id(json!({"id": 23})), Ok(json!(23)));
    assert_eq!(fund_id(json!({"id": 23, "fund_id": "23"})), Ok(json!(23)));
    let problem = fund_id(json!({"id": 22, "fund_id": 23})).unwrap_err();
    assert!(problem.message.contains("given twice"), "{problem}");
}

#[test]
fn every_wrong_argument_is_named_at_once_and_briefly() {
    let given = json!({"table": ["é".repeat(100_000)], "value": "x", "limit": 1001, "offset": -1});
    let problem = read("find_rows", given).unwrap_err();
    assert_eq!(problem.code, "invalid_arguments");
    for part in [
        "`table` must be a string",
        "`column` is required",
        "`limit` must be an integer from 1 to 1000, not 1001",
        "`offset` must be an integer of at least 0",
    ] {
        assert!(problem.message.contains(part), "{problem}");
    }
    assert!(json!(problem).to_string().len() < 1000);
}
