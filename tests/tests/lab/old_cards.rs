//! `cards import`, on the two layouts that the Python tool's ledger is likely to have.

use std::fs;

use alpha_tests::{Home, assert_has};
use serde_json::json;

use crate::each;

#[test]
fn cards_come_over_from_columns_or_from_json_and_the_rest_is_named() {
    let content = json!({
        "title": "Calm it", "evidence_level": "TRAINING", "applicable_data_types": ["MATRIX"], "prerequisites": ["A result"],
        "diagnostic_signals": ["Flips"], "allowed_repair_actions": ["Smooth"], "prohibited_actions": ["Guess"],
        "stop_condition": "Sharpe halves", "status": "draft",
    });
    let keys = content.as_object().unwrap().keys().filter(|key| *key != "status");
    let spread = keys
        .map(|key| format!("'{content}' ->> '{key}' AS {key}_json"))
        .collect::<Vec<_>>()
        .join(", ");
    for columns in [format!("'{content}' AS payload"), spread] {
        let home = Home::new();
        let file = home.working_folder().join("old.db");
        let old = rusqlite::Connection::open(&file).unwrap();
        old.execute_batch(&format!(
            "PRAGMA journal_mode = WAL;
             CREATE TABLE method_cards AS SELECT column1 AS card_id, 2 AS version, column2 AS status, column3 AS approved_by,
                 '2026-03-01 10:00:00.000000' AS approved_at, 'x' AS colour, {columns}
             FROM (VALUES ('MC-A', 'APPROVED', 'Reviewer'), ('MC-B', 'approved', NULL), ('!', 'draft', NULL))"
        ))
        .unwrap();
        let files = || {
            ["old.db", "old.db-wal"].map(|name| fs::read(home.working_folder().join(name)).unwrap())
        };
        let before = files();

        let imported = home.lab("cards import --from old.db").ok().json();
        assert_eq!(
            json!([imported["imported"], imported["skipped"], imported["unmapped_columns"]]),
            json!([2, 1, ["colour"]])
        );
        assert_has(&imported["notes"], "Row 2 names no reviewer");
        let cards = home.lab("cards list").ok().json();
        assert_eq!(each(cards.as_array().unwrap(), "status"), json!(["approved", "draft"]));
        assert_eq!(home.lab("cards import --from old.db").ok().json()["unchanged"], 2);
        assert_eq!(files(), before);
    }
}

#[test]
fn a_file_that_is_no_such_ledger_is_named() {
    let home = Home::new();
    home.write("letter.db", "Dear reader, this is not a database at all.".repeat(9));
    home.lab("cards import --from letter.db").refused("letter.db cannot be used");
    home.lab("cards import --from none.db").refused("none.db");
}
