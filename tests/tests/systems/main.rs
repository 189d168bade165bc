//! What differs most between Windows, macOS and Linux, through the real binary and with no other tool.
//!
//! Windows finds an account's folders whatever the variables say, so there these run only when asked.

#![allow(clippy::unwrap_used, reason = "a panic in a helper fails its test, as it should")]

use std::fs;
use std::net::TcpListener;

use alpha_tests::{Home, Output, Sidecar, VWCE};
use serde_json::{Value, json};

#[test]
#[cfg_attr(windows, ignore = "it registers the sidecar in the account's own folders")]
fn a_registered_client_starts_the_sidecar_and_proposes() {
    let home = Home::demo_without_proposals();
    let config = home.write_own("Claude Code/.claude.json", "{}");
    let run = |command: &str| {
        Output::of(home.command([command]).env("CLAUDE_CONFIG_DIR", config.parent().unwrap())).ok()
    };
    run("setup");
    let written: Value = serde_json::from_slice(&fs::read(&config).unwrap()).unwrap();
    let entry = &written["mcpServers"]["alpha"];
    let mut command = home.isolated(entry["command"].as_str().unwrap());
    command.args(entry["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap()));
    let mut sidecar = Sidecar::spawn(command);
    sidecar.handshake("2025-11-25");

    sidecar.call("update_fund", json!({"fund_id": VWCE, "fields": {"IndexName": "Proposed"}}));
    run("sync");
    let fund = sidecar.call("get_row", json!({"table": "FundsDataSets", "key": VWCE}));
    assert_eq!(fund["row"]["IndexName"], "Proposed");
    run("remove");
    assert_eq!(fs::read_to_string(&config).unwrap(), "{}");
}

#[test]
fn a_sync_succeeds_while_its_records_are_being_read() {
    let home = Home::demo_without_proposals();
    let open = |name| fs::File::open(home.path().join(name)).unwrap();
    let _readers = ["Global.db.synced", "Global.db.sync.json"].map(open);
    home.at_origin("UPDATE FundsDataSets SET IndexName = 'Changed'");
    assert!(home.run(["sync", "--json"]).ok().json()["pages_updated"].as_u64() > Some(0));
}

/// One that lacks `ProgramData` ends before it connects.
#[test]
#[cfg_attr(windows, ignore = "it reads the account's own SSH config")]
fn the_systems_ssh_connects_with_the_few_variables_that_a_client_leaves() {
    let (home, host) = (Home::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    if cfg!(unix) {
        home.stand_in("ssh", r#"exec /usr/bin/ssh -F none -o IdentityFile=none "$@""#);
    }
    home.set("DB_ORIGIN", "analyst@127.0.0.1:/data/Global.db");
    home.set("SYNC_ARGS", format!("--port {}", host.local_addr().unwrap().port()));
    host.set_nonblocking(true).unwrap();
    let mut sidecar = home.sidecar();
    let id = sidecar.begin("tools/call", json!({"name": "sync_db"}));
    drop(alpha_tests::wait::until("ssh to connect", || host.accept().ok()));
    assert_eq!(sidecar.response(id)["result"]["isError"], true);
}
