//! The ledger is the truth, and the files that derive from it are put right.

use std::fs;

use alpha_replica::{Cancel, SyncOptions};
use alpha_review::State;
use rusqlite::Connection;
use serde_json::{Value, json};

use crate::scene::Scene;

#[test]
fn a_sync_that_died_before_reconciling_is_finished_by_the_next_use() {
    let mut scene = Scene::new();
    scene.approved("IndexName", "Ours");
    scene.run_in_shell(&scene.script());
    let ledger = Connection::open(scene.file("Global.db.review.db")).unwrap();
    ledger.execute("UPDATE upkeep SET unreconciled = 1", []).unwrap();
    let syncer = scene.review.replica().try_syncer().unwrap().unwrap();
    let settings = &scene.review.settings().sync;
    syncer.sync(settings, SyncOptions::default(), &|_| {}, &Cancel::default()).unwrap();
    drop(syncer);

    scene.reopen(|_| {});
    assert_eq!(scene.states(), [State::Landed]);
    assert!(!scene.file("Global.db.pending.sql").exists());
}

#[test]
fn a_deleted_script_comes_back_and_an_altered_one_is_kept() {
    let mut scene = Scene::new();
    scene.approved("IndexName", "Ours");
    let (file, script) = (scene.file("Global.db.pending.sql"), scene.script());
    fs::remove_file(&file).unwrap();
    scene.reopen(|_| {});
    scene.states();
    assert_eq!(fs::read_to_string(&file).unwrap(), script);

    let altered = format!("{script}UPDATE Theirs SET A = 1;\n");
    fs::write(&file, &altered).unwrap();
    scene.approved("FundName", "Ours");
    let mut files = fs::read_dir(scene.file("")).unwrap().map(|entry| entry.unwrap().path());
    let kept = files.find(|file| file.extension().is_some_and(|end| end == "altered")).unwrap();
    assert_eq!(fs::read_to_string(kept).unwrap(), altered);
    assert_eq!(fs::read_to_string(&file).unwrap(), scene.script());
}

#[test]
fn an_audit_log_that_could_not_be_written_catches_up() {
    let scene = Scene::new();
    let log = scene.file("Global.db.audit.jsonl");
    fs::create_dir(&log).unwrap();
    scene.approved("IndexName", "Żółć");
    assert!(scene.review.edits().file_warning().unwrap().unwrap().contains("audit.jsonl"));

    fs::remove_dir(&log).unwrap();
    assert_eq!(scene.review.edits().file_warning().unwrap(), None);
    let text = fs::read_to_string(&log).unwrap();
    assert!(
        text.contains(r#""changes": {"IndexName": {"before": null, "after": "Żółć"}}"#),
        "{text}"
    );
    let line: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(
        [&line["table"], &line["ID"], &line["approved_by"]],
        [&json!("FundsDataSets"), &json!(1), &json!("A reviewer")]
    );
}
