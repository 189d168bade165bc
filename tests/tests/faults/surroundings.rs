//! A clock that jumps, and a keychain that is locked.

use alpha_tests::brain::PASSWORD;
use alpha_tests::{Brain, Home, Output, VWCE};
use serde_json::json;

fn at(home: &Home, time: &str, command: std::process::Command) -> Output {
    Output::of(&mut home.with_clock(time, &command)).ok()
}

#[test]
fn a_replica_that_was_synced_by_a_wrong_clock_is_not_taken_for_fresh() {
    let home = Home::demo_without_proposals();
    for jump in ["+400d", "-400d"] {
        at(&home, jump, home.command(["sync"]));
        home.at_origin(&format!("UPDATE FundsDataSets SET IndexName = '{jump}'"));
        assert_eq!(
            home.sidecar().call("get_row", json!({"table": "FundsDataSets", "key": VWCE}))["row"]["IndexName"],
            jump
        );
    }
}

#[test]
fn the_last_decision_counts_whatever_the_clock_said() {
    let home = Home::demo_without_proposals();
    let id = home.propose(VWCE, json!({"IndexName": "New"}));
    for (jump, verdict) in [("+400d", "reject"), ("+0d", "undo"), ("-400d", "approve")] {
        at(
            &home,
            jump,
            home.command([
                "review",
                verdict,
                &id,
                "--reviewer",
                jump.trim_start_matches(['-', '+']),
            ]),
        );
    }
    assert_eq!(home.set("PUBLISH", "on").run(["publish", "--json"]).ok().json()["landed"], 1);
}

#[test]
fn a_run_does_not_count_a_jump_of_the_clock_as_time_spent() {
    let home = Home::new();
    let run = home.create_replay(20, 1);
    // A day passes at each look at the clock.
    let ended =
        at(&home, "@2030-01-01 00:00:00 i86400", home.lab_command(&format!("run execute {run}")));
    assert_eq!(ended.json()["status"], "COMPLETED");
    let days = home.research_ledger().query_one(
        "SELECT count(DISTINCT date(at)) FROM decisions",
        [],
        |row| row.get::<_, u32>(0),
    );
    assert!(days.unwrap() > 20);
    home.lab(&format!("verify {run}")).ok();
}

#[test]
fn a_locked_keychain_is_named_and_the_rest_goes_on() {
    let home = Home::demo().with_keychain();
    let brain = Brain::named_in(&home);
    home.sign_in(PASSWORD, "").ok();
    let requests = brain.count("");
    let lock = "--print-reply --dest=org.freedesktop.secrets /org/freedesktop/secrets org.freedesktop.Secret.Service.Lock array:objpath:/org/freedesktop/secrets/collection/login";
    Output::of(home.isolated("dbus-send").args(lock.split(' '))).ok();

    home.lab("account status").refused("Unlock the keychain");
    assert_eq!(brain.count(""), requests);
    home.run(["sync"]).ok();
}
