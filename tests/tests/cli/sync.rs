//! The `sync` command itself. The protocol and its failures have their own suite.

use std::fs;
use std::process::Stdio;

use alpha_tests::{Home, Output, SilentHost, VWCE_ISIN, assert_has, programs, signal, wait};
use expect_test::expect;
use serde_json::json;

use crate::{error_code, with_approval};

const ONE_TABLE: &str = "CREATE TABLE T (ID INTEGER PRIMARY KEY); INSERT INTO T VALUES (1)";

#[test]
fn reports_the_old_keys_and_the_pages_updated() {
    let home = Home::with_origin(ONE_TABLE);
    let first = home.run(["sync", "--json"]).ok().json();
    assert_eq!(first["origin"], json!(home.origin()));
    assert_eq!(first["local_path"], json!(home.replica()));
    assert_eq!(first["bytes"], fs::metadata(home.replica()).unwrap().len());
    assert_eq!(first["pages_updated"], 2);
    assert_eq!(first.get("discarded_local_edits"), Some(&json!(null)));
    assert!(first["seconds"].is_number() && first.get("log_tail").is_some(), "{first:#}");

    // Progress is for terminals only.
    home.assert_transcript(expect![[r#"
        $ alpha-mcp sync
        Synced <home>/Global.db from <home>/origin/Global.db
        0 pages updated in <a while>; the replica is <size>
        $ alpha-mcp sync --full
        Synced <home>/Global.db from <home>/origin/Global.db
        0 pages updated in <a while>; the replica is <size>
    "#]]);
}

#[test]
fn another_origin_must_be_asked_for() {
    let (home, other) = (Home::with_origin(ONE_TABLE), Home::with_origin(ONE_TABLE));
    home.run(["sync"]).ok();
    home.set("DB_ORIGIN", other.origin());
    let refused = home.run(["sync", "--json"]);
    assert_eq!(error_code(&refused), "origin_changed");
    assert_has(&refused.stderr, "--new-origin");
    assert_eq!(
        home.run(["sync", "--new-origin", "--json"]).ok().json()["origin"],
        json!(other.origin())
    );
}

#[test]
fn approved_edits_survive_a_sync_unless_a_person_discards_them() {
    let (home, id) = with_approval();
    home.run(["sync"]).ok();
    assert_eq!(home.edit(&id)["state"], "approved");

    let synced = home.run(["sync", "--discard-local", "--json"]).ok().json();
    let file = synced["discarded_local_edits"].as_str().unwrap();
    assert_has(&fs::read_to_string(file).unwrap(), VWCE_ISIN);
    assert_eq!(home.edit(&id)["state"], "discarded");
}

#[test]
fn a_signal_cancels_it_and_ends_its_ssh() {
    for name in ["INT", "TERM"] {
        let home = Home::new();
        let host = SilentHost::serve(&home);
        let mut command = home.command(["sync", "--json"]);
        let mut sync = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let ssh = host.caller();
        assert_has(&home.run(["status"]).ok().stdout, "a sync is running");

        signal(&sync, name);
        wait::for_exit(&mut sync);
        assert_eq!(error_code(&sync.wait_with_output().unwrap().into()), "cancelled");
        ssh.hangs_up();
        assert_eq!(home.status()["last_error"], json!(null));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_sees_its_progress() {
    let home = Home::new();
    let host = SilentHost::serve(&home);
    let screen = home.user_folder().join("screen");
    // `script` runs a command on a terminal of its own, and records what appears there.
    let mut terminal = home.isolated("script");
    terminal.args(["--flush", "--return", "--command", "stty rows 24 cols 80; \"$SIDECAR\" sync"]);
    terminal.arg(&screen).env("TERM", "xterm").env("SIDECAR", programs::binary("alpha-mcp"));
    terminal.env("ALPHA_MCP_HOME", home.path()).stdout(Stdio::piped());
    let terminal = terminal.spawn().unwrap();

    let ssh = host.caller();
    wait::until("the stage to be shown", || {
        fs::read_to_string(&screen)
            .ok()
            .filter(|shown| shown.contains("Connecting to the database"))
    });
    drop(ssh);
    let output = Output::from(terminal.wait_with_output().unwrap());
    assert_eq!(output.code, 1);
    assert_has(&output.stdout, "error: ");
}
