//! The shapes of lookups on the wire. Their rules, and paging, are tested in `app`.

use alpha_tests::{Home, assert_has};
use serde_json::json;

use crate::each;

const SHOP: &str = "
    CREATE TABLE Tickers (Yahoo TEXT PRIMARY KEY, Name TEXT);
    INSERT INTO Tickers VALUES ('NVDA', 'NVIDIA'), ('A%', 'Percent'), ('AB', 'Plain');
    CREATE TABLE Pairs (B, A, Note, PRIMARY KEY (A, B)) WITHOUT ROWID;
    INSERT INTO Pairs VALUES (1, 2, 'pair');
    CREATE TABLE Salaries (ID INTEGER PRIMARY KEY AUTOINCREMENT, Amount);
    INSERT INTO Salaries VALUES (1, 100);
    CREATE VIEW Pay AS SELECT * FROM Salaries;";

#[test]
fn tables_and_views_are_listed_by_name_without_sqlites_own() {
    let home = Home::with_origin(SHOP);
    assert_eq!(
        home.sidecar().call("list_tables", json!({}))["result"],
        json!([
            {"table": "Pairs", "primary_key": ["A", "B"], "columns": ["B", "A", "Note"], "rows": 1},
            {"table": "Pay", "primary_key": [], "columns": ["ID", "Amount"], "rows": null, "view": true},
            {"table": "Salaries", "primary_key": ["ID"], "columns": ["ID", "Amount"], "rows": 1},
            {"table": "Tickers", "primary_key": ["Yahoo"], "columns": ["Yahoo", "Name"], "rows": 3},
        ])
    );
}

#[test]
fn a_row_is_found_by_its_key_or_by_a_named_column() {
    let home = Home::with_origin(SHOP);
    let mut sidecar = home.sidecar();
    let found = sidecar.call("get_row", json!({"table": "Tickers", "key": "NVDA"}));
    let expected = [json!(true), json!("Tickers"), json!("NVDA")];
    assert_eq!(["found", "table", "key"].map(|key| found[key].clone()), expected);
    assert_eq!(found["row"], json!({"Yahoo": "NVDA", "Name": "NVIDIA"}));

    let missing = sidecar.call("get_row", json!({"table": "Tickers", "key": "nvda"}));
    assert_eq!((&missing["found"], missing.get("row")), (&json!(false), Some(&json!(null))));

    assert_has(&sidecar.refused("get_row", json!({"table": "Pairs", "key": "2"})), "key_column");
    let pair = sidecar.call("get_row", json!({"table": "Pairs", "key": "2", "key_column": "A"}));
    assert_eq!(pair["row"]["Note"], "pair");
}

#[test]
fn every_kind_of_value_travels_without_loss() {
    let home = Home::with_origin(
        "CREATE TABLE T (ID INTEGER PRIMARY KEY, Safe, Big, Real, Inf, Blob, Raw, Nul, Empty, None);
         INSERT INTO T VALUES (1, 9007199254740991, -9007199254740993, 0.1, 9e999, x'00ff',
                               CAST(x'41ff' AS TEXT), 'a' || char(0) || 'b', '', NULL)",
    );
    let mut sidecar = home.sidecar();
    let row = sidecar.call("get_row", json!({"table": "T", "key": "1"}))["row"].take();
    let expected = json!({
        "ID": 1, "Safe": 9_007_199_254_740_991_i64, "Big": "-9007199254740993", "Real": 0.1,
        "Inf": "Infinity", "Blob": {"base64": "AP8="}, "Raw": {"base64": "Qf8="},
        "Nul": "a\0b", "Empty": "", "None": null,
    });
    assert_eq!(row, expected);
    for column in ["Safe", "Big", "Real", "Inf", "Nul", "Empty"] {
        let search = json!({"table": "T", "column": column, "value": row[column]});
        assert_eq!(sidecar.call("find_rows", search)["total"], 1, "{column}");
    }
}

#[test]
fn a_search_and_a_long_cell_are_read_in_parts() {
    let long = "INSERT INTO Tickers VALUES ('LONG', hex(zeroblob(7500)))";
    let home = Home::with_origin(&format!("{SHOP}{long}"));
    let mut sidecar = home.sidecar();
    let search = json!({
        "table": "Tickers", "text": "n", "in_columns": ["Yahoo"], "columns": ["Yahoo"], "offset": 1,
    });
    let found = sidecar.call("search_rows", search);
    assert_eq!([&found["total"], &found["next_offset"]], [&json!(2), &json!(null)]);
    assert_eq!(found["result"], json!([{"Yahoo": "NVDA"}]));

    let first = sidecar.call("get_row", json!({"table": "Tickers", "key": "LONG"}));
    let at = &first["clipped"][0]["next_char_offset"];
    let cell = json!({"table": "Tickers", "key": "LONG", "column": "Name", "char_offset": at});
    let parts = [first["row"]["Name"].clone(), sidecar.call("get_row", cell)["row"]["Name"].take()];
    assert!(parts.iter().flat_map(|part| part.as_str()).collect::<String>() == "0".repeat(15_000));
}

#[test]
fn a_running_sidecar_follows_the_setting_of_permitted_tables() {
    let home = Home::with_origin(SHOP);
    let mut sidecar = home.sidecar();
    let salary = json!({"table": "Salaries", "key": "1"});
    assert_eq!(sidecar.call("get_row", salary.clone())["found"], true);

    home.set("TABLES", "Tickers, Pairs");
    let listed = sidecar.call("list_tables", json!({}));
    assert_eq!(each(&listed["result"], "table"), json!(["Pairs", "Tickers"]));
    assert_eq!(sidecar.refused("get_row", salary)["code"], "unknown_table");
}
