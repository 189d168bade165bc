//! Lookups are exact for any name and any value, and keep to the permitted tables.

use std::time::Duration;

use alpha_app::{Cancel, Limits};
use serde_json::{Value, json};

use crate::scene::{Scene, assert_has, each};

const SHOP: &str = "
    CREATE TABLE Tickers (Yahoo TEXT PRIMARY KEY, Name TEXT);
    INSERT INTO Tickers VALUES ('NVDA', 'NVIDIA'), ('A%', 'Percent'), ('AB', 'Plain'),
        ('037833100', 'With its zero'), ('37833100', 'Without'), ('\"a\"', 'Quoted'), ('a', 'Bare'),
        ('null', 'A word'), ('1.50', 'Two decimals');
    CREATE TABLE Salaries (ID INTEGER PRIMARY KEY AUTOINCREMENT, Amount);
    INSERT INTO Salaries VALUES (1, 100);
    CREATE VIEW Pay AS SELECT * FROM Salaries;";

#[test]
fn awkward_names_and_values_are_just_text() {
    let awkward = [
        "order",
        "two words",
        "say \"hi\"",
        "it's",
        "a.b",
        "[x]",
        "`y`",
        "?1",
        "7",
        "żółć 📈",
        "line\r\nbreak",
        "x\"; DROP TABLE Tickers; --",
        "' OR '1'='1",
    ];
    let tables = awkward.map(|text| {
        let (name, value) = (text.replace('"', "\"\""), text.replace('\'', "''"));
        format!(
            r#"CREATE TABLE "{name}" ("{name}" TEXT PRIMARY KEY);
               INSERT INTO "{name}" VALUES ('{value}'), ('another');"#
        )
    });
    let scene = Scene::with_origin(&(tables.concat() + SHOP));
    for text in awkward {
        let row = json!({ text: text });
        assert_eq!(scene.call("get_row", json!({"table": text, "key": text}))["row"], row);
        let search = json!({"table": text, "column": text, "value": text, "columns": [text]});
        assert_eq!(scene.call("find_rows", search)["result"], json!([row]));
    }
    for value in ["A%", "037833100", "\"a\"", "null", "1.50"] {
        let search = json!({"table": "Tickers", "column": "Yahoo", "value": value});
        assert_eq!(each(&scene.call("find_rows", search)["result"], "Yahoo"), json!([value]));
    }
}

#[test]
fn an_unknown_name_is_refused_with_the_known_ones() {
    let find = |column, columns: &[&str]| json!({"table": "Tickers", "column": column, "value": "Nope", "columns": columns});
    Scene::with_origin(SHOP).check_refusals(&[
        ("get_row", json!({"table": "Stocks", "key": "1"}), "Tickers"),
        // SQLite would read an unknown quoted name as a string, and match every row.
        ("find_rows", find("Nope", &[]), "Yahoo"),
        ("find_rows", find("Yahoo", &["Absent"]), "Absent"),
    ]);
}

#[test]
fn a_table_outside_the_setting_cannot_be_reached_by_any_spelling_or_tool() {
    let mut scene = Scene::with_origin(SHOP);
    let profile = "[tables.Salaries]\nnew_rows = true\ncolumns = { Amount = \"number\" }";
    std::fs::write(&scene.desk.settings().profile, profile).unwrap();
    assert_eq!(scene.call("get_row", json!({"table": "Salaries", "key": "1"}))["found"], true);

    scene.permit_only(&["Tickers"]);
    assert_eq!(each(&scene.call("list_tables", json!({}))["result"], "table"), json!(["Tickers"]));
    for table in ["Salaries", "salaries", "main.Salaries", "Pay", "sqlite_master", "sqlite_dbpage"]
    {
        let cases = [
            ("get_row", json!({"table": table, "key": "1", "key_column": "ID"})),
            ("find_rows", json!({"table": table, "column": "ID", "value": "1"})),
            ("search_rows", json!({"table": table, "text": "100"})),
            ("describe_table", json!({"table": table})),
            ("update_row", json!({"table": table, "key": 1, "fields": {"Amount": 1}})),
            ("add_row", json!({"table": table, "fields": {"Amount": 1}})),
            ("list_edits", json!({"table": table})),
        ];
        scene.check_refusals(&cases.map(|(tool, arguments)| (tool, arguments, "unknown_table")));
    }
    let problem = scene.refused("get_row", json!({"table": "Stocks", "key": "1"}));
    assert!(!problem.to_string().contains("Salaries"), "{problem}");
}

#[test]
fn a_lookup_reads_views_and_tells_null_from_empty() {
    let scene = Scene::with_origin(
        "CREATE TABLE Bond (Id INTEGER PRIMARY KEY, Isin);
         INSERT INTO Bond VALUES (1, ''), (2, NULL), (3, NULL), (4, 'X');
         CREATE VIEW Coded AS SELECT Id, Isin FROM Bond WHERE Isin != ''",
    );
    let find = |table, value| {
        scene.call("find_rows", json!({"table": table, "column": "Isin", "value": value}))
    };
    let empty = find("Bond", json!(""));
    assert_eq!([&empty["total"], &empty["nulls_left_out"]], [1, 2]);
    assert_eq!(find("Bond", json!(null))["total"], 2);
    assert_eq!(find("Coded", json!("X"))["total"], 1);
    assert_has(&scene.call("list_tables", json!({})), "Coded");
}

#[test]
fn a_search_finds_words_in_any_case_with_edits_laid_over() {
    let scene = Scene::sample();
    scene.propose(1, json!({"IndexName": "Żółć 100% index"}));
    let check = |mut search: Value, tickers: &[&str], total: u64| {
        (search["table"], search["columns"]) = (json!("fundsdatasets"), json!(["FundTicker"]));
        let found = scene.call("search_rows", search.clone());
        let found = json!([each(&found["result"], "FundTicker"), found["total"]]);
        assert_eq!(found, json!([tickers, total]), "{search}");
    };
    check(json!({"text": "all-WORLD ireland"}), &["VWRD", "VWCE"], 2);
    check(json!({"text": "all-world", "limit": 1, "offset": 1}), &["VWCE"], 2);
    check(json!({"text": "ŻÓŁĆ"}), &["IVV"], 1);
    check(json!({"text": "%"}), &["IVV"], 1);
    check(json!({"text": "ireland", "in_columns": ["FundName"]}), &[], 0);
    let blank = json!({"table": "Tickers", "text": " "});
    assert_eq!(scene.refused("search_rows", blank).code, "bad_argument");
}

#[test]
fn both_searches_say_why_they_stopped() {
    let scene = Scene::with_origin(
        "CREATE TABLE FundsDataSets (ID INTEGER PRIMARY KEY); INSERT INTO FundsDataSets VALUES (1)",
    );
    scene.sync();
    let cancelled = Cancel::default();
    cancelled.cancel();
    for (limits, code) in [
        (Limits::new(&cancelled, Duration::MAX), "cancelled"),
        (Limits::new(&Cancel::default(), Duration::ZERO), "timed_out"),
    ] {
        for tool in ["search_rows", "search_materials"] {
            let search = json!({"table": "FundsDataSets", "text": "absent"});
            assert_eq!(scene.call_within(&limits, tool, search).unwrap_err().code, code, "{tool}");
        }
    }
}
