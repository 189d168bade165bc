//! The real Claude Code and Codex read what `setup` wrote.

use alpha_tests::{Home, assert_has};
use serde_json::json;

use crate::{CODEX, client};

#[test]
fn claude_code_launches_the_sidecar_until_it_is_removed() {
    let home = Home::new();
    home.write_own(".claude.json", home.claude_settings());
    home.run(["setup"]).ok();
    assert_has(&home.claude("mcp list").stdout, "claude-code - ✔ Connected");
    home.run(["remove"]).ok();
    assert_has(&home.claude("mcp list").stdout, "No MCP servers");
}

#[test]
fn codex_lists_the_tools_and_the_skill_and_gets_a_row() {
    let home = Home::demo_without_proposals();
    home.write_own(CODEX, "");
    home.run(["setup"]).ok();
    let mut codex = home.codex(false);
    let servers = codex.ask("mcpServerStatus/list", json!({}));
    assert_eq!(servers["data"][0]["tools"].as_object().unwrap().len(), 31, "{servers:#}");
    let skills = codex.ask("skills/list", json!({}));
    for name in ["fund_provider_review", "fund-provider-review"] {
        assert_has(&skills, &format!(r#""name":"{name}""#));
    }
    assert_eq!(
        codex.call("get_row", json!({"table": "FundsDataSets", "key": 23}))["structuredContent"]["found"],
        true
    );
    assert!(client(&home, "codex")["reached_at"].is_string());
}
