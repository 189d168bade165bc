//! Edits that travel in a file: in a copy of the database, or from the Python tool.

use std::fs;

use alpha_tests::{Home, Output, VWCE, VWCE_ISIN, assert_has};
use rusqlite::Connection;
use serde_json::{Value, json};

use crate::{error_code, with_approval};

fn summary(home: &Home) -> Vec<String> {
    let line = |edit: &Value| {
        format!("{} {} {}", edit["key"], edit["column"], edit["state"]).replace('"', "")
    };
    home.edits().iter().map(line).collect()
}

#[test]
fn a_copy_holds_the_approved_edits_and_colleagues_latest_work() {
    let (home, id) = with_approval();
    home.propose(VWCE, json!({"IndexName": "Not approved"}));
    home.at_origin("UPDATE FundsDataSets SET RIC = 'LATEST' WHERE ID = 23");
    let save = |to: &std::path::Path| {
        Output::of(home.command(["pending", "copy", "--json", "--to"]).arg(to))
    };
    let copy = home.user_folder().join("upload.db");
    assert_eq!(save(&copy).ok().json()["applied"], 1);
    assert_eq!(fs::read_dir(home.user_folder()).unwrap().count(), 1, "it is one file");
    let cells = "SELECT concat_ws(' ', ISIN, IndexName, RIC) FROM FundsDataSets WHERE ID = 23";
    let found: String =
        Connection::open(&copy).unwrap().query_one(cells, [], |row| row.get(0)).unwrap();
    assert_eq!(found, format!("{VWCE_ISIN} LATEST"));
    for own in [home.origin(), home.replica()] {
        assert_eq!(error_code(&save(&own)), "own_file");
    }

    fs::copy(copy, home.origin()).unwrap();
    home.run(["sync"]).ok();
    assert_eq!(home.edit(&id)["state"], "landed");
    assert_has(
        &home.set("DB_LOCAL", home.replica()).run(["status"]).ok().stderr,
        "no longer written into",
    );
}

/// Leaves a home as the Python tool would, and returns its script.
fn after_the_python_tool(home: &Home, newline: &str) -> String {
    let edits = [
        (23, "ISIN", Value::Null, json!(VWCE_ISIN)),
        (1, "Notes", json!("Old "), json!("Old\nIt's new\nUPDATE on two lines")),
        (2, "IndexName", Value::Null, json!("First try")),
        (2, "IndexName", json!("First try"), json!("Second try")),
        (3, "Processed", json!(0), json!(1)),
        (4, "IndexName", Value::Null, json!("Ours")),
        (5, "IndexName", Value::Null, json!("For a row that is gone")),
    ];
    home.at_origin("UPDATE FundsDataSets SET Notes = 'Old ' WHERE ID = 1");
    home.run(["sync"]).ok();
    let long_gone = r#"{"at": "2025-01-01 09:00:00", "table": "FundsDataSets", "ID": 23, "changes": {"ISIN": {"before": "STALE", "after": "IE00BK5BQT80"}, "RIC": {"before": null, "after": "OLD"}}, "sources": []}"#;
    let (mut script, mut log) = (String::new(), format!("{long_gone}\nnot JSON\n"));
    for (minute, (id, column, before, after)) in edits.into_iter().enumerate() {
        let at = format!("2026-03-04 10:0{minute}:00");
        let literal = after
            .as_str()
            .map_or(after.to_string(), |text| format!("'{}'", text.replace('\'', "''")));
        script += &format!(
            "-- {at} FundsDataSets ID={id}\nUPDATE \"FundsDataSets\" SET \"{column}\" = {literal} WHERE \"ID\" = {id};\n"
        );
        let changes = json!({column: {"before": before, "after": after}});
        log += &format!(
            "{}\n",
            json!({"at": at, "table": "FundsDataSets", "ID": id, "changes": changes, "sources": ["https://example.com/old.pdf"]})
        );
    }
    Connection::open(home.replica()).unwrap().execute_batch(&script).unwrap();
    let beside = |suffix| home.path().join(format!("Global.db{suffix}"));
    for ours in [".hashes", ".sync.json", ".review.db"] {
        fs::remove_file(beside(ours)).unwrap();
    }
    let script = script.replace('\n', newline);
    fs::write(beside(".pending.sql"), &script).unwrap();
    fs::write(beside(".audit.jsonl"), log.replace('\n', newline)).unwrap();
    script
}

#[test]
fn the_python_tools_edits_are_imported_once_and_judged_against_the_origin() {
    for newline in ["\n", "\r\n"] {
        let home = Home::demo_without_proposals();
        let script = after_the_python_tool(&home, newline);
        let log = fs::read(home.path().join("Global.db.audit.jsonl")).unwrap();
        home.at_origin(
            "UPDATE FundsDataSets SET Notes = 'Old' || char(10) || 'A colleague' WHERE ID = 1;
             UPDATE FundsDataSets SET Processed = 1 WHERE ID = 3;
             UPDATE FundsDataSets SET IndexName = 'Theirs' WHERE ID = 4;
             UPDATE FundsDataSets SET FundTickerUnique = 'NEW' WHERE ID = 5",
        );
        assert_has(&home.run(["sync"]).stderr, "pending import");

        let imported = home.run(["pending", "import", "--json"]).ok().json();
        assert_eq!(fs::read_to_string(imported["original"].as_str().unwrap()).unwrap(), script);
        let expected = [
            "23 ISIN proposed",
            "1 Notes proposed",
            "2 IndexName superseded",
            "2 IndexName proposed",
            "3 Processed landed",
            "4 IndexName conflict",
            "5 IndexName conflict",
        ];
        assert_eq!(summary(&home), expected);
        assert_eq!(
            [&home.edit("1")["before"], &home.edit("1")["sources"][0]],
            [&Value::Null, &json!("https://example.com/old.pdf")]
        );
        assert_eq!(fs::read(home.path().join("Global.db.audit.jsonl")).unwrap(), log);

        home.run(["review", "reject", "1", "--reviewer", "R"]).ok();
        fs::write(home.path().join("Global.db.pending.sql"), &script).unwrap();
        assert_eq!(home.run(["pending", "import", "--json"]).ok().json()["imported"], 0);
        home.run(["review", "approve", "--all", "--reviewer", "R"]).ok();
        home.set("PUBLISH", "on").run(["publish"]).ok();
        assert_eq!(
            home.origin_cell(1, "Notes"),
            Some("Old\nA colleague\nIt's new\nUPDATE on two lines".to_owned())
        );
    }
}

#[test]
fn an_import_that_cannot_sync_or_parse_changes_nothing() {
    let home = Home::demo_without_proposals();
    let script = after_the_python_tool(&home, "\n");
    let file = home.path().join("Global.db.pending.sql");
    fs::remove_file(home.origin()).unwrap();
    for (text, code) in
        [(script.clone(), "origin_missing"), (script + "DELETE FROM Tickers;", "bad_import")]
    {
        fs::write(&file, &text).unwrap();
        assert_eq!(error_code(&home.run(["pending", "import", "--json"])), code);
        assert_eq!((fs::read_to_string(&file).unwrap(), home.edits().len()), (text, 0));
    }
}
