use alpha_tests::{Home, VWCE, assert_has};
use expect_test::expect;
use serde_json::json;

use crate::with_approval;

#[test]
fn a_new_home_says_what_is_missing() {
    let home = Home::new();
    home.assert_transcript(expect![[r#"
        $ alpha-mcp status
        Origin      not set (ALPHA_MCP_DB_ORIGIN)
        Replica     <home>/Global.db (not there yet)
        Synced      never
        Edits       none
    "#]]);
    assert_eq!(home.status()["age_seconds"], json!(null));
}

#[test]
fn it_shows_the_edits_by_state_and_the_last_error_with_its_fix() {
    let (home, _) = with_approval();
    home.propose(VWCE, json!({"IndexName": "First try"}));
    home.propose(VWCE, json!({"IndexName": "Second try"}));
    std::fs::remove_file(home.origin()).unwrap();
    let failure = home.run(["sync", "--json"]).json()["error"].take();
    home.assert_transcript(expect![[r#"
        $ alpha-mcp status
        Origin      <home>/origin/Global.db
        Replica     <home>/Global.db (<size>)
        Synced      <a while> ago
        Last error  <time>
                    The database <home>/origin/Global.db could not be opened: No such file or directory (os error 2)
                    hint: Check the path in ALPHA_MCP_DB_ORIGIN, that its disk is connected, and that your account may use the file and its folder
        Edits       1 proposed, 1 approved, 1 superseded
    "#]]);
    let status = home.status();
    assert_eq!(status["last_error"]["problem"], failure);
    assert_eq!([&status["pending_edits"], &status["edits"]["landed"]], [2, 0]);
}

#[test]
fn nothing_is_green_while_the_replica_is_of_another_origin() {
    let (home, other) = (Home::demo_without_proposals(), Home::demo_without_proposals());
    let mut sidecar = home.sidecar();
    let mut reason = || {
        let found = sidecar.call("get_row", json!({"table": "FundsDataSets", "key": VWCE}));
        found["stale_replica"]["reason"]["code"].clone()
    };
    assert_eq!([reason(), reason()], [json!(null), json!(null)]);

    home.set("DB_ORIGIN", other.origin());
    assert_eq!([reason(), reason()], ["origin_changed"; 2]);
    assert_eq!(home.status()["health"]["kind"], "origin_changed");
    assert_has(&home.run(["status"]).ok().stdout, "the settings now name");
    let doctor = home.command(["doctor"]).output().unwrap();
    assert_eq!(doctor.status.code(), Some(1));
    assert_has(&String::from_utf8_lossy(&doctor.stdout), "the settings now name");

    home.run(["sync", "--new-origin"]).ok();
    assert_eq!((reason(), &home.status()["health"]["kind"]), (json!(null), &json!("fresh")));
    home.run(["doctor"]).ok();
}
