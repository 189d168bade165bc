//! A result is never cut silently, and whatever was left out can be read.

use base64::prelude::{BASE64_STANDARD, Engine};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::scene::{Scene, VWCE, assert_has, each};

/// The strictest client cuts a longer result without telling anyone.
const CLIENT_LIMIT: usize = 12_000;
/// Takes several times its own length in JSON, and has characters of one to four bytes.
const AWKWARD: &str = "a\"\\\n\u{1}é€📈";

/// A table of `count` rows numbered from 1, whose even rows are of the kind `even`.
fn numbered(count: usize, text: &str) -> Scene {
    Scene::with_origin(&format!(
        "CREATE TABLE T (ID INTEGER PRIMARY KEY, Kind, Text);
         WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n LIMIT {count})
         INSERT INTO T SELECT i, iif(i % 2, 'odd', 'even'), {text} FROM n"
    ))
}

fn even_rows() -> Value {
    json!({"table": "T", "column": "Kind", "value": "even"})
}

#[track_caller]
fn call_within_limit(scene: &Scene, tool: &str, arguments: &Value) -> Value {
    let result = scene.call(tool, arguments.clone());
    let chars = result.to_string().chars().count();
    assert!(chars < CLIENT_LIMIT, "{tool} returned {chars} characters");
    result
}

/// Follows `next_offset` to the end.
fn pages(scene: &Scene, tool: &str, mut search: Value) -> Vec<Value> {
    let mut pages = Vec::new();
    loop {
        let page = call_within_limit(scene, tool, &search);
        assert_eq!(page["truncated"], !page["next_offset"].is_null());
        search["offset"] = page["next_offset"].clone();
        pages.push(page);
        if search["offset"].is_null() {
            return pages;
        }
    }
}

fn ids(pages: &[Value]) -> Value {
    let rows = pages.iter().flat_map(|page| page["result"].as_array().unwrap());
    rows.map(|row| row["ID"].clone()).collect()
}

/// Follows `next_char_offset` to the end of the one cell that `arguments` ask for.
fn parts(scene: &Scene, tool: &str, mut arguments: Value) -> Vec<String> {
    let mut parts = Vec::new();
    loop {
        let result = call_within_limit(scene, tool, &arguments);
        let row = result.get("row").unwrap_or(&result["result"][0]);
        let text = |cell: &Value| cell.get("base64").unwrap_or(cell).as_str().unwrap().to_owned();
        parts.extend(row.as_object().unwrap().values().map(text));
        arguments["char_offset"] = result["clipped"][0]["next_char_offset"].clone();
        if arguments["char_offset"].is_null() {
            return parts;
        }
    }
}

/// The parts in which each tool gives a cell that holds this SQL value.
fn parts_by_either_tool(value: &str) -> [Vec<String>; 2] {
    let scene = numbered(4, &format!("iif(i = 4, {value}, 'another row')"));
    let mut second_match = even_rows();
    (second_match["columns"], second_match["offset"]) = (json!(["Text"]), json!(1));
    let by_key = json!({"table": "T", "key": "4", "column": "Text"});
    [parts(&scene, "get_row", by_key), parts(&scene, "find_rows", second_match)]
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(16))]

    #[test]
    fn pages_hold_every_match_once_and_in_order_whatever_the_rows_sizes(
        sizes in vec(prop_oneof![8 => 0..400_u32, 1 => 4_000..12_000_u32], 1..120),
        limit in 1..80_u32,
    ) {
        let size = format!("'{}' ->> (i - 1)", json!(sizes));
        let scene = numbered(sizes.len(), &format!("hex(zeroblob({size}))"));
        let words = json!({"table": "T", "text": "even"});
        for (tool, mut search) in [("find_rows", even_rows()), ("search_rows", words)] {
            search["limit"] = limit.into();
            let pages = pages(&scene, tool, search);
            prop_assert_eq!(ids(&pages), (2..=sizes.len()).step_by(2).collect::<Value>());
            prop_assert!(pages.iter().all(|page| page["total"] == sizes.len() / 2));
        }
    }

    #[test]
    fn the_parts_of_any_text_join_to_that_text(piece in "[^\0]{1,12}", times in 1..3000_usize) {
        let text = piece.repeat(times);
        for parts in parts_by_either_tool(&quoted(&text)) {
            prop_assert!(parts.concat() == text);
        }
    }
}

#[test]
fn rows_that_fit_a_page_are_never_clipped() {
    let pages = pages(&numbered(1500, "hex(zeroblob(i % 300))"), "find_rows", even_rows());
    assert!(pages.len() > 10);
    assert!(pages.iter().all(|page| page["total"] == 750 && page["clipped"] == json!([])));
    assert_eq!(ids(&pages), (2..=1500).step_by(2).collect::<Value>());
}

#[test]
fn a_limit_that_leaves_rows_out_says_so() {
    let scene = numbered(500, "NULL");
    for (limit, offset, rows, next_offset) in [
        (200, 0, 200, Some(200)),
        (249, 0, 249, Some(249)),
        (250, 0, 250, None),
        (1, 249, 1, None),
        (200, 9000, 0, None),
    ] {
        let mut search = even_rows();
        search["columns"] = json!(["ID"]);
        (search["limit"], search["offset"]) = (limit.into(), offset.into());
        let page = scene.call("find_rows", search);
        let shown = page["result"].as_array().unwrap().len();
        assert_eq!(
            json!([page["total"], shown, page["truncated"], page["next_offset"]]),
            json!([250, rows, next_offset.is_some(), next_offset])
        );
    }
}

#[test]
fn a_row_too_large_for_a_page_gets_one_to_itself_with_its_short_cells_whole() {
    let scene = numbered(6, "iif(i = 4, hex(zeroblob(20000)), 'short')");
    let pages = pages(&scene, "find_rows", even_rows());
    assert_eq!(pages.chunks(1).map(ids).collect::<Value>(), json!([[2], [4], [6]]));

    let (row, clipped) = (&pages[1]["result"][0], &pages[1]["clipped"]);
    let shown = row["Text"].as_str().unwrap().len();
    assert_eq!(row["Kind"], "even");
    let expected = json!([{"column": "Text", "total_chars": 40_000, "next_char_offset": shown}]);
    assert_eq!(*clipped, expected);
    assert_has(&pages[1]["note"], "char_offset");
}

#[test]
fn long_text_and_a_long_blob_come_in_parts_that_join() {
    let (text, bytes) = (AWKWARD.repeat(3000), Vec::from_iter((0..=250).cycle().take(25_000)));
    let hex: String = bytes.iter().map(|byte: &u8| format!("{byte:02x}")).collect();
    for (value, whole) in
        [(quoted(&text), text), (format!("x'{hex}'"), BASE64_STANDARD.encode(bytes))]
    {
        for parts in parts_by_either_tool(&value) {
            assert!(parts.len() > 3 && parts.concat() == whole);
        }
    }
}

#[test]
fn a_long_proposal_is_confirmed_briefly_and_read_back_whole() {
    let (scene, name) = (Scene::sample(), AWKWARD.repeat(3000));
    let proposal = json!({"fund_id": VWCE, "fields": {"IndexName": name}});
    let result = call_within_limit(&scene, "update_fund", &proposal);
    assert_eq!(each(&result["clipped"], "column"), json!(["IndexName"]));

    assert_eq!(each(&scene.fund(VWCE)["clipped"], "column"), json!(["IndexName"]));
    let cell = json!({"table": "FundsDataSets", "key": VWCE, "column": "IndexName"});
    assert!(parts(&scene, "get_row", cell).concat() == name);
}

#[test]
fn every_cut_cell_of_a_wide_row_is_named() {
    let names: Vec<_> = (1..=40).map(|number| format!("C{number}")).collect();
    let cells: String = names.iter().map(|name| format!(", hex(zeroblob(500)) {name}")).collect();
    let scene = Scene::with_origin(&format!("CREATE TABLE T AS SELECT 1 ID{cells}"));
    let row = json!({"table": "T", "key": "1", "key_column": "ID"});
    let result = call_within_limit(&scene, "get_row", &row);
    assert_eq!(each(&result["clipped"], "column"), json!(names));
}

#[test]
fn a_key_that_several_rows_share_says_how_many() {
    let row = json!({"table": "T", "key": "even", "key_column": "Kind"});
    let result = numbered(6, "NULL").call("get_row", row);
    assert_eq!([&result["row"]["ID"], &result["matches"]], [2, 3]);
}

#[test]
fn reading_on_needs_one_column() {
    let whole_row = json!({"table": "T", "key": "1", "char_offset": 2});
    assert_has(&numbered(1, "'text'").refused("get_row", whole_row).message, "one column");
}
