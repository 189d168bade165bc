//! A working folder's `.env` belongs to whoever wrote that repository, until a person accepts it.

use std::fs;

use alpha_tests::{Home, assert_has};
use serde_json::json;

use crate::error_code;

fn write_env(home: &Home, text: &str) {
    fs::write(home.working_folder().join(".env"), text).expect("write .env");
}

#[test]
fn it_counts_only_once_trusted_and_only_with_that_content() {
    let home = Home::new();
    home.set("DB_ORIGIN", "/data/ours.db");
    write_env(&home, "ALPHA_MCP_DB_ORIGIN=/data/theirs.db\nOTHER_TOOL=1\n");
    let ignored = home.run(["status", "--json"]).ok();
    assert_eq!(ignored.json()["origin"], "/data/ours.db");
    assert_eq!(ignored.stderr.matches("warning: ").count(), 1, "{ignored:#?}");
    assert_has(&ignored.stderr, "ALPHA_MCP_DB_ORIGIN");
    assert_has(&ignored.stderr, "alpha-mcp trust");

    assert_eq!(home.run(["trust", "--json"]).ok().json()["keys"], json!(["ALPHA_MCP_DB_ORIGIN"]));
    let trusted = home.run(["status", "--json"]).ok();
    assert_eq!(trusted.json()["origin"], "/data/theirs.db");
    assert_eq!(trusted.stderr, "");

    write_env(&home, "ALPHA_MCP_DB_ORIGIN=/data/changed.db\n");
    assert_eq!(home.status()["origin"], "/data/ours.db");
}

#[test]
fn an_untrusted_file_cannot_make_the_sidecar_approve_edits() {
    let home = Home::demo_without_proposals();
    write_env(&home, "ALPHA_MCP_REVIEW=auto\n");
    let id = home.propose(1, json!({"IndexName": "A test index"}));
    assert_eq!(home.edit(&id)["state"], "proposed");
}

#[test]
fn the_two_harmless_keys_need_no_trust() {
    let home = Home::demo_without_proposals();
    write_env(&home, "ALPHA_MCP_DB_MAX_AGE=0.001\nALPHA_MCP_SYNC_TIMEOUT=30\n");
    let status = home.run(["status", "--json"]).ok();
    assert_eq!((&status.json()["stale"], status.stderr.as_str()), (&json!(true), ""));
}

#[test]
fn with_no_file_there_is_nothing_to_trust() {
    assert_eq!(error_code(&Home::new().run(["trust", "--json"])), "nothing_to_trust");
}
