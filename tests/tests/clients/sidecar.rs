//! The copy that clients start.

use std::fs;

use alpha_tests::{Home, Output, Sidecar, assert_has, programs};
use serde_json::json;

use crate::{CURSOR, client, read};

/// As Cursor would start it.
fn launch(home: &Home) -> Sidecar {
    let config: serde_json::Value =
        serde_json::from_str(&read(home.user_folder().join(CURSOR))).unwrap();
    let entry = &config["mcpServers"]["alpha"];
    let mut command = home.isolated(entry["command"].as_str().unwrap());
    command.args(entry["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap()));
    let mut sidecar = Sidecar::spawn(command);
    sidecar.handshake("2025-11-25");
    sidecar
}

#[test]
fn a_client_is_connected_only_by_a_call_of_its_own() {
    let home = Home::demo_without_proposals();
    home.write_own(CURSOR, "{}");
    home.write_own(".claude.json", "{}");
    home.run(["setup"]).ok();
    let reached =
        || ["cursor", "claude-code"].map(|id| client(&home, id)["reached_at"].is_string());
    let mut cursor = launch(&home);
    cursor.request("tools/list", json!({}));
    home.sidecar().call("list_tables", json!({}));
    assert_eq!(reached(), [false, false]);
    cursor.call("list_tables", json!({}));
    assert_eq!(reached(), [true, false]);

    home.run(["remove"]).ok();
    home.run(["setup"]).ok();
    cursor.call("list_tables", json!({}));
    assert_eq!(reached(), [false, false], "the client has not been restarted");
    launch(&home).call("list_tables", json!({}));
    assert_eq!(reached(), [true, false]);
}

#[test]
fn the_copy_is_refreshed_while_an_old_one_runs() {
    let home = Home::demo_without_proposals();
    home.write_own(CURSOR, "{}");
    let older = home.working_folder().join("alpha-mcp");
    Output::of(
        home.isolated("sh")
            .args(["-c", r#"cp "$0" alpha-mcp && echo older >> alpha-mcp"#])
            .arg(programs::binary("alpha-mcp")),
    )
    .ok();
    Output::of(home.isolated(&older).arg("--home").arg(home.path()).arg("setup")).ok();
    fs::remove_file(older).unwrap();
    let mut running = launch(&home);
    assert_has(&home.run(["doctor"]).stdout, "from another version");

    home.run(["setup"]).ok();
    assert_has(&home.run(["doctor"]).stdout, "is current");
    assert_eq!(running.call("get_row", json!({"table": "FundsDataSets", "key": 1}))["found"], true);
    assert_eq!(home.user_folder().join(".alpha-desk/bin").read_dir().unwrap().count(), 3);
}

#[test]
fn a_login_shell_finds_all_three_commands() {
    let home = Home::new();
    let profile = home.write_own(".profile", "umask 022");
    home.run(["setup", "--path"]).ok();
    let script =
        ". ~/.profile; for name in alpha-mcp alpha-lab alpha-lab-mcp; do $name --version; done";
    let versions = Output::of(home.isolated("sh").args(["-c", script])).ok().stdout;
    assert_eq!(
        versions.split_whitespace().step_by(2).collect::<Vec<_>>(),
        ["alpha-mcp", "alpha-lab", "alpha-lab-mcp"]
    );
    home.run(["remove"]).ok();
    assert_eq!(read(profile), "umask 022");
}
