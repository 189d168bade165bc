use std::fs;

use alpha_tests::{Home, Output, VWCE, VWCE_ISIN, assert_has};
use expect_test::expect;
use serde_json::json;

use crate::{apply_to_origin, error_code, with_approval, with_proposal};

#[test]
fn nothing_is_printed_or_applied_until_a_person_approves() {
    let (home, _) = with_proposal();
    home.assert_transcript(expect![[r#"
        $ alpha-mcp pending
        ! 0 approved edits; 1 still awaiting approval
        $ alpha-mcp pending apply --to ../home/origin/Global.db
        There are no approved edits to apply
        $ alpha-mcp pending --clear
        There are no approved edits to set aside
    "#]]);
    assert_eq!(home.origin_cell::<String>(VWCE, "nullif(ISIN, '')"), None);
}

#[test]
fn its_output_can_be_piped_into_the_sqlite_shell() {
    let (home, id) = with_approval();
    home.propose(VWCE, json!({"IndexName": "Not approved"}));
    let script = home.run(["pending"]).ok().stdout;
    let file = home.path().join("Global.db.pending.sql");
    assert_eq!(script, fs::read_to_string(&file).unwrap());
    assert_eq!(
        home.run(["pending", "--json"]).ok().json(),
        json!({"sql": script, "approved": 1, "proposed": 1, "warnings": []})
    );

    let mut shell = home.isolated("sqlite3");
    Output::of(shell.arg("-bail").arg(home.origin()).stdin(fs::File::open(file).unwrap())).ok();
    assert_eq!(home.origin_cell(VWCE, "ISIN"), Some(VWCE_ISIN.to_owned()));
    assert_ne!(home.origin_cell(VWCE, "IndexName"), Some("Not approved".to_owned()));
    home.run(["sync"]).ok();
    assert_eq!(home.edit(&id)["state"], "landed");
    assert_eq!(home.run(["pending"]).ok().stdout, "");
}

#[test]
fn apply_marks_an_edit_sent_and_only_a_sync_lands_it() {
    let (home, id) = with_approval();
    assert_eq!(
        apply_to_origin(&home).ok().json(),
        json!({"applied": 1, "skipped": [], "warnings": []})
    );
    assert_eq!(home.origin_cell(VWCE, "ISIN"), Some(VWCE_ISIN.to_owned()));
    let edit = home.edit(&id);
    assert_eq!((&edit["state"], &edit["sent"]), (&json!("approved"), &json!(true)));

    assert_has(&home.run(["sync"]).ok().stdout, "1 edit landed");
    assert_eq!(home.edit(&id)["state"], "landed");
}

#[test]
fn apply_skips_a_cell_that_a_colleague_has_changed_and_makes_no_database() {
    let (home, _) = with_approval();
    home.at_origin("UPDATE FundsDataSets SET ISIN = 'IE00B3RBWM25' WHERE ID = 23");
    home.assert_transcript(expect![[r#"
        $ alpha-mcp pending apply --to typo.db
        ! error: There is no database file at typo.db
        !
        ! hint: Check the path
        [exit 1]
        $ alpha-mcp pending apply --to ../home/origin/Global.db
        Applied 0 edits to ../home/origin/Global.db
        Skipped edit 1 (ISIN of FundsDataSets 23): the row has changed since it was approved
        ! The next sync will show what has landed at the origin
    "#]]);
    assert_eq!(home.origin_cell(VWCE, "ISIN"), Some("IE00B3RBWM25".to_owned()));
}

#[test]
fn clear_sets_approved_edits_aside_and_deletes_nothing() {
    let (home, id) = with_approval();
    let waiting = home.propose(VWCE, json!({"IndexName": "Still waiting"}));
    let cleared = home.run(["pending", "--clear", "--json"]).ok().json();
    let file = cleared["discarded_local_edits"].as_str().unwrap();
    assert!(file.ends_with(".discarded"), "{file}");
    assert_has(&fs::read_to_string(file).unwrap(), VWCE_ISIN);
    assert_eq!(home.edit(&id)["state"], "discarded");
    assert_eq!(home.edit(&waiting)["state"], "proposed");
    assert_has(&home.run(["pending", "--clear"]).ok().stdout, "no approved edits");
}

#[test]
fn clear_is_recorded_under_the_flag_or_the_setting_or_the_account() {
    let cleared_by = |setting: &str, flags: &[&str]| {
        let (home, id) = with_approval();
        home.set("REVIEWER", setting);
        home.run([&["pending", "--clear"], flags].concat()).ok();
        home.edit(&id)["decision"]["by"].take()
    };
    assert_eq!(cleared_by("From settings", &["--reviewer", "From the flag"]), "From the flag");
    assert_eq!(cleared_by("From settings", &[]), "From settings");
    let account = Output::of(Home::new().isolated("id").arg("-un")).ok().stdout;
    assert_eq!(cleared_by("", &[]), account.trim());
}

#[test]
fn the_python_tools_file_is_never_overwritten_and_stops_a_sync_until_set_aside() {
    let (home, id) = with_proposal();
    let file = home.path().join("Global.db.pending.sql");
    let theirs = "-- 2026-03-04 10:15:00 FundsDataSets ID=42\n\
                  UPDATE \"FundsDataSets\" SET \"Processed\" = 1 WHERE \"ID\" = 42;\n";
    fs::write(&file, theirs).unwrap();

    let refused = home.run(["sync", "--json"]);
    error_code(&refused);
    assert_has(&refused.stderr, "Global.db.pending.sql");
    home.run(["review", "approve", &id, "--reviewer", "Test reviewer"]);
    home.run(["pending"]);
    home.sidecar().refused("sync_db", json!({"discard_local_changes": true}));
    assert_eq!(fs::read_to_string(&file).unwrap(), theirs);

    let cleared = home.run(["pending", "--clear", "--json"]).ok().json();
    let kept = cleared["discarded_local_edits"].as_str().unwrap();
    assert_eq!(fs::read_to_string(kept).unwrap(), theirs);
    home.run(["sync"]).ok();
}
