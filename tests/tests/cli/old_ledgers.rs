//! The ledgers that earlier releases wrote keep opening, whole.

use std::collections::HashSet;
use std::fs;

use alpha_tests::{Home, assert_has, programs};
use rusqlite::Connection;
use serde_json::{Value, json};

#[test]
fn a_review_ledger_of_version_2_keeps_every_edit_and_knows_which_a_person_made() {
    let fixture = |name| {
        fs::read_to_string(programs::in_checkout("tests/fixtures/ledgers").join(name)).unwrap()
    };
    let home = Home::demo_without_proposals();
    let expected: Vec<Value> = serde_json::from_str(&fixture("review-2.json")).unwrap();
    // The origin as it was then, since a migrated ledger is compared with the replica again.
    for edit in expected.iter().filter(|edit| edit["at_origin"].is_string()) {
        let [table, column, value] =
            ["table", "column", "at_origin"].map(|key| edit[key].as_str().unwrap());
        let sql = format!("UPDATE {table} SET {column} = ? WHERE ID = {}", edit["key"]);
        Connection::open(home.origin()).unwrap().execute(&sql, [value]).unwrap();
    }
    home.run(["sync"]).ok();
    let ledger = home.path().join("Global.db.review.db");
    fs::remove_file(&ledger).unwrap();
    let sql = fixture("review-2.sql").replace("ORIGIN", home.origin().to_str().unwrap());
    Connection::open(&ledger).unwrap().execute_batch(&sql).unwrap();

    let edits = home.edits();
    assert_eq!(edits.len(), expected.len());
    for (edit, expected) in edits.iter().zip(&expected) {
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(&edit[key], value, "{key} of edit {}", expected["id"]);
        }
    }
    assert_has(&home.run(["pending"]).ok().stdout, "2020.06.08");

    // A person proposed the reverse of this published ISIN.
    let later = home.propose(9, json!({"ISIN": "IE00B3VVMM84"}));
    assert_has(&home.edit(&later)["findings"], "differs_from_correction");

    let uids = HashSet::<_>::from_iter(edits.iter().map(|edit| edit["uid"].as_str().unwrap()));
    assert_eq!(uids.len(), edits.len());

    // Its edits still know which row they meant, and still reach it.
    home.at_origin("UPDATE FundsDataSets SET FundTickerUnique = 'OTHER' WHERE ID = 10");
    home.approve("4");
    home.approve("7");
    home.set("PUBLISH", "on").run(["publish"]).ok();
    let states = ["4", "6", "7", "15"].map(|id| home.edit(id)["state"].take());
    assert_eq!(states, ["landed", "landed", "conflict", "landed"]);
    assert_eq!(home.origin_cell::<String>(46, "InceptionDate").unwrap(), "2020.06.08");

    // A team that it creates learns all of its history.
    let events = |home: &Home| {
        let history = home.run(["history", "--json"]).ok().json();
        let edits = history.as_array().unwrap().iter().filter(|event| !event["uid"].is_null());
        HashSet::<_>::from_iter(
            edits.map(|event| format!("{} {} {}", event["uid"], event["what"], event["at"])),
        )
    };
    let (alone, colleague) = (events(&home), Home::new());
    home.run(["team", "init"]).ok();
    colleague.set("DB_ORIGIN", home.origin()).run(["team", "join"]).ok();
    assert!(alone.len() > edits.len());
    assert_eq!(events(&colleague), alone);
}
