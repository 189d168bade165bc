use alpha_tests::{Home, VWCE, assert_has};
use serde_json::json;

use crate::with_approval;

#[test]
fn a_new_home_says_what_is_missing() {
    let home = Home::new();
    let plain = home.run(["status"]).ok().stdout;
    let expected = format!(
        "Origin      not set (ALPHA_MCP_DB_ORIGIN)\n\
         Replica     {} (not there yet)\n\
         Synced      never\n\
         Edits       none\n",
        home.replica().display()
    );
    assert_eq!(plain, expected);
    assert_eq!(home.status()["age_seconds"], json!(null));
}

#[test]
fn counts_edits_by_state() {
    let (home, _) = with_approval();
    home.propose(VWCE, json!({"IndexName": "First try"}));
    home.propose(VWCE, json!({"IndexName": "Second try"}));
    assert_has(&home.run(["status"]).ok().stdout, "1 proposed, 1 approved, 1 superseded\n");
    let status = home.status();
    assert_eq!(status["pending_edits"], 2);
    assert_eq!(status["edits"]["landed"], 0);
}

#[test]
fn shows_the_last_error_with_its_fix_until_a_sync_succeeds() {
    let home = Home::demo_without_proposals();
    let away = home.path().join("away.db");
    std::fs::rename(home.origin(), &away).unwrap();
    let failure = home.run(["sync", "--json"]).json()["error"].take();
    assert_eq!(home.status()["last_error"]["problem"], failure);
    let plain = home.run(["status"]).ok().stdout;
    assert_has(&plain, failure["message"].as_str().unwrap());
    assert_has(&plain, failure["hint"].as_str().unwrap());

    std::fs::rename(away, home.origin()).unwrap();
    home.run(["sync"]).ok();
    assert_eq!(home.status()["last_error"], json!(null));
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
    assert_has(&home.run(["status"]).ok().stdout, "the origin is now set to");
    let doctor = home.command(["doctor"]).output().unwrap();
    assert_eq!(doctor.status.code(), Some(1));
    assert_has(&String::from_utf8_lossy(&doctor.stdout), "the origin is now set to");

    home.run(["sync", "--new-origin"]).ok();
    assert_eq!((reason(), &home.status()["health"]["kind"]), (json!(null), &json!("fresh")));
    home.run(["doctor"]).ok();
}
