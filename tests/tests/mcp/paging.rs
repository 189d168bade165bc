//! A result is never cut silently, and whatever was left out can be read.

use alpha_tests::{Home, Sidecar, VWCE, assert_has};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::{each, get_fund};

/// The strictest client cuts a longer result without telling anyone.
const CLIENT_LIMIT: usize = 12_000;

/// Takes several times its own length in JSON, and has characters of one to four bytes.
const AWKWARD: &str = "a\"\\\n\u{1}é€📈";

/// A table of `count` rows numbered from 1, whose even rows are of the kind `even`.
fn numbered(count: u32, text: &str) -> Home {
    Home::with_origin(&format!(
        "CREATE TABLE T (ID INTEGER PRIMARY KEY, Kind, Text);
         WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n LIMIT {count})
         INSERT INTO T SELECT i, iif(i % 2, 'odd', 'even'), {text} FROM n"
    ))
}

fn even_rows() -> Value {
    json!({"table": "T", "column": "Kind", "value": "even"})
}

#[track_caller]
fn call_within_limit(sidecar: &mut Sidecar, tool: &str, arguments: &Value) -> Value {
    let result = sidecar.call(tool, arguments.clone());
    let chars = result.to_string().chars().count();
    assert!(chars < CLIENT_LIMIT, "{tool} returned {chars} characters");
    result
}

/// Follows `next_offset` to the end.
fn pages(sidecar: &mut Sidecar, mut search: Value) -> Vec<Value> {
    let mut pages = Vec::new();
    loop {
        let page = call_within_limit(sidecar, "find_rows", &search);
        assert_eq!(page["truncated"], !page["next_offset"].is_null());
        search["offset"] = page["next_offset"].clone();
        pages.push(page);
        if search["offset"].is_null() {
            return pages;
        }
    }
}

/// Follows `next_char_offset` to the end of the one cell that `arguments` ask for.
fn parts(sidecar: &mut Sidecar, tool: &str, mut arguments: Value) -> Vec<Value> {
    let mut parts = Vec::new();
    loop {
        let result = call_within_limit(sidecar, tool, &arguments);
        let row = result.get("row").unwrap_or(&result["result"][0]);
        parts.extend(row.as_object().expect("a row").values().cloned());
        arguments["char_offset"] = result["clipped"][0]["next_char_offset"].clone();
        if arguments["char_offset"].is_null() {
            return parts;
        }
    }
}

fn joined(parts: &[Value]) -> String {
    parts.iter().map(|part| part.as_str().expect("text")).collect()
}

#[test]
fn pages_hold_every_match_once_and_in_order() {
    let home = numbered(1500, "hex(randomblob(i % 300))");
    let pages = pages(&mut home.sidecar(), even_rows());
    assert!(pages.len() > 10);
    assert!(pages.iter().all(|page| page["total"] == 750 && page["clipped"] == json!([])));
    let rows: Value =
        pages.iter().flat_map(|page| page["result"].as_array()).flatten().cloned().collect();
    assert_eq!(each(&rows, "ID"), (2..=1500).step_by(2).collect::<Value>());
}

#[test]
fn a_limit_that_leaves_rows_out_says_so() {
    let home = numbered(500, "NULL");
    let mut sidecar = home.sidecar();
    let mut outline = |limit: Option<u32>, offset: u32| {
        let mut search = even_rows();
        (search["columns"], search["limit"]) = (json!(["ID"]), limit.into());
        search["offset"] = offset.into();
        let page = sidecar.call("find_rows", search);
        assert_eq!(page["total"], 250);
        json!([page["result"].as_array().unwrap().len(), page["truncated"], page["next_offset"]])
    };
    assert_eq!(outline(None, 0), json!([200, true, 200]));
    assert_eq!(outline(Some(249), 0), json!([249, true, 249]));
    assert_eq!(outline(Some(250), 0), json!([250, false, null]));
    assert_eq!(outline(Some(1), 249), json!([1, false, null]));
    assert_eq!(outline(None, 9000), json!([0, false, null]));
}

#[test]
fn a_row_too_large_for_a_page_gets_one_to_itself_with_its_short_cells_whole() {
    let home = numbered(6, "iif(i = 4, hex(zeroblob(20000)), 'short')");
    let pages = pages(&mut home.sidecar(), even_rows());
    let ids: Value = pages.iter().map(|page| each(&page["result"], "ID")).collect();
    assert_eq!(ids, json!([[2], [4], [6]]));

    let (row, clipped) = (&pages[1]["result"][0], &pages[1]["clipped"]);
    let shown = row["Text"].as_str().unwrap().len();
    assert_eq!(row["Kind"], "even");
    let expected = json!([{"column": "Text", "total_chars": 40_000, "next_char_offset": shown}]);
    assert_eq!(*clipped, expected);
    assert_has(&pages[1]["note"], "char_offset");
}

#[test]
fn a_clipped_cell_can_be_read_to_its_end_with_either_tool() {
    let text = AWKWARD.repeat(3000);
    let home = numbered(4, &format!("iif(i = 4, '{text}', 'another row')"));
    let mut sidecar = home.sidecar();
    let mut second_match = even_rows();
    (second_match["columns"], second_match["offset"]) = (json!(["Text"]), json!(1));
    let by_key = json!({"table": "T", "key": "4", "column": "Text"});
    for (tool, arguments) in [("get_row", by_key), ("find_rows", second_match)] {
        let parts = parts(&mut sidecar, tool, arguments);
        assert!(parts.len() > 3 && joined(&parts) == text, "{tool}");
    }
}

#[test]
fn the_parts_of_a_blob_join_as_base64() {
    let bytes: Vec<u8> = (0..=250).cycle().take(25_000).collect();
    let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    let home = numbered(1, &format!("x'{hex}'"));
    let cell = json!({"table": "T", "key": "1", "column": "Text"});
    let parts = parts(&mut home.sidecar(), "get_row", cell);
    let parts: Vec<_> = parts.iter().map(|part| part["base64"].clone()).collect();
    assert!(parts.len() > 1 && joined(&parts) == BASE64_STANDARD.encode(bytes));
}

#[test]
fn a_long_proposal_is_confirmed_briefly_and_read_back_whole() {
    let home = Home::demo_without_proposals();
    let mut sidecar = home.sidecar();
    let name = AWKWARD.repeat(3000);
    let proposal = json!({"fund_id": VWCE, "fields": {"IndexName": name}});
    let result = call_within_limit(&mut sidecar, "update_fund", &proposal);
    assert_eq!(each(&result["clipped"], "column"), json!(["IndexName"]));

    assert_eq!(each(&get_fund(&mut sidecar, VWCE)["clipped"], "column"), json!(["IndexName"]));
    let cell = json!({"table": "FundsDataSets", "key": VWCE, "column": "IndexName"});
    assert!(joined(&parts(&mut sidecar, "get_row", cell)) == name);
}

#[test]
fn every_cut_cell_of_a_wide_row_is_named() {
    let names: Vec<_> = (1..=40).map(|number| format!("C{number}")).collect();
    let cells: String = names.iter().map(|name| format!(", hex(zeroblob(500)) {name}")).collect();
    let home = Home::with_origin(&format!("CREATE TABLE T AS SELECT 1 ID{cells}"));
    let row = json!({"table": "T", "key": "1", "key_column": "ID"});
    let result = call_within_limit(&mut home.sidecar(), "get_row", &row);
    assert_eq!(each(&result["clipped"], "column"), json!(names));
}

#[test]
fn a_key_that_several_rows_share_says_how_many() {
    let home = numbered(6, "NULL");
    let row = json!({"table": "T", "key": "even", "key_column": "Kind"});
    let result = home.sidecar().call("get_row", row);
    assert_eq!((&result["row"]["ID"], &result["matches"]), (&json!(2), &json!(3)));
}

#[test]
fn reading_on_needs_one_column() {
    let home = numbered(1, "'text'");
    let whole_row = json!({"table": "T", "key": "1", "char_offset": 2});
    assert_has(&home.sidecar().refused("get_row", whole_row)["message"], "one column");
}
