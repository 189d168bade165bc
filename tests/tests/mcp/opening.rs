//! The ways in which clients begin.

use alpha_tests::{Home, Sidecar, VWCE, VWCE_ISIN, assert_has};
use serde_json::json;

use crate::{TOOLS, each, get_fund};

fn unopened(home: &Home) -> Sidecar {
    Sidecar::spawn(home.command([""; 0]))
}

#[test]
fn the_handshake_echoes_each_revision() {
    let home = Home::new();
    for revision in ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"] {
        let hello = unopened(&home).handshake(revision);
        assert_eq!(hello["protocolVersion"], revision);
        assert_eq!(hello["serverInfo"]["name"], "alpha");
        assert!(hello["capabilities"]["tools"].is_object());
        assert!(hello["instructions"].as_str().unwrap().len() <= 2000);
    }
}

#[test]
fn the_discovery_style_needs_no_handshake_and_still_names_the_client() {
    let home = Home::demo_without_proposals();
    let mut sidecar = unopened(&home);
    assert_has(&sidecar.discover()["supportedVersions"], "2026-07-28");

    let listed = sidecar.request("tools/list", json!({}))["result"].take();
    assert_eq!(each(&listed["tools"], "name"), json!(TOOLS));
    assert_eq!(listed["resultType"], "complete");
    assert!(listed["ttlMs"].is_number() && listed["cacheScope"].is_string(), "{listed:#}");

    sidecar.call("update_fund", json!({"fund_id": VWCE, "fields": {"ISIN": VWCE_ISIN}}));
    assert_eq!(home.edits()[0]["client"], Sidecar::CLIENT);
}

#[test]
fn what_it_does_not_know_gets_an_error_and_ends_nothing() {
    let home = Home::new();
    let mut sidecar = unopened(&home);
    sidecar.send("not JSON");
    for first in ["future/method", "server/discover"] {
        assert!(sidecar.request(first, json!({}))["error"].is_object());
    }
    assert_eq!(sidecar.handshake("2025-06-18")["protocolVersion"], "2025-06-18");

    assert_eq!(sidecar.request("resources/list", json!({}))["error"]["code"], -32601);
    let unknown = sidecar.request("tools/call", json!({"name": "approve"}));
    assert_eq!(unknown["error"]["code"], -32602);
    assert_has(&unknown["error"]["message"], "update_fund");
    assert_eq!(sidecar.request("ping", json!({}))["result"], json!({}));
}

#[cfg(unix)]
#[test]
fn opening_and_listing_start_no_sync() {
    let home = Home::new();
    let host = alpha_tests::SilentHost::serve(&home);
    let mut sidecar = home.sidecar();
    assert!(sidecar.request("tools/list", json!({}))["result"].is_object());
    sidecar.close_input();
    assert!(sidecar.exit_status().success());
    assert_eq!(host.new_callers(), 0);
}

#[test]
fn broken_settings_are_a_tool_error_and_their_repair_needs_no_restart() {
    let home = Home::demo_without_proposals();
    home.set("SYNC_TIMEOUT", "a while");
    let mut sidecar = home.sidecar();
    let error = sidecar.refused("list_tables", json!({}));
    assert_eq!(error["code"], "invalid_setting");
    assert_has(&error["message"], "ALPHA_MCP_SYNC_TIMEOUT");

    home.set("SYNC_TIMEOUT", "60");
    assert_eq!(get_fund(&mut sidecar, VWCE)["found"], true);
}
