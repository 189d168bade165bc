//! `list_tables`, `get_row` and `find_rows` are exact for any name and any value.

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
    let home = Home::with_origin(&(tables.concat() + SHOP));
    let mut sidecar = home.sidecar();
    for text in awkward {
        let row = json!({ text: text });
        assert_eq!(sidecar.call("get_row", json!({"table": text, "key": text}))["row"], row);
        let search = json!({"table": text, "column": text, "value": text, "columns": [text]});
        assert_eq!(sidecar.call("find_rows", search)["result"], json!([row]));
    }
    let search = json!({"table": "Tickers", "column": "Yahoo", "value": "A%"});
    assert_eq!(each(&sidecar.call("find_rows", search)["result"], "Name"), json!(["Percent"]));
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
fn an_unknown_name_is_refused_with_the_known_ones() {
    let home = Home::with_origin(SHOP);
    let mut sidecar = home.sidecar();
    assert_has(&sidecar.refused("get_row", json!({"table": "Stocks", "key": "1"})), "Tickers");
    // SQLite would read an unknown quoted name as a string, and match every row.
    let search = json!({"table": "Tickers", "column": "Nope", "value": "Nope"});
    assert_has(&sidecar.refused("find_rows", search), "Yahoo");
    let search = json!({"table": "Tickers", "column": "Yahoo", "value": "AB", "columns": ["Nope"]});
    assert_has(&sidecar.refused("find_rows", search), "Nope");
}

#[test]
fn tables_outside_the_setting_cannot_be_reached_by_any_spelling() {
    let home = Home::with_origin(SHOP);
    let mut sidecar = home.sidecar();
    sidecar.call("get_row", json!({"table": "Salaries", "key": "1"}));

    home.set("TABLES", "Tickers, Pairs");
    let listed = sidecar.call("list_tables", json!({}));
    assert_eq!(each(&listed["result"], "table"), json!(["Pairs", "Tickers"]));
    for table in ["Salaries", "salaries", "main.Salaries", "Pay", "sqlite_master", "sqlite_dbpage"]
    {
        sidecar.refused("get_row", json!({"table": table, "key": "1", "key_column": "ID"}));
        sidecar.refused("find_rows", json!({"table": table, "column": "ID", "value": "1"}));
    }
    let error = sidecar.refused("get_row", json!({"table": "Stocks", "key": "1"}));
    assert!(!error.to_string().contains("Salaries"), "{error}");
}
