//! Importing cards, from the two layouts that the Python tool's ledger is likely to have.

use std::fs;

use alpha_research::CardStatus::{Approved, Draft};
use rusqlite::Connection;
use serde_json::json;

use crate::empty_lab;
use crate::replay::{assert_refused, write};

#[test]
fn cards_come_over_from_columns_or_from_json_and_the_rest_is_named() {
    let content = json!({
        "title": "Calm it", "evidence_level": "TRAINING", "applicable_data_types": ["MATRIX"],
        "prerequisites": ["A result"], "diagnostic_signals": ["Flips"],
        "allowed_repair_actions": ["Smooth"], "prohibited_actions": ["Guess"],
        "stop_condition": "Sharpe halves", "status": "draft",
    });
    let keys = content.as_object().unwrap().keys().filter(|key| *key != "status");
    let spread = Vec::from_iter(keys.map(|key| format!("'{content}' ->> '{key}' AS {key}_json")));
    for columns in [format!("'{content}' AS payload"), spread.join(", ")] {
        let (lab, folder) = empty_lab();
        let file = folder.path().join("old.db");
        let old = Connection::open(&file).unwrap();
        old.execute_batch(&format!(
            "PRAGMA journal_mode = WAL;
             CREATE TABLE method_cards AS
             SELECT column1 AS card_id, 2 AS version, column2 AS status, column3 AS approved_by,
                    '2026-03-01 10:00:00.000000' AS approved_at, 'x' AS colour, {columns}
             FROM (VALUES ('MC-A', 'APPROVED', 'Reviewer'), ('MC-B', 'approved', NULL), ('!', 'draft', NULL))"
        ))
        .unwrap();
        let files =
            || ["old.db", "old.db-wal"].map(|name| fs::read(folder.path().join(name)).unwrap());
        let before = files();

        let report = lab.cards().import(&file).unwrap();
        assert_eq!((report.imported, report.skipped), (2, 1));
        assert_eq!(report.unmapped_columns, ["colour".into()].into());
        assert!(report.notes[0].starts_with("Row 2 names no reviewer"), "{:?}", report.notes);
        let cards = lab.cards().list(None).unwrap();
        assert_eq!(Vec::from_iter(cards.iter().map(|card| card.status)), [Approved, Draft]);
        assert_eq!(lab.cards().import(&file).unwrap().unchanged, 2);
        assert_eq!(files(), before);
    }
}

#[test]
fn a_file_that_is_no_such_ledger_is_named() {
    let (lab, folder) = empty_lab();
    let letter =
        write(&folder, "letter.db", "Dear reader, this is not a database at all.".repeat(9));
    assert_refused(lab.cards().import(&letter), "letter.db cannot be used");
    assert_refused(lab.cards().import(&folder.path().join("none.db")), "none.db");
}
