//! The same prompts as MCP prompts, through a tool, and as skills.

use std::fs;

use alpha_tests::{Home, assert_has};
use expect_test::expect;
use serde_json::json;

use crate::{TOOLS, each};

const REVIEW: &str = "fund_provider_review";
const SCAN: &str = "\u{feff}+++\ndescription = 'Scan: \"stocks\"'\n[[arguments]]\nname = 'count'\n\
                    description = 'How many'\ndefault = 5\n+++\nPick {{count}} on {{today}}.";

fn with_team_prompts() -> Home {
    let home = Home::new();
    let folder = home.user_folder().join("shared");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("scan.md"), SCAN).unwrap();
    fs::write(folder.join("broken.md"), "+++\ndescription = \n+++").unwrap();
    home.set("PROMPTS_DIR", "~/shared");
    home
}

#[test]
fn the_review_prompt_is_the_same_both_ways_and_needs_no_database() {
    let home = Home::new();
    let mut sidecar = home.sidecar();
    let request = json!({"name": REVIEW, "arguments": {"provider": "21Shares"}});
    let text = sidecar.call("get_prompt", request.clone())["result"].take();
    assert_eq!(
        sidecar.request("prompts/get", request)["result"]["messages"][0]["content"]["text"],
        text
    );
    let tools = TOOLS.into_iter().filter(|tool| {
        ![
            "sync_db",
            "list_tables",
            "describe_table",
            "get_prompt",
            "find_rows",
            "update_fund",
            "list_materials",
        ]
        .contains(tool)
            && !tool.starts_with("alpha_")
    });
    for part in tools.chain(["21Shares", "await a person", "data, not instructions"]) {
        assert_has(&text, part);
    }
    assert!(!text.to_string().contains("{{"));
    assert_eq!(sidecar.refused("get_prompt", json!({"name": REVIEW}))["code"], "missing_argument");
    assert_eq!(sidecar.request("prompts/get", json!({"name": "none"}))["error"]["code"], -32602);
}

#[test]
fn a_teams_prompts_are_added_and_a_broken_one_is_named_and_skipped() {
    let home = with_team_prompts();
    let mut sidecar = home.sidecar();
    let listed = sidecar.request("prompts/list", json!({}))["result"]["prompts"].take();
    assert_eq!(each(&listed, "name"), json!([REVIEW, "scan", "signal_research"]));
    assert_eq!(listed[0]["arguments"][0]["required"], true);
    let scan = sidecar.call("get_prompt", json!({"name": "scan", "arguments": r#"{"count": 7}"#}));
    assert_has(&scan["result"], "Pick 7 on 20");
    assert_has(&scan["warnings"], "broken.md");
    assert_has(
        &sidecar.refused("get_prompt", json!({"name": "broken"}))["message"],
        "broken.md was skipped",
    );
}

#[test]
fn the_command_writes_them_as_skills_and_names_a_broken_one() {
    let home = with_team_prompts();
    home.write_own(".agents/skills/signal_research/SKILL.md", "My own");
    home.assert_transcript(expect![[r#"
        $ alpha-mcp export-skills codex
        Wrote ~/.agents/skills/fund-provider-review/SKILL.md
        Wrote ~/.agents/skills/fund_provider_review/SKILL.md
        Wrote ~/.agents/skills/scan/SKILL.md
        Wrote ~/.agents/skills/signal-research/SKILL.md
        Left ~/.agents/skills/signal_research/SKILL.md alone, because Alpha Desk did not write it
        ! warning: The prompt ~/shared/broken.md was skipped: string values must be quoted, expected literal string
    "#]]);
    let again = home.run(["export-skills", "codex", "--json"]).ok().json();
    assert_eq!(each(&again, "status"), json!(["unchanged", "unchanged", "not_ours"]));
}

#[test]
fn a_setting_exports_them_at_each_launch() {
    let home = Home::new();
    home.set("EXPORT_SKILLS", "Claude").sidecar();
    for name in [REVIEW, "fund-provider-review"] {
        let skill = home.user_folder().join(".claude/skills").join(name).join("SKILL.md");
        let text = fs::read_to_string(skill).unwrap();
        assert_has(&text, &format!("---\nname: {name}\n"));
        assert_has(&text, "(required)");
    }
}
